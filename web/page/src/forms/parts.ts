// The parts that several forms share.
import type { Description, Field, Parameter } from "../engine/protocol";
import type { Choice, Part, Row } from "./part";

export const parameterChoices = (parameters: Parameter[]): Choice[] =>
  parameters.map(({ name, heading, group }) => ({ value: name, label: heading, group }));

export const metricChoices = ({ metrics }: Description): Choice[] =>
  metrics.map(({ name, heading }) => ({ value: name, label: heading }));

/** An option that is left out while it is blank. */
export const option = (name: string, text = ""): Field[] => (text.trim() ? [[name, text]] : []);

/** One box for one option. */
export function box(
  field: string,
  legend: string,
  { id = field, usual = "", placeholder = "", hint = "", required = false } = {},
): Part {
  return {
    id,
    legend,
    hint,
    columns: [{ label: legend, placeholder, required }],
    usual: () => [[usual]],
    fields: ([text]) => option(field, text),
  };
}

const lastWord = (name: string) => name.replace(/.*[._]/, "");

/**
 * Those that have values worth trying. The first is followed by its opposite number, if it seems to
 * have one: attacker.squads by defender.squads.
 */
export function worthTrying({ parameters }: Description): Parameter[] {
  const [first, ...rest] = parameters.filter(({ values }) => values !== "");
  if (!first) return [];
  const alike = rest.filter(
    ({ name, isForce }) => isForce && lastWord(name) === lastWord(first.name),
  );
  return [...new Set([first, ...alike.reverse(), ...rest])];
}

export const axisRow = ({ name, values }: Parameter): Row => [name, values];

/** Rows of a parameter and its values, for an option such as `--vary NAME=VALUES`. */
export function axes(
  field: string,
  legend: string,
  { id = field, least = 0, most = 8, add = "Add a number" },
  usual: (game: Description) => Row[] = () => [],
): Part {
  return {
    id,
    legend,
    hint: "Write 1..6 for all from 1 to 6, 0..100:10 for steps of 10, or a list such as 0,2,4.",
    columns: [
      { label: "Number", choices: ({ parameters }) => parameterChoices(parameters) },
      { label: "Values", required: true },
    ],
    usual,
    varies: true,
    more: {
      label: add,
      least,
      most,
      row: (game, rows) => {
        const unused = [...worthTrying(game), ...game.parameters].find(
          ({ name }) => !rows.some(([used]) => used === name),
        );
        return unused ? axisRow(unused) : [];
      },
    },
    restart: ({ parameters }, name) => [
      name,
      parameters.find((p) => p.name === name)?.values ?? "",
    ],
    fields: ([name = "", values = ""]) => [[field, `${name}=${values}`]],
  };
}

export const METRIC: Part = {
  id: "metric",
  legend: "What to measure",
  columns: [{ label: "What to measure", choices: metricChoices }],
  usual: ({ metrics }) => [[metrics[0]?.name ?? ""]],
  fields: ([name]) => option("metric", name),
};

export const GIVEN: Part = {
  ...box("given", "Count only battles where", { placeholder: "every battle counts" }),
  inSight: true,
};

export const SEED = box("seed", "Seed", {
  placeholder: "1",
  hint: "Another number gives other dice.",
});

export const trials = (id: string, legend: string, usual = "") =>
  box("trials", legend, {
    id,
    usual,
    placeholder: "killdice chooses",
    hint: "Such as 50k or 10M. More are slower and sharper.",
  });

export const only = (command: string): Part => ({
  id: `${command}-only`,
  legend: "Only where",
  hint: "A test of the numbers, by their names in files, such as 100 * squads + 30 * guns <= 400.",
  columns: [{ label: "Only where" }],
  usual: () => [],
  more: { label: "Add a limit, such as a budget", row: () => [""], least: 0, most: 8 },
  fields: ([test]) => option("only", test),
});
