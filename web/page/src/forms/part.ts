// Every form on the page is a list of parts, and a part is some rows of menus and boxes. The rows
// are kept as text in the work, and become the options of a command.
import type { Description, Field } from "../engine/protocol";
import { change, work } from "../state/current";
import { description } from "../state/described";

export type Row = string[];

export interface Choice {
  value: string;
  label: string;
  group?: string;
}

export interface Column {
  label: string;
  /** Makes it a menu. */
  choices?: (game: Description) => Choice[];
  placeholder?: string;
  required?: boolean;
}

export interface Part {
  id: string;
  legend: string;
  hint?: string;
  columns: Column[];
  /** Its rows until the designer changes them. */
  usual: (game: Description) => Row[];
  /** If rows can come and go: the button's words, the row that it adds, and how many there may be. */
  more?: {
    label: string;
    row: (game: Description, rows: Row[]) => Row;
    least: number;
    most: number;
  };
  /** The row to start again from when its first menu is changed. */
  restart?: (game: Description, first: string) => Row;
  /** If so, it is folded away only while it is blank, since it changes what the figures mean. */
  inSight?: boolean;
  /** Why a row is of no use, if that is not for the refusal of an option to say. */
  refusal?: (row: Row) => string | undefined;
  /** Whether each row begins with a parameter that the question varies. */
  varies?: boolean;
  /** What the game must have first, if it lacks it. */
  lacks?: (game: Description) => string | false;
  /** A row as an option, or as none. */
  fields: (row: Row) => Field[];
}

const fits = ({ columns }: Part, game: Description, row: Row) =>
  columns.every(
    ({ choices }, at) => choices?.(game).some(({ value }) => value === row[at]) ?? true,
  );

/** Rows that name something which the rules no longer have are passed over. */
export function rowsOf(part: Part): Row[] {
  const game = description.value;
  if (game === undefined) return [];
  const rows = work.value.forms[part.id]
    ?.filter((row) => fits(part, game, row))
    .slice(0, part.more?.most ?? 1);
  return rows && rows.length >= (part.more?.least ?? 1) ? rows : part.usual(game);
}

/** Those of a list that are passed over stay behind the rest, in case what they name comes back. */
export function setRows(part: Part, rows: Row[]) {
  const { forms } = work.value;
  const game = description.value;
  const hidden = game && part.more && forms[part.id]?.filter((row) => !fits(part, game, row));
  change({ forms: { ...forms, [part.id]: [...rows, ...(hidden ?? [])] } });
}

/** The text of a part that is one box or one menu. */
export const entryOf = (part: Part) => rowsOf(part)[0]?.[0] ?? "";

export const variedBy = (parts: Part[]) =>
  parts.filter(({ varies }) => varies).flatMap((part) => rowsOf(part).map(([name = ""]) => name));

export const fieldsOf = (parts: Part[]) =>
  parts.flatMap((part) => rowsOf(part).flatMap(part.fields));
