import { computed } from "@preact/signals";
import { GIVEN, METRIC, SEED, trials } from "../forms/parts";
import type { Answer, Question } from "../engine/protocol";
import { questionFrom } from "./asking";
import { describing, engine } from "./described";
import { Job } from "./job";
import { askWithoutRefused } from "./refusals";

export const ODDS_TRIALS = trials("odds-trials", "Battles to play");

/** The odds of the game as it stands, which are shown above every screen. */
export const odds = new Job<Question, Answer>(
  () => questionFrom("run", [METRIC, GIVEN, SEED, ODDS_TRIALS]),
  (question, options, show) =>
    askWithoutRefused(question, async ({ game, fields = [] }, noted) =>
      (await engine()).odds(game, fields, (answer) => show(noted(answer)), options),
    ),
).follow(() => true);

/** Why one of the designer's metrics has no figures in the game as it stands, if it has none. */
export function faultOf(name: string) {
  const notes = odds.last.value?.answer.notes ?? [];
  return [odds.error.value, ...notes].find((remark) => remark?.metric === name);
}

/** Why the game as it stands has no odds, if it has none. */
export const mistake = computed(() => describing.error.value ?? odds.error.value);
