import { Fragment } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Description } from "../engine/protocol";
import { description } from "../state/described";
import { refusalOf } from "../state/refusals";
import { Icon } from "../ui/Icon";
import { messageOf } from "../ui/message";
import { TextBox } from "../ui/TextBox";
import { type Choice, entryOf, type Part, type Row, rowsOf, setRows } from "./part";

interface MenuProps {
  label: string;
  choices: Choice[];
  value: string;
  onPick: (value: string) => void;
}

export function Menu({ label, choices, value, onPick }: MenuProps) {
  const groups = [...new Set(choices.map(({ group }) => group))];
  const optionsIn = (group?: string) =>
    choices
      .filter((choice) => choice.group === group)
      .map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ));
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onPick(event.currentTarget.value)}
    >
      {groups.map((group) =>
        group ? <optgroup label={group}>{optionsIn(group)}</optgroup> : optionsIn(group),
      )}
    </select>
  );
}

function refusalIn(part: Part, row: Row): string | undefined {
  const remark = part.fields(row).map(refusalOf).find(Boolean);
  return remark ? messageOf(remark) : part.refusal?.(row);
}

function Rows({ part, game }: { part: Part; game: Description }) {
  const hintId = useId();
  const { more, columns, legend } = part;
  const rows = rowsOf(part);
  const added = more && rows.length < more.most ? more.row(game, rows) : [];
  const replace = (at: number, ...others: Row[]) =>
    setRows(part, [...rows.slice(0, at), ...others, ...rows.slice(at + 1)]);

  const refusals = rows.map((row) => refusalIn(part, row));

  const entries = (row: Row, at: number) =>
    columns.map(({ label, choices, placeholder, required }, column) => {
      const name = label === legend ? label : `${legend}: ${label}`;
      const shared = { label: more ? `${name} ${at + 1}` : name, value: row[column] ?? "" };
      const enter = (text: string) => {
        const restarted = column === 0 ? part.restart?.(game, text) : undefined;
        replace(at, restarted ?? columns.map((_, i) => (i === column ? text : (row[i] ?? ""))));
      };
      return choices ? (
        <Menu {...shared} choices={choices(game)} onPick={enter} />
      ) : (
        <TextBox
          {...shared}
          placeholder={placeholder}
          required={required}
          aria-invalid={refusals[at] !== undefined}
          onEnter={enter}
        />
      );
    });

  const hint = rows.length > 0 && part.hint;
  return (
    <fieldset class="part" aria-describedby={hint ? hintId : undefined}>
      <legend>{legend}</legend>
      {rows.map((row, at) => (
        <Fragment key={at}>
          <div class="row">
            {entries(row, at)}
            {more && rows.length > more.least && (
              <button
                type="button"
                class="icon"
                aria-label={`${legend}: remove ${at + 1}`}
                onClick={() => replace(at)}
              >
                <Icon name="close" />
              </button>
            )}
          </div>
          {refusals[at] && <p class="hint refusal">{refusals[at]}</p>}
        </Fragment>
      ))}
      {hint && (
        <p class="hint" id={hintId}>
          {hint}
        </p>
      )}
      {added.length > 0 && (
        <button type="button" class="link" onClick={() => setRows(part, [...rows, added])}>
          <Icon name="add" /> {more?.label}
        </button>
      )}
    </fieldset>
  );
}

/** The parts of a form, and those that are folded away. */
export function Parts({ parts, folded = [] }: { parts: Part[]; folded?: Part[] }) {
  const game = description.value;
  // Which are in sight is settled as the form opens, so that no box moves while it is typed in.
  const inSight = useRef<Part[]>();
  if (game === undefined) return null;
  const raised = (inSight.current ??= folded.filter(
    (part) => part.inSight && entryOf(part) !== "",
  ));
  const rest = folded.filter((part) => !raised.includes(part));
  const isMarked = rest.some((part) => rowsOf(part).some((row) => refusalIn(part, row)));
  const drawn = (list: Part[]) => (
    <div class="parts">
      {list.map((part) => (
        <Rows key={part.id} part={part} game={game} />
      ))}
    </div>
  );
  return (
    <>
      {drawn([...parts, ...raised])}
      {rest.length > 0 && (
        <details class="fold">
          <summary>
            More options {isMarked && <span class="hint refusal">(one is refused)</span>}
          </summary>
          {drawn(rest)}
        </details>
      )}
    </>
  );
}
