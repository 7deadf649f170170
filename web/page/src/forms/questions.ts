// The forms of the Ask screen.
import type { Description, Parameter } from "../engine/protocol";
import type { Asked } from "../state/work";
import { entryOf, type Part, type Row, rowsOf } from "./part";
import {
  axes,
  axisRow,
  box,
  GIVEN,
  METRIC,
  metricChoices,
  only,
  option,
  parameterChoices,
  SEED,
  trials,
  worthTrying,
} from "./parts";

/** A few of the leading group, which for a house rule is its own numbers. */
const forces = (most: number) => (game: Description) =>
  worthTrying(game)
    .filter(({ group }, _, [first]) => group === first?.group)
    .slice(0, most)
    .map(axisRow);

export const EVEN = "50%";
export const MOST_GOALS = 8;

function goalFor({ metrics }: Description, name: string): Row {
  return [name, metrics.find((metric) => metric.name === name)?.role === "count" ? "" : EVEN];
}

export const TUNE = axes("tune", "Choose among", { least: 1 }, forces(2));

export const GOALS: Part = {
  id: "goals",
  legend: "Aim for",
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
  fields: ([metric = "", target = ""]) => [["target", `${metric}=${target}`]],
};

const STUDY = axes(
  "vary",
  "Numbers to try",
  { id: "study", add: "Choose a number to try" },
  (game) => (game.parameters.some(({ readings }) => readings.length > 0) ? [] : forces(3)(game)),
);

const UNIT: Part = {
  id: "unit",
  legend: "Give each one's worth in",
  columns: [
    {
      label: "Give each one's worth in",
      choices: ({ parameters }) => [
        { value: "", label: "The first" },
        ...parameterChoices(
          parameters.filter(({ name }) => rowsOf(STUDY).some(([tried]) => tried === name)),
        ),
      ],
    },
  ],
  usual: () => [[""]],
  fields: ([name]) => option("unit", name),
};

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

const units = ({ parameters }: Description) =>
  parameters.filter(({ control }) => control === "menu");
const counts = ({ parameters }: Description) =>
  parameters.filter(({ slider }) => slider?.step === 1);

/** Two menus with the same choices are most likely the two sides' units. */
function twoSides(game: Description): Parameter[] {
  const like = (one: Parameter) =>
    units(game).filter(({ choices }) => choices.join() === one.choices.join());
  return (
    units(game)
      .map(like)
      .find((alike) => alike.length > 1) ?? []
  );
}

function choicesOf(field: string, legend: string, side: number): Part {
  return axes(field, legend, { least: 1 }, (game) => {
    const parameter = twoSides(game)[side] ?? worthTrying(game)[side];
    return parameter ? [axisRow(parameter)] : [];
  });
}

function armyOf(field: string, legend: string, side: number): Part {
  return {
    id: `${field}-army`,
    legend,
    columns: [
      { label: "Unit", choices: (game) => parameterChoices(units(game)) },
      { label: "Count", choices: (game) => parameterChoices(counts(game)) },
    ],
    usual: (game) => {
      const unit = twoSides(game)[side]?.name ?? "";
      const count = counts(game).find(({ name }) => name.startsWith(unit)) ?? counts(game)[side];
      return [[unit, count?.name ?? ""]];
    },
    fields: (row) => [[field, row.join()]],
  };
}

const BASE: Part = {
  id: "base",
  legend: "One unit's fixed price",
  columns: [
    {
      label: "Unit",
      choices: (game) =>
        (twoSides(game)[0]?.choices ?? []).map((value) => ({ value, label: value })),
    },
    { label: "Price", required: true },
  ],
  usual: (game) => [[twoSides(game)[0]?.choices[0] ?? "", "10"]],
  fields: (row) => [["base", row.join("=")]],
};

interface Form {
  tab: string;
  heading: string;
  purpose: string;
  button: string;
  parts: Part[];
  folded: Part[];
  /** What the game must have first, if it lacks it. */
  lacks: (game: Description) => string | false;
}

const needsNumbers = (least: number) => (game: Description) =>
  worthTrying(game).length < least &&
  "These rules have too few numbers to try. Each param line makes one.";

const effort = (command: string) => [trials(`${command}-trials`, "Battles for each"), SEED, GIVEN];

export const FORMS: Record<Asked, Form> = {
  balance: {
    tab: "Make it fair",
    heading: "Which settings make an even fight?",
    purpose: "killdice tries every combination of these values, and lists the nearest.",
    button: "Find settings",
    parts: [TUNE, GOALS],
    folded: [
      axes("max-over", "Our side picks its best plan from", { add: "Add a choice" }),
      axes("min-over", "The other side replies with its best from", { add: "Add a reply" }),
      only("balance"),
      box("tolerance", "Near enough is within", { placeholder: "2%" }),
      ...effort("balance"),
    ],
    lacks: needsNumbers(1),
  },
  sensitivity: {
    tab: "What matters",
    heading: "Which rules matter most?",
    purpose:
      "Unless you choose numbers, killdice tries each plausible reading of the assumed rules.",
    button: "Weigh them",
    parts: [STUDY, METRIC],
    folded: [UNIT, ...effort("sensitivity")],
    lacks: needsNumbers(1),
  },
  check: {
    tab: "Check",
    heading: "Does the balance that I want still hold?",
    purpose: "Write down what you expect, and check it after every change.",
    button: "Check them",
    parts: [EXPECTATIONS],
    folded: effort("check"),
    lacks: () => false,
  },
  matchups: {
    tab: "Best army",
    heading: "Is there one best army?",
    purpose: "Each side chooses in secret. Ours wants the measure high, and theirs wants it low.",
    button: "Play them all",
    parts: [
      choicesOf("ours", "We choose", 0),
      choicesOf("theirs", "They choose", 1),
      only("matchups"),
      METRIC,
    ],
    folded: effort("matchups"),
    lacks: needsNumbers(2),
  },
  price: {
    tab: "Prices",
    heading: "What should each unit cost?",
    purpose: "killdice finds the prices at which equal budgets make the most even fights.",
    button: "Find prices",
    parts: [
      armyOf("ours", "Our unit, and how many", 0),
      armyOf("theirs", "Their unit, and how many", 1),
      BASE,
      box("budget", "Each side spends", { usual: "120", required: true }),
      METRIC,
    ],
    folded: [
      box("target", "An even fight is", { id: "even", placeholder: "50%" }),
      ...effort("price"),
    ],
    lacks: (game) =>
      (twoSides(game).length < 2 || counts(game).length < 2) &&
      "For this, each side needs a menu of the same units, and a number that counts them. The example “warbands” has them.",
  },
};
