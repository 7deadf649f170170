// Opening the designer's own files, chosen or dropped.
import type { Converted } from "../engine/protocol";
import { notices, open } from "../state/current";
import { engine } from "../state/described";
import { remarkOn } from "../state/job";
import { newWork, type Work } from "../state/work";

/** Just past the largest file that the engine reads, so that it refuses a huge one in its words. */
const MOST_BYTES = 4 * 2 ** 20 + 1;

/** Opens a game once the engine has it ready. If it cannot, the present work stays. */
export async function openConverted(convert: () => Promise<Converted>, rest: Partial<Work> = {}) {
  try {
    const { game, notes } = await convert();
    open({ ...newWork(game), ...rest }, { keep: true });
    notices.value = notes.map(({ message }) => message);
  } catch (error) {
    const { message, place } = remarkOn(error);
    notices.value = [`Nothing was opened. ${place ? `${place.file}: ` : ""}${message}`];
  }
}

export function openFiles(chosen: FileList | null | undefined) {
  const files = Array.from(chosen ?? []);
  if (files.length === 0) return;
  const read = async (file: File) => ({
    name: file.name,
    bytes: new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()),
  });
  void openConverted(async () => (await engine()).open(await Promise.all(files.map(read))));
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
