// Every game that the designer has changed, kept in the browser's local storage under a key of its
// own. What the browser will not store is still kept for as long as the page is open.
import { signal } from "@preact/signals";
import * as v from "valibot";
import { readWork, type Work } from "./work";

export interface Kept {
  id: string;
  title: string;
  /** Milliseconds since 1970, or 0 if it has only been looked at. */
  changed: number;
  work: Work;
}

const PREFIX = "killdice:";
const stored = v.object({
  id: v.string(),
  title: v.string(),
  changed: v.number(),
  work: v.unknown(),
});

/** What storage has refused, by id. */
export const unstored = signal<ReadonlyMap<string, Kept>>(new Map());

function markUnstored(id: string, kept?: Kept) {
  if (kept === undefined && !unstored.peek().has(id)) return;
  const next = new Map(unstored.peek());
  if (kept) next.set(id, kept);
  else next.delete(id);
  unstored.value = next;
}

export function readKept(json: unknown): Kept | null {
  try {
    const entry = v.parse(stored, JSON.parse(String(json)));
    const work = readWork(entry.work);
    return work && { ...entry, work };
  } catch {
    return null;
  }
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

/** Calls back with the id of a game that another of the browser's tabs has changed. */
export function onChangedElsewhere(changed: (id: string) => void) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) changed(key.slice(PREFIX.length));
  });
}
