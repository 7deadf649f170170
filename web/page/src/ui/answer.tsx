// The parts that every answer has: a sentence, tables, notes, and ways to take it away.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Answer, Remark, WordedTable } from "../engine/protocol";
import { download, stemOf, workbookOf, zipOf } from "../files/download";
import { title } from "../state/described";
import { Copyable } from "./Copyable";
import { Icon } from "./Icon";
import { messageOf } from "./message";

export function Notes({ notes }: { notes: Remark[] }) {
  return (
    <>
      {notes.map((note, at) => (
        <p class="note" key={at}>
          {note.place && `${note.place.file}, line ${note.place.line}: `}
          {messageOf(note)}
        </p>
      ))}
    </>
  );
}

export function Sentence({ answer, children }: { answer: Answer; children?: ComponentChildren }) {
  return (
    <section class={answer.met ? "card verdict" : "card verdict unmet"}>
      <p class="sentence">{answer.sentence}</p>
      {children}
      <Notes notes={answer.notes} />
    </section>
  );
}

/** Its content is made only once it is opened, as a table may have thousands of rows. */
export function Fold({
  title,
  open = false,
  children,
}: {
  title: string;
  open?: boolean;
  children: ComponentChildren;
}) {
  const [opened, setOpened] = useState(open);
  return (
    <details
      class="card fold"
      open={opened}
      onToggle={(event) => setOpened(event.currentTarget.open)}
    >
      <summary>{title}</summary>
      {opened && children}
    </details>
  );
}

interface TableProps {
  table: Omit<WordedTable, "folded">;
  /** A button for the end of a row. */
  action?: (row: number) => ComponentChildren;
}

export function Table({ table: { title, headings, rows, note, words }, action }: TableProps) {
  const side = (column: number) => (words.includes(column) ? "words" : undefined);
  return (
    <>
      <div class="scroller" role="group" aria-label={title} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {action && <td />}
              {headings.map((heading, column) => (
                <th key={column} class={side(column)}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, at) => (
              <tr key={at}>
                {action && <td class="words">{action(at)}</td>}
                {row.map((text, column) => (
                  <td key={column} class={side(column)}>
                    {text}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {note && <p class="hint">{note}</p>}
    </>
  );
}

export function Tables({ tables, folded }: { tables: WordedTable[]; folded?: boolean }) {
  return (
    <>
      {tables.map((table) => (
        <Fold key={table.title} title={table.title} open={!(folded ?? table.folded)}>
          <Table table={table} />
        </Fold>
      ))}
    </>
  );
}

export function DownloadButton({
  name,
  label = name,
  make,
}: {
  name: string;
  label?: string;
  make: Parameters<typeof download>[1];
}) {
  return (
    <button onClick={() => download(name, make)}>
      <Icon name="download" /> {label}
    </button>
  );
}

export function Takeaways({ answer }: { answer: Answer }) {
  // The game may have been renamed since it was answered.
  const stem = stemOf(title.value);
  const notes = answer.notes.map((note) => ({ ...note, message: messageOf(note) }));
  const workbook = () => workbookOf({ ...answer, title: title.value, notes });
  return (
    <>
      <Fold title="Download the tables, or do this on the command line">
        <div class="buttons">
          <DownloadButton name={`${stem}.xlsx`} label="Workbook" make={workbook} />
          {answer.tables.map(({ name, csv }) => (
            <DownloadButton key={name} name={name} make={() => csv} />
          ))}
        </div>
        <p>The killdice program gives the same figures for this command:</p>
        <Copyable label="Command line" text={answer.commandLine} button="Copy" />
        {Object.keys(answer.commandFiles).length > 0 && (
          <DownloadButton
            name={`${stem}.zip`}
            label="The files that it reads"
            make={() => zipOf(answer.commandFiles)}
          />
        )}
      </Fold>
      <p class="hint method">{answer.method}</p>
    </>
  );
}
