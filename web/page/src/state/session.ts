// Starts the page on its work, and follows the links that it is given.
import { embeddedWork } from "../files/copy";
import { watchArrivals } from "./arrival";
import { game, notices } from "./current";
import { description, title } from "./described";
import { keepOnShelf } from "./keeper";
import { DAMAGED_LINK, workInLink } from "./link";
import { keepInHistory, receive, resume } from "./tab";
import { followText } from "./values";
import { own } from "./work";

/** Says whether the link was sound. */
export async function openLink(link: string): Promise<boolean> {
  const linked = await workInLink(link);
  if (!linked) return false;
  receive(linked.work, { keep: true });
  notices.value = linked.notes;
  return true;
}

/** The link then leaves the address, or a reload would undo all that is done to its game. */
async function followAddress() {
  const link = location.hash;
  if (link.length <= 1) return;
  history.replaceState(null, "", location.href.replace(/#.*/s, ""));
  if (!(await openLink(link))) notices.value = [DAMAGED_LINK];
}

function names() {
  const labels = (description.value?.parameters ?? [])
    .filter(({ name }) => own(game.value.set, name) !== undefined)
    .map(({ name, heading }) => [name, heading] as const);
  return { title: title.value, labels: Object.fromEntries(labels) };
}

export async function startSession() {
  const embedded = embeddedWork();
  resume(embedded ?? undefined);
  if (embedded === null)
    notices.value = ["The game in this file is damaged. Ask for another copy."];
  await followAddress();
  keepOnShelf(names);
  keepInHistory();
  followText();
  watchArrivals();
  addEventListener("hashchange", () => void followAddress());
}
