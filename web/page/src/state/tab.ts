// What a tab opens on. Its history entry holds its work and the steps of Undo, since that outlives
// a reload even where storage is full or forbidden.
import { batch, effect } from "@preact/signals";
import * as v from "valibot";
import { desk, type Desk, future, offered, open, past } from "./current";
import { noteToday } from "./former";
import { shelved } from "./keeper";
import { type Kept, keptAs, shelf, unstored, versionsOf } from "./shelf";
import { contentOf, fingerprint, type Work, workShape } from "./work";

export const reopen = ({ work, family, title }: Kept) => open(work, { family, title, keep: true });

const familyOf = (work: Work) => fingerprint(contentOf(work));

/** Work from a link or a file. If it has been opened before and changed, that version is offered. */
export function receive(work: Work, { keep }: { keep: boolean }) {
  const family = familyOf(work);
  const changed = versionsOf(family).find((kept) => contentOf(kept.work) !== contentOf(work));
  open(work, { family, keep });
  offered.value = changed ?? null;
}

const stepShape = v.object({
  work: workShape,
  family: v.string(),
  title: v.string(),
  keep: v.boolean(),
  opening: v.string(),
});
const noteShape = v.pipe(
  v.string(),
  v.parseJson(),
  v.transform(noteToday),
  v.object({
    ...stepShape.entries,
    /** The version on the shelf, and when that had last been changed. */
    id: v.string(),
    changed: v.number(),
    /** The family of the game that was in the page's file. */
    source: v.string(),
    past: v.array(stepShape),
    future: v.array(stepShape),
  }),
);

function restore(note: v.InferOutput<typeof noteShape>) {
  const removed: Kept[] = [];
  const deskOf = (step: Omit<Desk, "removed">) => ({ ...stepOf(step), removed });
  // The note waits for a pause, and so may lack the last changes of a tab that crashed.
  const stored = keptAs(note.id);
  const work = stored && stored.changed > note.changed ? stored.work : note.work;
  batch(() => {
    desk.value = deskOf({ ...note, work });
    past.value = note.past.map(deskOf);
    future.value = note.future.map(deskOf);
  });
}

let source = "";

/**
 * Opens this tab's work if it was reloaded, unless the page's file now holds another game. Failing
 * that it opens the game in the file, or else the one last used.
 */
export function resume(embedded?: Work) {
  source = embedded ? familyOf(embedded) : "";
  const note = v.safeParse(noteShape, history.state);
  if (note.success) {
    restore(note.output);
    if (embedded && note.output.source !== source) receive(embedded, { keep: false });
    return;
  }
  const [latest] = shelf().sort((a, b) => b.used - a.used);
  if (embedded) receive(embedded, { keep: false });
  else if (latest) reopen(latest);
  past.value = [];
}

/** Browsers limit the size of a history entry, and how often it may be written. */
const MOST_STEP_CHARACTERS = 500_000;
const HISTORY_MS = 200;

const stepOf = ({ work, family, title, keep, opening }: Omit<Desk, "removed">) => ({
  work,
  family,
  title,
  keep,
  opening,
});

/** The nearest steps that fit. One that only took a game off the shelf ends with the page. */
function notable(steps: Desk[]) {
  const noted = [];
  let size = 0;
  for (const [at, step] of steps.entries()) {
    if (step.removed !== (steps[at - 1] ?? desk.peek()).removed) continue;
    size += JSON.stringify(step.work).length;
    if (size > MOST_STEP_CHARACTERS) break;
    noted.push(stepOf(step));
  }
  return noted;
}

function note() {
  const { id = "", changed = 0, title = "" } = shelved.peek() ?? {};
  const steps = { past: notable(past.peek()), future: notable(future.peek()) };
  try {
    history.replaceState(
      JSON.stringify({ ...stepOf(desk.peek()), title, id, changed, source, ...steps }),
      "",
    );
  } catch {
    // It is too large, and the shelf has it.
  }
}

export function keepInHistory() {
  let noted = "";
  effect(() => {
    const version = `${desk.value.opening} ${shelved.value?.id ?? ""}`;
    if (version !== noted) note();
    noted = version;
    const timer = setTimeout(note, HISTORY_MS);
    return () => clearTimeout(timer);
  });
  addEventListener("beforeunload", (event) => {
    note();
    if (unstored.value.size > 0) event.preventDefault();
  });
}
