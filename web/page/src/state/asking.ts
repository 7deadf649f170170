import type { Command, Question, Watched } from "../engine/protocol";
import { fieldsOf, type Part } from "../forms/part";
import { apartFrom } from "../forms/parts";
import { engine, playable } from "./described";

/** A command about the game on the page, with the options that a form holds. */
export function questionFrom(command: Command, parts: Part[]): Question | null {
  const fields = fieldsOf(parts);
  return playable.value && { command, game: apartFrom(fields, playable.value), fields };
}

export const ask = async (question: Question, options: Watched) =>
  (await engine()).ask(question, options);

/** Long work is not begun for every step of a dragged slider. */
export const REST_MS = 200;
