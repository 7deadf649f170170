// What the engine has refused of the boxes on the page, and how a question goes on without it.
import { signal } from "@preact/signals";
import {
  type Answer,
  EngineError,
  type Field,
  type Game,
  type Question,
  type Remark,
} from "../engine/protocol";
import { openings } from "./current";
import { engine } from "./described";
import { remarkOn } from "./job";
import { nameOf } from "./metrics";

/** A question means the same without these. Each has the words that begin its note. */
const DISPENSABLE = new Map([
  ["seed", "The seed is not used"],
  ["trials", "The number of battles is not used"],
]);

/** Why each option, with the text that it had, was refused when it was last tried. */
const refused = signal<ReadonlyMap<string, Remark>>(new Map());
openings.subscribe(() => (refused.value = new Map()));

const keyOf = (field: Field) => JSON.stringify(field);
export const refusalOf = (field: Field) => refused.value.get(keyOf(field));

function accept(fields: readonly Field[]) {
  const keys = fields.map(keyOf);
  const rest = [...refused.peek()].filter(([key]) => !keys.includes(key));
  if (rest.length < refused.peek().size) refused.value = new Map(rest);
}

/** Of several rows that give one option, the engine does not say which is at fault. */
function refuse(fields: readonly Field[], remark: Remark) {
  const [field, another] = fields.filter(([name]) => name === remark.field);
  if (field && !another) refused.value = new Map(refused.peek()).set(keyOf(field), remark);
}

/** The game without one of its own metrics, and without those that read that one. */
async function withoutMetric(game: Game, name: string): Promise<Game> {
  const metrics = game.metrics?.filter((metric) => nameOf(metric) !== name);
  const described = await (await engine()).describe({ ...game, metrics });
  return { ...game, metrics: described.game.metrics };
}

/** The question without what the remark blames, and notes that say so; null if it needs that. */
async function without(question: Question, remark: Remark) {
  const { command, game, pinned, fields = [] } = question;
  const { field = "", metric, message } = remark;
  const lead = DISPENSABLE.get(field);
  if (lead !== undefined && fields.some(([name]) => name === field)) {
    return {
      question: { ...question, fields: fields.filter(([name]) => name !== field) },
      notes: [{ ...remark, message: `${lead}: ${message}` }],
    };
  }
  const names = game.metrics?.map(nameOf) ?? [];
  if (metric === undefined || !names.includes(metric)) return null;
  const rest = await withoutMetric(game, metric);
  const lost = names.filter((name) => !rest.metrics?.some((kept) => nameOf(kept) === name));
  const isLost = ([name, text]: Field) => name === "metric" && lost.includes(text);
  // Only these two have figures for other metrics than the one of interest.
  if (fields.some(isLost) && command !== "run" && command !== "compare") return null;
  return {
    question: {
      ...question,
      game: rest,
      pinned: pinned && { ...pinned, metrics: rest.metrics },
      fields: fields.filter((one) => !isLost(one)),
    },
    notes: lost.map((name) => ({
      ...remark,
      metric: name,
      message: `“${name}” is not counted: ${name === metric ? message : `it needs “${metric}”`}`,
    })),
  };
}

/**
 * Asks, and asks again without a seed or a number of battles that is refused, or one of the
 * designer's metrics that goes wrong in play. `run` passes any answer that it shows on the way
 * through `noted`, which adds a note for each thing that was set aside.
 */
export async function askWithoutRefused(
  whole: Question,
  run: (question: Question, noted: (answer: Answer) => Answer) => Promise<Answer>,
): Promise<Answer> {
  let question = whole;
  const notes: Remark[] = [];
  const noted = (answer: Answer) => {
    accept(question.fields ?? []);
    return { ...answer, notes: [...notes, ...answer.notes] };
  };
  for (;;) {
    try {
      return noted(await run(question, noted));
    } catch (error) {
      const remark = remarkOn(error);
      // An option that reads a metric which was set aside fails for that metric's sake.
      const cause = notes.find(({ metric }) => metric && remark.message.includes(`'${metric}'`));
      if (cause) throw new EngineError(cause);
      refuse(question.fields ?? [], remark);
      const less = await without(question, remark);
      if (!less) throw error;
      question = less.question;
      notes.push(...less.notes);
    }
  }
}
