import { computed } from "@preact/signals";
import { fieldsOf } from "../forms/part";
import { GIVEN, METRIC, SEED, trials } from "../forms/parts";
import type { Answer, Field, Game } from "../engine/protocol";
import { describing, engine, playable } from "./described";
import { Job } from "./job";

export const ODDS_TRIALS = trials("odds-trials", "Battles to play");

/** The odds of the game as it stands, which are shown above every screen. */
export const odds = new Job<{ game: Game; fields: Field[] }, Answer>(
  () =>
    playable.value && {
      game: playable.value,
      fields: fieldsOf([METRIC, GIVEN, SEED, ODDS_TRIALS]),
    },
  async ({ game, fields }, options, show) => (await engine()).odds(game, fields, show, options),
).follow(() => true);

/** Why the game as it stands has no odds, if it has none. */
export const mistake = computed(() => describing.error.value ?? odds.error.value);
