// The forms of the Ask screen, made from what the catalogue says of each command.
import { computed } from "@preact/signals";
import type { DeclaredForm, DeclaredPart } from "../engine/forms";
import type { Description } from "../engine/protocol";
import { work } from "../state/current";
import { catalogue } from "../state/described";
import { army, twoSides, unitPrice } from "./armies";
import { EXPECTATIONS, goals } from "./goals";
import { type Part, type Row, variedBy } from "./part";
import {
  axes,
  axisRow,
  box,
  GIVEN,
  METRIC,
  only,
  option,
  parameterChoices,
  SEED,
  trials,
  worthTrying,
} from "./parts";

export interface Form extends Omit<DeclaredForm, "parts" | "folded"> {
  parts: Part[];
  folded: Part[];
  /** Its goals, if it is a search for settings that meet them. */
  goals?: Part;
}

function firstAxes({ side, forces, prefersReadings }: DeclaredPart, game: Description): Row[] {
  if (side !== null) {
    const parameter = twoSides(game)[side] ?? worthTrying(game)[side];
    return parameter ? [axisRow(parameter)] : [];
  }
  if (prefersReadings && game.parameters.some(({ readings }) => readings.length > 0)) return [];
  // A few of the leading group, which for a house rule is its own numbers.
  return worthTrying(game)
    .filter(({ group }, _, [first]) => group === first?.group)
    .slice(0, forces)
    .map(axisRow);
}

const axisMenu = ({ id, legend, field }: DeclaredPart, varied: () => string[]): Part => ({
  id,
  legend,
  columns: [
    {
      label: legend,
      choices: ({ parameters }) => [
        { value: "", label: "The first" },
        ...parameterChoices(parameters.filter(({ name }) => varied().includes(name))),
      ],
    },
  ],
  usual: () => [[""]],
  fields: ([name]) => option(field, name),
});

function formOf(declared: DeclaredForm): Form {
  const { command } = declared;
  const partOf = (part: DeclaredPart): Part => {
    const { field, legend, id, add, required } = part;
    switch (part.widget) {
      case "box":
        return box(field, legend, part);
      case "metric":
        return METRIC;
      case "limits":
        return only(command);
      case "axes":
        return axes(field, legend, { id, add, least: required ? 1 : 0 }, (game) =>
          firstAxes(part, game),
        );
      case "axisMenu":
        return axisMenu(part, () => variedBy(parts));
      case "goals":
        return goals(part);
      case "expectations":
        return EXPECTATIONS;
      case "army":
        return army(part);
      case "unitPrice":
        return unitPrice(part);
    }
  };
  const parts: Part[] = declared.parts.map(partOf);
  const effort = [trials(`${command}-trials`, "Battles for each"), SEED, GIVEN];
  return {
    ...declared,
    parts,
    folded: [...declared.folded.map(partOf), ...effort],
    goals: parts[declared.parts.findIndex(({ widget }) => widget === "goals")],
  };
}

/** There are none until the catalogue has come. */
export const forms = computed(() => catalogue.value?.forms.map(formOf) ?? []);

export const shownForm = computed(
  () => forms.value.find(({ command }) => command === work.value.asked) ?? forms.value[0],
);

export const hasExpectations = (form?: Form) => form?.parts.includes(EXPECTATIONS) ?? false;

/** What the game must have before the form is of use, if it lacks it. */
export function lackOf({ parts, leastParameters }: Form, game: Description) {
  return worthTrying(game).length < leastParameters
    ? "These rules have too few numbers to try. Each param line makes one."
    : parts.map((part) => part.lacks?.(game)).find(Boolean);
}
