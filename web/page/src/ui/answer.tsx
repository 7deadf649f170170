// The parts that every answer has: a sentence, tables, notes, and ways to take it away.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Setting, WordedTable } from "../engine/document";
import type { Answer, Remark } from "../engine/protocol";
import { download, stemOf, workbookOf, zipOf } from "../files/download";
import { description, title } from "../state/described";
import { isSetting } from "../figures/spots";
import { setValues, standsAt } from "../state/values";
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

/** A button that takes the game to a row's setting, if it has one. */
export function Use({ set, label, style }: { set: Setting; label: string; style: string }) {
  if (!isSetting(set)) return null;
  const inUse = standsAt(set);
  return (
    <button
      class={style}
      aria-pressed={inUse}
      aria-label={`${label}: ${settingInWords(set)}`}
      onClick={() => setValues(set)}
    >
      {inUse && <Icon name="tick" />} {inUse ? "In use" : label}
    </button>
  );
}

function settingInWords(set: Setting): string {
  const headingOf = (name: string) =>
    description.value?.parameters.find((parameter) => parameter.name === name)?.heading ?? name;
  return Object.entries(set)
    .map(([name, value]) => `${headingOf(name)} ${value}`)
    .join(", ");
}

export function Table({ table: { title, columns, rows, note } }: { table: WordedTable }) {
  const side = (column: number) => (columns[column]?.words ? "words" : undefined);
  const usable = rows.some(({ set }) => isSetting(set));
  return (
    <>
      {rows.length > 0 && (
        <div class="scroller" role="group" aria-label={title} tabIndex={0}>
          <table>
            {columns.some(({ heading }) => heading) && (
              <thead>
                <tr>
                  {usable && <td />}
                  {columns.map(({ heading }, column) => (
                    <th key={column} class={side(column)}>
                      {heading}
                    </th>
                  ))}
                </tr>
              </thead>
            )}
            <tbody>
              {rows.map((row, at) => (
                <tr key={at}>
                  {usable && (
                    <td class="words">
                      <Use set={row.set} label="Use" style="link" />
                    </td>
                  )}
                  {row.entries.map((text, column) => (
                    <td key={column} class={side(column)}>
                      {text}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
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
          {answer.files.map(({ name, csv }) => (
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
