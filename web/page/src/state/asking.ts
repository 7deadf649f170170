import type { Field, Question, Watched } from "../engine/protocol";
import { fieldsOf, type Part, variedBy } from "../forms/part";
import { engine, playable } from "./described";
import { askWithoutRefused } from "./refusals";
import { keeping } from "./work";

/**
 * A command about the game on the page, with the options that a form holds. The game goes without
 * its values for the parameters that are varied. They would have no effect, and so the answer still
 * holds once the designer has gone to one of its settings.
 */
export function questionFrom(command: string, parts: Part[]): Question | null {
  const game = playable.value;
  const varied = variedBy(parts);
  const set = keeping(game?.set ?? {}, (name) => !varied.includes(name));
  return game && { command, game: { ...game, set }, fields: fieldsOf(parts) };
}

export const ask = (question: Question, options: Watched) =>
  askWithoutRefused(question, async (asked) => (await engine()).ask(asked, options));

/** The test that a question's battles must fit to be counted, if there is one. */
export const givenIn = ({ fields }: { fields?: readonly Field[] }) =>
  fields?.find(([name]) => name === "given")?.[1];

/** Long work is not begun for every step of a dragged slider. */
export const REST_MS = 200;
