// What release 1.1.0 left in a browser, in today's shapes. It had one shape for a game on the shelf
// and for a tab's history entry, and knew neither versions nor Undo. Its work is today's, of
// edition 1.
import * as v from "valibot";
import { newId } from "./current";

const release110 = v.strictObject({
  id: v.string(),
  title: v.string(),
  changed: v.number(),
  work: v.unknown(),
});

/** It is the only version of its game. Anything else is passed through. */
export function keptToday(stored: unknown): unknown {
  if (!v.is(release110, stored)) return stored;
  return { ...stored, family: stored.id, used: stored.changed, growing: false, labels: {} };
}

/** A game that had never been changed was not on the shelf. Anything else is passed through. */
export function noteToday(noted: unknown): unknown {
  if (!v.is(release110, noted)) return noted;
  const step = { family: noted.id, keep: noted.changed > 0, opening: newId() };
  return { ...noted, ...step, source: "", past: [], future: [] };
}
