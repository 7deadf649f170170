// What work that has just been opened may call for: the editor, or word that its odds have changed.
import { computed, effect, untracked } from "@preact/signals";
import { goToLine } from "../editor/place";
import type { Game } from "../engine/protocol";
import { amend, game, openings, work } from "./current";
import { engine } from "./described";
import { Job } from "./job";
import { mistake, odds } from "./odds";
import { canonical, EDITION } from "./work";

const filesOf = ({ scenario, files }: Game): Game => ({ scenario, files });

/** Whether either version of work from before `d66` was tens and units has such a die. */
const rereading = new Job(
  () => {
    const { edition, game, pinned } = work.value;
    return edition < EDITION ? [game, pinned ?? game].map(filesOf) : null;
  },
  async (games, options) => {
    const started = await engine();
    const read = await Promise.allSettled(games.map((game) => started.describe(game, options)));
    if (read.some((one) => one.status === "fulfilled" && one.value.hasTensAndUnits))
      return "changed";
    return read.some(({ status }) => status === "rejected") ? "unknown" : "same";
  },
);

export const oddsHaveChanged = computed(
  () => work.value.edition < EDITION && rereading.last.value?.answer === "changed",
);
export const takeAsRead = () => amend({ edition: EDITION });

export function watchArrivals() {
  rereading.follow(() => true);
  effect(() => {
    if (rereading.fresh.value && rereading.last.value?.answer === "same") takeAsRead();
  });

  // Rules that are refused as they come are opened at the mistake, unless work on them has begun.
  let arrival = { opening: "", game: "", isOver: true };
  effect(() => {
    const now = { opening: openings.value, game: canonical(game.value) };
    const [place, hasOdds] = [mistake.value?.place, odds.state.value === "done"];
    if (now.opening !== arrival.opening) arrival = { ...now, isOver: false };
    else if (now.game !== arrival.game || hasOdds) arrival.isOver = true;
    else if (place && !arrival.isOver) {
      arrival.isOver = true;
      untracked(() => goToLine(place));
    }
  });
}
