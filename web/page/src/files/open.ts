// Opening the designer's own files, chosen or dropped.
import { signal } from "@preact/signals";
import type { Converted, Loose } from "../engine/protocol";
import { GIVEN } from "../forms/parts";
import { changeGame, game, notices } from "../state/current";
import { description, engine } from "../state/described";
import { remarkOn } from "../state/job";
import { receive } from "../state/tab";
import { newWork, own } from "../state/work";
import { isWorkbook, partsOf } from "./sheets";

/** Just past the largest file that the engine reads, so that it refuses a huge one in its words. */
const MOST_BYTES = 4 * 2 ** 20 + 1;

/** Files that wait to be opened until the one that they name has been given too. */
export const incomplete = signal<(Converted & { missing: string; given: Loose[] }) | null>(null);

export function openAsItIs({ game, notes }: Converted) {
  incomplete.value = null;
  const work = newWork(game);
  // As scenario.ts saves it.
  const given = /^# Count only battles where: (.+)/m.exec(
    own(game.files, game.scenario) ?? "",
  )?.[1];
  receive(given ? { ...work, forms: { [GIVEN.id]: [[given]] } } : work, { keep: true });
  notices.value = notes.map(({ message }) => message);
}

/** Undo takes the spreadsheets out again. */
function bringIn({ game: { files }, notes }: Converted, sheets: Loose[]) {
  changeGame({ files });
  const names = sheets.map(({ name }) => name).join(", ");
  notices.value = [
    `Brought in ${names}. Undo takes that back.`,
    ...notes.map(({ message }) => message),
  ];
}

/** Opens these together with any that are waiting. If it cannot, the present work stays. */
export async function openLoose(read: () => Loose[] | Promise<Loose[]>) {
  const waiting = incomplete.value?.given ?? [];
  try {
    const added = await read();
    if (added.length > 0 && added.every(({ name }) => /\.zip$/i.test(name))) {
      notices.value = ["Nothing was opened. Unzip the archive first, then open the files in it."];
      return;
    }
    const given = [...waiting, ...added];
    const files = { ...description.value?.game.files, ...game.value.files };
    const opening = (await engine()).open(given, { ...game.value, files });
    const { missing, isUpdate, ...converted } = await opening;
    if (isUpdate) bringIn(converted, added);
    else if (missing === undefined) openAsItIs(converted);
    else incomplete.value = { ...converted, missing, given };
  } catch (error) {
    const { message, place } = remarkOn(error);
    incomplete.value = null;
    notices.value = [`Nothing was opened. ${place ? `${place.file}: ` : ""}${message}`];
  }
}

export function openFiles(chosen: FileList | null | undefined) {
  const files = Array.from(chosen ?? []);
  const read = async (file: File): Promise<Loose> =>
    isWorkbook(file.name)
      ? { name: file.name, parts: await partsOf(file) }
      : { name: file.name, bytes: new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()) };
  if (files.length > 0) void openLoose(() => Promise.all(files.map(read)));
}

/** Files may be dropped anywhere. Left to itself, the browser would leave the page to show them. */
export function acceptDrops() {
  const takeFiles = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") openFiles(event.dataTransfer.files);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, takeFiles, { capture: true });
  }
}
