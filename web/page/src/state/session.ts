// What the page opens on, and how its work outlives a reload.
import { effect } from "@preact/signals";
import { embeddedWork } from "../files/copy";
import { newId, notices, open, work, workId, worthKeeping } from "./current";
import { title } from "./described";
import { DAMAGED_LINK, workInLink } from "./link";
import { keep, type Kept, onChangedElsewhere, readKept, shelf, unstored } from "./shelf";

export const reopen = ({ work, id, title, changed }: Kept) =>
  open(work, { id, title, keep: changed > 0 });

/** Says whether the link was sound. */
export async function openLink(link: string): Promise<boolean> {
  const linked = await workInLink(link);
  if (!linked) return false;
  const same = shelf().find(({ work }) => JSON.stringify(work) === JSON.stringify(linked));
  open(linked, { id: same?.id, keep: true });
  return true;
}

/** The link then leaves the address, or a reload would undo all that is done to its game. */
async function followAddress() {
  const link = location.hash;
  if (link.length <= 1) return;
  history.replaceState(null, "", location.href.replace(/#.*/s, ""));
  if (!(await openLink(link))) notices.value = [DAMAGED_LINK];
}

/** This tab's work if it was reloaded, or else the game in the file, or else the latest. */
function resume() {
  const kept = shelf();
  const reloaded = readKept(history.state);
  const embedded = embeddedWork();
  if (reloaded) {
    const stored = kept.find(({ id }) => id === reloaded.id);
    reopen(stored && stored.changed >= reloaded.changed ? stored : reloaded);
  } else if (embedded) {
    open(embedded, { keep: false });
  } else if (kept[0]) {
    reopen(kept[0]);
  }
  if (embedded === null)
    notices.value = ["The game in this file is damaged. Ask for another copy."];
}

/**
 * The tab's history entry holds the work too, since it outlives a reload even where storage is full
 * or forbidden.
 */
function noteInHistory(kept: Kept) {
  try {
    history.replaceState(JSON.stringify(kept), "");
  } catch {
    // It is too large, and the shelf has it.
  }
}

/** Browsers limit how often history may be written, so a run of changes is written once. */
const HISTORY_MS = 200;

function keepWork() {
  let kept: Kept | undefined;
  effect(() => {
    const opened = kept?.id !== workId.value;
    const changed = worthKeeping.value ? Date.now() : 0;
    kept = { id: workId.value, title: title.value, changed, work: work.value };
    if (worthKeeping.value) keep(kept);
    if (opened) noteInHistory(kept);
    const timer = setTimeout(noteInHistory, HISTORY_MS, kept);
    return () => clearTimeout(timer);
  });
  addEventListener("beforeunload", (event) => {
    if (kept) noteInHistory(kept);
    if (unstored.value.size > 0) event.preventDefault();
  });
}

export async function startSession() {
  resume();
  await followAddress();
  keepWork();
  addEventListener("hashchange", () => void followAddress());
  // If two tabs have one game open, this one's version becomes a game of its own at its next change.
  onChangedElsewhere((id) => {
    if (id !== workId.value) return;
    worthKeeping.value = false;
    workId.value = newId();
  });
}
