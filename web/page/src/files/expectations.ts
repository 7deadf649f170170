// The expectations that are written on the page, as entries of a scenario file.
import type { Saved } from "../engine/protocol";
import type { Row } from "../forms/part";
import { description, engine } from "../state/described";
import { remarkOn } from "../state/job";
import { withLabels } from "../state/labels";

export interface Expectation {
  row: Row;
  name: string;
  /** Its `[[expect]]` table. */
  text: string;
  /** Why the program would not read it. */
  refusal?: string;
}

function entryFor(row: Row, given: string): Expectation {
  const [metric = "", low = "", high = ""] = row.map((text) => text.trim());
  const name = description.value?.metrics.find(({ name }) => name === metric)?.heading ?? metric;
  const keys = { name, metric, between: [low, high], ...(given && { given }) };
  // JSON's strings and lists are TOML's too.
  const lines = Object.entries(keys).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
  const refusal = low && high ? undefined : "it needs both its lowest and its highest figure";
  return { row, name, text: `\n[[expect]]\n${lines.join("")}`, refusal };
}

export function withText({ scenario, files }: Saved, texts: string[]): Saved {
  return { scenario, files: { ...files, [scenario]: [files[scenario], ...texts].join("") } };
}

export const soundTexts = (entries: Expectation[]) =>
  entries.flatMap(({ text, refusal }) => (refusal === undefined ? text : []));

/** Each row as an entry of this scenario, once the engine has tried to read it there. */
export async function expectationsIn(saved: Saved, rows: Row[], given = "") {
  const refusalOf = async (texts: string[]) =>
    (await engine()).describe(withText(saved, texts)).then(
      () => undefined,
      (error: unknown) => withLabels(remarkOn(error).message),
    );
  const entries = rows.map((row) => entryFor(row, given));
  if (rows.length === 0 || (await refusalOf(soundTexts(entries))) === undefined) return entries;
  for (const entry of entries) entry.refusal ??= await refusalOf([entry.text]);
  return entries;
}
