// All that a designer has done to one game. It is what a link, a copy of the page and the browser's
// storage hold, so whatever is read from them is checked against this shape first.
import * as v from "valibot";
import type { Game } from "../engine/protocol";

export const SCREENS = ["odds", "numbers", "rules", "compare", "sweep", "ask", "watch"] as const;
export type Screen = (typeof SCREENS)[number];

export const QUESTIONS = ["balance", "sensitivity", "check", "matchups", "price"] as const;
export type Asked = (typeof QUESTIONS)[number];

// Unlike v.record, this keeps a parameter that is called "prototype".
const texts = v.custom<Record<string, string>>(
  (input) =>
    typeof input === "object" &&
    input !== null &&
    !Array.isArray(input) &&
    Object.values(input).every((value) => typeof value === "string"),
);

const game = v.object({
  scenario: v.string(),
  files: v.optional(texts, {}),
  set: v.optional(texts, {}),
  metrics: v.optional(v.array(v.string()), []),
  title: v.optional(v.string()),
});

const work = v.object({
  game,
  /** Version A, for Compare. */
  pinned: v.optional(game),
  screen: v.fallback(v.picklist(SCREENS), "odds"),
  /** The form that the Ask screen shows. */
  asked: v.fallback(v.picklist(QUESTIONS), "balance"),
  /** The rows of each part of a form that has been filled in, by the part's id. */
  forms: v.optional(v.record(v.string(), v.array(v.array(v.string()))), {}),
});

export type Work = v.InferOutput<typeof work>;

export function readWork(input: unknown): Work | null {
  const read = v.safeParse(work, input);
  return read.success ? read.output : null;
}

export const newWork = (game: Game): Work => v.parse(work, { game });

/** `record[key]`, but never something that all objects have, such as "constructor". */
export function own<T>(record: Record<string, T> | undefined, key: string): T | undefined {
  return record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function keeping<T>(record: Record<string, T>, wanted: (key: string) => boolean) {
  return Object.fromEntries(Object.entries(record).filter(([key]) => wanted(key)));
}
