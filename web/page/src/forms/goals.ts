// Rows of a metric, and what the designer wants of it.
import type { DeclaredPart } from "../engine/forms";
import type { Description } from "../engine/protocol";
import { entryOf, type Part, type Row } from "./part";
import { METRIC, metricChoices } from "./parts";

export const EVEN = "50%";
export const MOST_GOALS = 8;

function goalFor({ metrics }: Description, name: string): Row {
  return [name, metrics.find((metric) => metric.name === name)?.role === "count" ? "" : EVEN];
}

export const goals = ({ id, legend, field }: DeclaredPart): Part => ({
  id,
  legend,
  hint: "A figure such as 50%, or a range such as 45%..55% or 6..10.",
  columns: [
    { label: "Measure", choices: metricChoices },
    { label: "Target", required: true },
  ],
  usual: (game) => [goalFor(game, entryOf(METRIC))],
  more: {
    label: "Add a goal",
    least: 1,
    most: MOST_GOALS,
    row: (game, rows) => {
      const unused = game.metrics.find(({ name }) => !rows.some(([used]) => used === name));
      return unused ? goalFor(game, unused.name) : [];
    },
  },
  restart: goalFor,
  fields: ([metric = "", target = ""]) => [[field, `${metric}=${target}`]],
});

/** These are no options, but entries of the scenario file: see files/expectations.ts. */
export const EXPECTATIONS: Part = {
  id: "expectations",
  legend: "I expect",
  hint: "The lowest and the highest that you would accept, such as 45% and 55%.",
  columns: [
    { label: "Measure", choices: metricChoices },
    { label: "From", placeholder: "from" },
    { label: "To", placeholder: "to" },
  ],
  usual: () => [],
  more: {
    label: "Add an expectation",
    least: 0,
    most: 50,
    row: (game) => expectationOf(game, entryOf(METRIC)),
  },
  restart: expectationOf,
  fields: () => [],
};

function expectationOf(game: Description, name: string): Row {
  return goalFor(game, name)[1] ? [name, "45%", "55%"] : [name, "", ""];
}
