// A sweep as curves, or as a heat map. Both are drawn from the cells that have finished so far.
import * as Plot from "@observablehq/plot";
import type { Metric, SweepAxis, SweepCell } from "../engine/protocol";
import { withLabels } from "../state/labels";
import {
  type Drawing,
  LIGHT,
  percentTick,
  pickable,
  plot,
  SHADES,
  shortened,
  thinned,
  widthOf,
} from "./look";
import { spreadOut } from "./spread";

export type Square = Omit<SweepCell, "index" | "set">;

export interface SweepView<Cell extends Square> {
  cells: Cell[];
  metric: Metric;
  /** The cell that the game stands at, if any. */
  here?: Cell;
  pick?: (cell: Cell) => void;
}

export const cellInWords = ({ where, figure, reason }: Square) =>
  `${where}: ${figure ? `${figure.value} ${figure.margin}` : withLabels(reason)}`;

const meanOf = ({ figure }: Square) => figure?.mean;

/** Small chances get a scale of their own; others are drawn against an even chance. */
const isAboutEven = (metric: Metric, cells: Square[]) =>
  metric.role !== "count" && cells.some((cell) => (meanOf(cell) ?? 0) > 0.2);

/** A scale with a place for each step, and as many labels as there is room for. */
function stepScale(
  { steps, heading }: SweepAxis,
  pixels: number,
  each?: number,
): Plot.ScaleOptions {
  const labels = steps.map(({ text }) => shortened(text, 110));
  return {
    domain: [...steps.keys()],
    ticks: thinned(labels, pixels, each),
    tickFormat: (step: number) => labels[step],
    label: heading,
  };
}

/** The first parameter runs along the foot, and each value of a second has a curve. */
export function curves<Cell extends Square>(
  { cells: all, metric, here, pick }: SweepView<Cell>,
  along: SweepAxis,
  second?: SweepAxis,
): Drawing {
  const onALine = along.steps.every(({ number }) => number !== null);
  const x = ({ steps: [step = 0] }: Square) => (onALine ? along.steps[step]?.number : step);
  const series = ({ steps: [, step = 0] }: Square) => step;
  const nameOf = (cell: Square) => shortened(second?.steps[series(cell)]?.text ?? "", 90);
  const cells = all.filter(({ figure }) => figure).sort((a, b) => (x(a) ?? 0) - (x(b) ?? 0));
  const lasts = [...new Map(cells.map((cell) => [series(cell), cell])).values()];
  const numbers = along.steps.map(({ number }) => number ?? 0);
  const whole = numbers.every(Number.isInteger);

  return (look) => {
    const point = { x, y: meanOf, z: series };
    const colour = second ? series : look.blue;
    const aboutEven = isAboutEven(metric, cells);
    return plot(look, {
      height: 340,
      marginTop: 14,
      marginLeft: 52,
      marginBottom: 46,
      marginRight: 20 + widthOf(lasts.map(nameOf)),
      x: {
        ...(onALine
          ? {
              domain: [Math.min(...numbers), Math.max(...numbers)],
              label: along.heading,
              ticks: Math.min(look.width / 80, numbers.length - 1),
              tickFormat: whole
                ? (tick: number) => (Number.isInteger(tick) ? String(tick) : "")
                : undefined,
              inset: 12,
            }
          : { type: "point", ...stepScale(along, look.width - 80) }),
        labelAnchor: "center",
        labelArrow: false,
      },
      y: {
        grid: true,
        nice: true,
        zero: true,
        domain: aboutEven ? [0, 1] : undefined,
        label: null,
        ticks: 5,
        tickSize: 0,
        tickFormat: metric.role === "count" ? undefined : percentTick,
      },
      color: {
        type: "linear",
        domain: [0, (second?.steps.length ?? 2) - 1],
        range: [look.blue, look.orange],
      },
      marks: [
        aboutEven ? Plot.ruleY([0.5], { stroke: look.quiet, strokeDasharray: "5 4" }) : null,
        Plot.ruleX(cells, {
          x,
          y1: (c: Square) => c.figure?.low,
          y2: (c: Square) => c.figure?.high,
          stroke: colour,
        }),
        onALine ? Plot.line(cells, { ...point, stroke: colour, strokeWidth: 2 }) : null,
        Plot.dot(cells, {
          ...point,
          fill: colour,
          r: cells.length > 100 ? 2 : 5,
          // An unseen rim makes it easier to hit.
          stroke: "transparent",
          strokeWidth: 12,
          title: cellInWords,
          render: pick && pickable(cells, pick),
        }),
        Plot.dot(here ? [here] : [], {
          ...point,
          r: 9,
          stroke: look.ink,
          strokeWidth: 2,
          pointerEvents: "none",
        }),
        Plot.text(lasts, {
          ...point,
          text: nameOf,
          fill: colour,
          dx: 14,
          textAnchor: "start",
          fontSize: 11,
          fontWeight: 600,
          render: spreadOut,
        }),
      ],
    });
  };
}

/** The first parameter runs down the side, as on an odds card. */
export function heatMap<Cell extends Square>(
  { cells, metric, here, pick }: SweepView<Cell>,
  down: SweepAxis,
  across: SweepAxis,
): Drawing {
  const square = { x: (cell: Square) => cell.steps[1], y: (cell: Square) => cell.steps[0] };
  const aboutEven = isAboutEven(metric, cells);
  const ran = cells.filter(({ figure }) => figure);
  const fair = cells.filter((cell) => cell.fair);

  return (look) => {
    const marginLeft = 36 + Math.min(110, widthOf(down.steps.map(({ text }) => text)));
    const room = look.width - marginLeft - 14;
    const rowHeight = Math.min(34, 560 / down.steps.length);
    const depth = rowHeight * down.steps.length;
    const roomForText =
      rowHeight >= 14 && room / across.steps.length >= widthOf(cells.map(({ card }) => card));
    const text = { ...square, pointerEvents: "none" };
    return plot(look, {
      height: depth + 52,
      marginLeft,
      marginRight: 14,
      marginTop: 48,
      marginBottom: 4,
      padding: roomForText ? 0.05 : 0,
      round: false,
      x: { type: "band", axis: "top", tickSize: 0, ...stepScale(across, room) },
      y: { type: "band", tickSize: 0, ...stepScale(down, depth, 16) },
      color: aboutEven
        ? { type: "linear", domain: [0, 0.5, 1], range: [SHADES.low, SHADES.middle, SHADES.high] }
        : { type: "linear", range: [SHADES.middle, SHADES.high] },
      marks: [
        Plot.cell(ran, {
          ...square,
          fill: meanOf,
          title: cellInWords,
          render: pick && pickable(ran, pick),
        }),
        Plot.cell(
          cells.filter(({ figure }) => !figure),
          { ...square, fill: look.track, title: cellInWords },
        ),
        Plot.cell(fair, {
          ...text,
          stroke: LIGHT.ink,
          strokeDasharray: "3 2",
          inset: roomForText ? 3 : 0.5,
        }),
        roomForText ? Plot.text(ran, { ...text, text: "card", fill: LIGHT.ink }) : null,
        Plot.cell(here ? [here] : [], {
          ...text,
          stroke: LIGHT.ink,
          strokeWidth: 3.5,
          inset: roomForText ? 1.5 : 0,
        }),
      ],
    });
  };
}
