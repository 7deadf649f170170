import type { Command, Field, Question, Watched } from "../engine/protocol";
import { fieldsOf, type Part } from "../forms/part";
import { apartFrom } from "../forms/parts";
import { engine, playable } from "./described";
import { askWithoutRefused } from "./refusals";

/** A command about the game on the page, with the options that a form holds. */
export function questionFrom(command: Command, parts: Part[]): Question | null {
  const fields = fieldsOf(parts);
  return playable.value && { command, game: apartFrom(fields, playable.value), fields };
}

export const ask = (question: Question, options: Watched) =>
  askWithoutRefused(question, async (asked) => (await engine()).ask(asked, options));

/** The test that a question's battles must fit to be counted, if there is one. */
export const givenIn = ({ fields }: { fields?: readonly Field[] }) =>
  fields?.find(([name]) => name === "given")?.[1];

/** Long work is not begun for every step of a dragged slider. */
export const REST_MS = 200;
