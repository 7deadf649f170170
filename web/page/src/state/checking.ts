// The Check form: the expectations that are written on the page, beside the scenario's own.
import {
  type Answer,
  EngineError,
  type Game,
  type Question,
  type Watched,
} from "../engine/protocol";
import { expectationsIn, soundTexts, withText } from "../files/expectations";
import { EXPECTATIONS } from "../forms/goals";
import { type Part, type Row, rowsOf } from "../forms/part";
import { hasExpectations, shownForm } from "../forms/questions";
import { screen } from "./current";
import { description, engine, playable } from "./described";
import { Job } from "./job";
import { askWithoutRefused } from "./refusals";

async function written(game: Game, rows: Row[]) {
  const saved = await (await engine()).save(game);
  return { saved, entries: await expectationsIn(saved, rows) };
}

/** Reads the rows as they are typed. No value has a bearing on whether one is sound. */
const reading = new Job(
  () => {
    const rows = rowsOf(EXPECTATIONS);
    return playable.value && rows.length > 0
      ? { game: { ...playable.value, set: {} }, rows }
      : null;
  },
  async ({ game, rows }) => (await written(game, rows)).entries,
).follow(() => screen.value === "ask" && hasExpectations(shownForm.value));

/** With a mark on each row that cannot be checked. One that is not yet filled in has none. */
export const MARKED_EXPECTATIONS: Part = {
  ...EXPECTATIONS,
  refusal: (row) =>
    row.slice(1).some(Boolean)
      ? reading.last.value?.answer.find((entry) => entry.row.join("\n") === row.join("\n"))?.refusal
      : undefined,
};

/** Checks those of the rows that are sound, and has a note on each other. */
export function check(question: Question, rows: Row[], options: Watched): Promise<Answer> {
  return askWithoutRefused(question, async (asked) => {
    if (rows.length === 0) return (await engine()).ask(asked, options);
    const { saved, entries } = await written(asked.game, rows);
    const notes = entries.flatMap(({ name, refusal }) => {
      const message = `“${name}” is not checked: ${refusal ?? ""}`;
      return refusal === undefined ? [] : { message, detail: message };
    });
    const sound = soundTexts(entries);
    const isAllRefused = sound.length === 0 && !description.value?.expectations.length;
    if (notes[0] && isAllRefused) throw new EngineError(notes[0]);
    const answer = await (await engine()).ask({ ...asked, game: withText(saved, sound) }, options);
    return { ...answer, notes: [...notes, ...answer.notes], met: answer.met && notes.length === 0 };
  });
}
