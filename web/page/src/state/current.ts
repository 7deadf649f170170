// The work that is on the page, the ways to change it, and the ways back. Every change goes through
// `step`, so Undo can take back any of them.
import { batch, computed, signal } from "@preact/signals";
import type { Kept } from "./shelf";
import { contentOf, newWork, type Screen, type Work } from "./work";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** All that Undo puts back. */
export interface Desk {
  work: Work;
  /** What the versions of one game have in common on the shelf. */
  family: string;
  /** Its title there, which stands until the engine has read the rules. */
  title: string;
  /** A game that has only been looked at is not worth a place there. */
  keep: boolean;
  /** Another each time that work is opened. */
  opening: string;
  /** What has been taken off the shelf. */
  removed: Kept[];
}

export const desk = signal<Desk>({
  work: newWork({ scenario: "wall-game2" }),
  family: newId(),
  title: "",
  keep: false,
  opening: newId(),
  removed: [],
});
/** Where Undo and Redo lead, the nearest first. */
export const past = signal<Desk[]>([]);
export const future = signal<Desk[]>([]);
const MOST_STEPS = 1000;

export const work = computed(() => desk.value.work);
export const game = computed(() => work.value.game);
export const screen = computed(() => work.value.screen);
export const keptTitle = computed(() => desk.value.title);
export const openings = computed(() => desk.value.opening);

/** What the page has to say about the last thing that was opened or saved. */
export const notices = signal<string[]>([]);
/** A changed version of the game that was opened. */
export const offered = signal<Kept | null>(null);
openings.subscribe(() => {
  notices.value = [];
  offered.value = null;
});

/** Changes that are given the same one, such as those of one drag of a slider, are undone together. */
export type Run = object;
let lastRun: Run | undefined;
/** So are all that one click or key leads to. */
let stepIsOpen = false;

function step(changes: Partial<Desk>, run?: Run) {
  const goesOn = stepIsOpen || (run !== undefined && run === lastRun);
  lastRun = run;
  stepIsOpen = true;
  queueMicrotask(() => (stepIsOpen = false));
  batch(() => {
    if (!goesOn) past.value = [desk.value, ...past.value].slice(0, MOST_STEPS);
    future.value = [];
    desk.value = { ...desk.value, ...changes };
  });
}

/** A change to the numbers or the title shows on every screen. Any other is gone back to. */
function screenFor(wanted: Desk): Partial<Work> {
  const rest = ({ game, ...others }: Work) =>
    contentOf({ ...others, game: { ...game, set: {}, title: undefined } });
  const { screen, asked } = work.value;
  const shows = wanted.opening === openings.value && rest(wanted.work) === rest(work.value);
  return shows ? { screen, asked } : {};
}

function go(from: typeof past, to: typeof past) {
  const [wanted, ...rest] = from.value;
  if (!wanted) return;
  lastRun = undefined;
  stepIsOpen = false;
  const left = desk.value;
  const sameGame = wanted.opening === left.opening;
  const { screen, asked } = wanted.work;
  batch(() => {
    from.value = rest;
    to.value = [sameGame ? { ...left, work: { ...left.work, screen, asked } } : left, ...to.value];
    desk.value = {
      ...wanted,
      work: { ...wanted.work, ...screenFor(wanted) },
      keep: wanted.keep || (sameGame && left.keep),
    };
  });
}

export const undo = () => go(past, future);
export const redo = () => go(future, past);

export function open(work: Work, how: { family?: string; title?: string; keep: boolean }) {
  const { family = newId(), title = "", keep } = how;
  step({ work, family, title, keep, opening: newId() });
}

export function change(changes: Partial<Work>, run?: Run) {
  const changed = { ...work.value, ...changes };
  if (contentOf(changed) !== contentOf(work.value)) step({ work: changed, keep: true }, run);
}

export function changeGame(changes: Partial<Work["game"]>, run?: Run) {
  change({ game: { ...game.value, ...changes } }, run);
}

/** For what follows from the last change, and is undone with it. */
export function amend(changes: Partial<Work>) {
  const now = desk.peek();
  desk.value = { ...now, work: { ...now.work, ...changes } };
}

/** Looking about is no change to the game. */
export function show(screen: Screen, asked = work.value.asked) {
  amend({ screen, asked });
}

export const setRemoved = (removed: Kept[]) => step({ removed });

/** True until the designer pauses, so that half a word is not marked as a mistake. */
export const typing = signal(false);
const PAUSE_MS = 350;
let pause: ReturnType<typeof setTimeout> | undefined;

export function typeInFile(name: string, text: string, run?: Run) {
  clearTimeout(pause);
  pause = setTimeout(() => (typing.value = false), PAUSE_MS);
  batch(() => {
    typing.value = true;
    changeGame({ files: { ...game.value.files, [name]: text } }, run);
  });
}

/** The title and what is counted are no part of a version, so they stay where they are. */
export function swapVersions() {
  const { game, pinned } = work.value;
  if (!pinned) return;
  change({
    game: { ...pinned, title: game.title, metrics: game.metrics },
    pinned: { ...game, title: pinned.title, metrics: pinned.metrics },
    written: {},
  });
}
