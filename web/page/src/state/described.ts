// What the engine makes of the game on the page.
import { computed, signal } from "@preact/signals";
import { startEngine } from "../engine";
import type { Engine } from "../engine/client";
import type { Catalogue, Description, Game } from "../engine/protocol";
import { game, keptTitle, typing } from "./current";
import { Job } from "./job";
import { keeping } from "./work";

let started: Promise<Engine> | undefined;
export const engine = () => (started ??= startEngine());

export const catalogue = signal<Catalogue | null>(null);
let listed: Promise<Catalogue> | undefined;
export const loadCatalogue = () =>
  (listed ??= engine().then(async (started) => (catalogue.value = await started.catalogue())));

/** False until the page knows which game it opens on. */
export const ready = signal(false);

/** One worker does both, and under a slider it is the odds that are waited for. */
const AFTER_ODDS_MS = 2;

export const describing = new Job(
  (): Game => ({ ...game.value, title: undefined }),
  async (game, options) => (await engine()).describe(game, options),
).follow(() => ready.value && !typing.value, AFTER_ODDS_MS);

/** The last description, which stays while the rules have a mistake in them. */
export const description = computed(() => describing.last.value?.answer);

const allButValues = (game: Game) => JSON.stringify([game.scenario, game.files, game.metrics]);

/**
 * Values of parameters that the rules no longer have are left out, but stay in the work, in case
 * the line comes back. So is the title, which changes no answer.
 */
export function asPlayed(game: Game, { parameters, game: understood }: Description): Game {
  const set = keeping(game.set ?? {}, (key) => parameters.some(({ name }) => name === key));
  return { ...understood, set, title: undefined };
}

/** The game to ask questions of, or null until its files have been read. A new value need not wait. */
export const playable = computed((): Game | null => {
  const last = describing.last.value;
  if (last === null || allButValues(last.question) !== allButValues(game.value)) return null;
  return asPlayed(game.value, last.answer);
});

export const title = computed(
  () => game.value.title ?? ((description.value?.title ?? keptTitle.value) || game.value.scenario),
);
