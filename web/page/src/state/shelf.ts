// Every version of a game that the designer has made, kept in the browser's local storage under a key
// of its own. What the browser will not store is still kept for as long as the page is open.
import { signal } from "@preact/signals";
import * as v from "valibot";
import { keptToday } from "./former";
import { texts, workShape } from "./work";

const PREFIX = "killdice:";
const keptShape = v.pipe(
  v.string(),
  v.parseJson(),
  v.transform(keptToday),
  v.object({
    id: v.string(),
    /** The same in every version of one game. */
    family: v.string(),
    title: v.string(),
    /** When it was last changed, and last on a page, in milliseconds since 1970. */
    changed: v.number(),
    used: v.number(),
    /** Whether the one tab that made it may still write over it. See keeper.ts. */
    growing: v.boolean(),
    /** The labels of the parameters that it sets. */
    labels: texts,
    work: workShape,
  }),
);
export type Kept = v.InferOutput<typeof keptShape>;

/** What storage has refused, by id. */
export const unstored = signal<ReadonlyMap<string, Kept>>(new Map());

function markUnstored(id: string, kept?: Kept) {
  if (kept === undefined && !unstored.peek().has(id)) return;
  const next = new Map(unstored.peek());
  if (kept) next.set(id, kept);
  else next.delete(id);
  unstored.value = next;
}

function readKept(json: unknown): Kept | null {
  const read = v.safeParse(keptShape, json);
  return read.success ? read.output : null;
}

function inStorage(): Kept[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .flatMap((key) => readKept(localStorage.getItem(key)) ?? []);
  } catch {
    return [];
  }
}

/** The latest first. */
export function shelf(): Kept[] {
  const refused = unstored.peek();
  return [...refused.values(), ...inStorage().filter(({ id }) => !refused.has(id))].sort(
    (a, b) => b.changed - a.changed,
  );
}

export const versionsOf = (family: string) => shelf().filter((kept) => kept.family === family);

export function keptAs(id: string): Kept | null {
  try {
    return unstored.peek().get(id) ?? readKept(localStorage.getItem(PREFIX + id));
  } catch {
    return null;
  }
}

export function keep(kept: Kept) {
  try {
    localStorage.setItem(PREFIX + kept.id, JSON.stringify(kept));
    markUnstored(kept.id);
  } catch {
    markUnstored(kept.id, kept);
  }
}

export function discard(id: string) {
  markUnstored(id);
  try {
    localStorage.removeItem(PREFIX + id);
  } catch {
    // Storage is forbidden, so it never held this.
  }
}
