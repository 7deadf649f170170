// The work that is on the page, and the ways to change it.
import { batch, computed, signal } from "@preact/signals";

import { newWork, type Screen, type Work } from "./work";

const FIRST_GAME = { scenario: "wall-game2" };
export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const work = signal(newWork(FIRST_GAME));
export const game = computed(() => work.value.game);
export const screen = computed(() => work.value.screen);

/** Its place on the shelf. */
export const workId = signal(newId());
/** Its title there, which stands until the engine has read the rules. */
export const keptTitle = signal("");
/** A game that has only been looked at is not worth a place there. */
export const worthKeeping = signal(false);
/** Goes up each time that other work is opened. */
export const openings = signal(0);

/** What the page has to say about the last thing that was opened or saved. */
export const notices = signal<string[]>([]);

export function open(opened: Work, how: { id?: string; title?: string; keep: boolean }) {
  batch(() => {
    work.value = opened;
    workId.value = how.id ?? newId();
    keptTitle.value = how.title ?? "";
    worthKeeping.value = how.keep;
    notices.value = [];
    openings.value++;
  });
}

export function change(changes: Partial<Work>) {
  batch(() => {
    work.value = { ...work.value, ...changes };
    worthKeeping.value = true;
  });
}

/** Looking about is no change to the game. */
export function show(screen: Screen, asked = work.value.asked) {
  work.value = { ...work.value, screen, asked };
}

export function changeGame(changes: Partial<Work["game"]>) {
  change({ game: { ...game.value, ...changes } });
}

/** True until the designer pauses, so that half a word is not marked as a mistake. */
export const typing = signal(false);
const PAUSE_MS = 350;
let pause: number | undefined;

export function typeInFile(name: string, text: string) {
  clearTimeout(pause);
  pause = window.setTimeout(() => (typing.value = false), PAUSE_MS);
  batch(() => {
    typing.value = true;
    changeGame({ files: { ...game.value.files, [name]: text } });
  });
}
