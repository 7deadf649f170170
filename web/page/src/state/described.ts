// What the engine makes of the game on the page.
import { computed, signal } from "@preact/signals";
import { startEngine } from "../engine";
import type { Catalogue, Engine, Game } from "../engine/protocol";
import { game, keptTitle, typing } from "./current";
import { Job } from "./job";
import { keeping } from "./work";

let started: Promise<Engine> | undefined;
export const engine = () => (started ??= startEngine());

export const catalogue = signal<Catalogue | null>(null);

/** False until the page knows which game it opens on. */
export const ready = signal(false);

/** One worker does both, and under a slider it is the odds that are waited for. */
const AFTER_ODDS_MS = 2;

export const describing = new Job(
  () => game.value,
  async (game, options) => (await engine()).describe(game, options),
).follow(() => ready.value && !typing.value, AFTER_ODDS_MS);

/** The last description, which stays while the rules have a mistake in them. */
export const description = computed(() => describing.last.value?.answer);

const allButValues = (game: Game) => JSON.stringify([game.scenario, game.files, game.metrics]);

/**
 * The game to ask questions of, or null until its files have been read. A new value need not wait
 * for that. Values of parameters that the rules no longer have are left out, but stay in the work,
 * in case the line comes back.
 */
export const playable = computed((): Game | null => {
  const last = describing.last.value;
  if (last === null || allButValues(last.question) !== allButValues(game.value)) return null;
  const { parameters, game: understood } = last.answer;
  const set = keeping(game.value.set, (key) => parameters.some(({ name }) => name === key));
  return { ...understood, set, title: game.value.title };
});

export const title = computed(
  () => game.value.title ?? ((description.value?.title ?? keptTitle.value) || game.value.scenario),
);
