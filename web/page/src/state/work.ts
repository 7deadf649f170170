// All that a designer has done to one game. It is what a link, a copy of the page and the browser's
// storage hold, so whatever is read from them is checked against this shape first.
import * as v from "valibot";
import type { Game } from "../engine/protocol";

export const SCREENS = ["odds", "numbers", "rules", "compare", "sweep", "ask", "watch"] as const;
export type Screen = (typeof SCREENS)[number];

// Unlike v.record, this keeps a parameter that is called "prototype".
export const texts = v.custom<Record<string, string>>(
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

/** Goes up when a release gives rules another meaning. In 2, `d66` became tens and units. */
export const EDITION = 2;

export const workShape = v.object({
  game,
  /** Version A, for Compare. */
  pinned: v.optional(game),
  screen: v.fallback(v.picklist(SCREENS), "odds"),
  /** The command whose form the Ask screen shows. If it has none, that is the first form. */
  asked: v.fallback(v.string(), ""),
  /** The rows of each part of a form that has been filled in, by the part's id. */
  forms: v.optional(v.record(v.string(), v.array(v.array(v.string()))), {}),
  /** What the files last gave each parameter: its default in the rules, and its scenario's value. */
  written: v.fallback(v.record(v.string(), v.tuple([v.string(), v.string()])), {}),
  edition: v.optional(v.number(), 1),
});

export type Work = v.InferOutput<typeof workShape>;

export function readWork(input: unknown): Work | null {
  const read = v.safeParse(workShape, input);
  return read.success ? read.output : null;
}

export const newWork = (game: Game): Work => v.parse(workShape, { game, edition: EDITION });

/** As text that does not depend on the order of any object's members. */
export const canonical = (whole: unknown) =>
  JSON.stringify([whole], (_, value: unknown) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.entries(value)
          .filter(([, member]) => member !== undefined)
          .sort(([a], [b]) => (a < b ? -1 : 1))
      : value,
  );

/** Equal for two works if the designer has done the same in both, wherever each was left. */
export const contentOf = ({ game, pinned, forms }: Work) => canonical([game, pinned, forms]);

/** A short name for a text: its 64-bit FNV-1a hash. Links hold these, so it must not change. */
export function fingerprint(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(36);
}

/** `record[key]`, but never something that all objects have, such as "constructor". */
export function own<T>(record: Record<string, T> | undefined, key: string): T | undefined {
  return record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function keeping<T>(record: Record<string, T>, wanted: (key: string) => boolean) {
  return Object.fromEntries(Object.entries(record).filter(([key]) => wanted(key)));
}
