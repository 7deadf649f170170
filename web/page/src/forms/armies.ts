// The parts for a game in which each side picks a unit from a menu.
import type { DeclaredPart } from "../engine/forms";
import type { Description, Parameter } from "../engine/protocol";
import type { Part } from "./part";
import { parameterChoices } from "./parts";

const units = ({ parameters }: Description) =>
  parameters.filter(({ control }) => control === "menu");
const counts = ({ parameters }: Description) =>
  parameters.filter(({ slider }) => slider?.step === 1);

/** Two menus with the same choices are most likely the two sides' units. */
export function twoSides(game: Description): Parameter[] {
  const like = (one: Parameter) =>
    units(game).filter(({ choices }) => choices.join() === one.choices.join());
  return (
    units(game)
      .map(like)
      .find((alike) => alike.length > 1) ?? []
  );
}

const lacksArmies = (game: Description) =>
  (twoSides(game).length < 2 || counts(game).length < 2) &&
  "For this, each side needs a menu of the same units, and a number that counts them. The example “warbands” has them.";

export const army = ({ id, legend, field, side }: DeclaredPart): Part => ({
  id,
  legend,
  columns: [
    { label: "Unit", choices: (game) => parameterChoices(units(game)) },
    { label: "Count", choices: (game) => parameterChoices(counts(game)) },
  ],
  usual: (game) => {
    const at = side ?? 0;
    const unit = twoSides(game)[at]?.name ?? "";
    const count = counts(game).find(({ name }) => name.startsWith(unit)) ?? counts(game)[at];
    return [[unit, count?.name ?? ""]];
  },
  lacks: lacksArmies,
  fields: (row) => [[field, row.join()]],
});

export const unitPrice = ({ id, legend, field }: DeclaredPart): Part => ({
  id,
  legend,
  columns: [
    {
      label: "Unit",
      choices: (game) =>
        (twoSides(game)[0]?.choices ?? []).map((value) => ({ value, label: value })),
    },
    { label: "Price", required: true },
  ],
  usual: (game) => [[twoSides(game)[0]?.choices[0] ?? "", "10"]],
  fields: (row) => [[field, row.join("=")]],
});
