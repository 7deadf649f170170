import type { Answer, Table } from "../engine/protocol";

/** The rows of a table, by default the main one, each with the same row of the first worded one. */
export function recordsOf({ tables, worded: [worded] }: Answer, name?: string) {
  const table = tables.find((table) => name === undefined || table.name === name);
  return (table?.rows ?? []).map((row, at) => {
    const cell = (column: string): Table["rows"][number][number] | undefined =>
      row[table?.columns.indexOf(column) ?? -1];
    return {
      text: (column: string) => String(cell(column) ?? ""),
      number: (column: string, ifEmpty?: number) => Number(cell(column) ?? ifEmpty),
      worded: worded?.rows[at] ?? [],
    };
  });
}
export type Entry = ReturnType<typeof recordsOf>[number];
