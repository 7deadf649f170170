// The estimates of a drawing, each with its place, its words and the setting that it stands for.
// Drawers make marks of them, the arrow keys move among them, and a screen reader is told them.
import type { Drawing, Point, Series, Setting, Squares, StepAxis } from "../engine/document";

/** Which of a histogram's two lists is shown. */
export type Reading = "chances" | "at_least";

export interface Spot extends Point {
  row: number;
  column: number;
  /** "Attacking squads: 3, Defending HMGs: 2: 59.0% ±0.3". */
  words: string;
  set: Setting;
}

export const isSetting = (set: Setting) => Object.keys(set).length > 0;
export const hasValue = ({ value }: Point) => value !== null;
/** One that is still to be played has no text, and is left blank. */
export const isSkipped = ({ value, text }: Point) => value === null && text !== "";

function stepInWords({ heading, steps }: StepAxis, step: number): string {
  const text = steps[step]?.text.replaceAll("\n", " ") ?? "";
  return heading && text ? `${heading}: ${text}` : text;
}

function spotOf(
  point: Point,
  [row, column]: [number, number],
  where: string[],
  sets: (Setting | undefined)[],
): Spot {
  return {
    ...point,
    row,
    column,
    words: [where.filter(Boolean).join(", "), point.text].filter(Boolean).join(": "),
    set: Object.fromEntries(sets.flatMap((set) => Object.entries(set ?? {}))),
  };
}

/** Each step is a row, and each series a column. */
const alongSteps = (axis: StepAxis, all: Partial<Series>[]) =>
  axis.steps.flatMap(({ set }, step) =>
    all.flatMap(({ points, label = "", set: own }, at) => {
      const where = [stepInWords(axis, step), all.length > 1 ? label : ""];
      return points?.[step] ? spotOf(points[step], [step, at], where, [set, own]) : [];
    }),
  );

const EXACT = { low: null, high: null, tone: "plain" } as const;

const inSquares = ({ down, across, values, briefs, texts, set }: Squares) =>
  values.map((value, at) => {
    const [row, column] = [Math.floor(at / across.steps.length), at % across.steps.length];
    const brief = briefs[at] ?? "";
    return spotOf(
      { ...EXACT, value, brief, text: texts[at] ?? brief },
      [row, column],
      [stepInWords(down, row), stepInWords(across, column)],
      [set, down.steps[row]?.set, across.steps[column]?.set],
    );
  });

export function spotsOf(drawing: Drawing, reading: Reading = "chances"): Spot[] {
  switch (drawing.sort) {
    case "bars":
      return alongSteps(drawing.rows, drawing.series);
    case "intervals":
      return alongSteps(drawing.rows, [drawing]);
    case "curves":
      return alongSteps(drawing.steps, drawing.series).map((spot) => ({
        ...spot,
        row: spot.column,
        column: spot.row,
      }));
    case "histogram":
      return drawing.distributions.flatMap((distribution, row) =>
        distribution[reading].map((point, bin) =>
          spotOf(
            point,
            [row, bin],
            [stepInWords(drawing.rows, row), drawing.bins.steps[bin]?.text ?? ""],
            [],
          ),
        ),
      );
    case "heat_map":
    case "card":
      return inSquares(drawing.squares);
    case "map":
      return drawing.shapes
        .filter(({ text }) => text)
        .map((shape, at) => spotOf({ ...EXACT, ...shape }, [at, 0], [], []));
  }
}
