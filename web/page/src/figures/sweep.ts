// A sweep as curves, or as a heat map. Both are drawn from the cells that have finished so far.
import * as Plot from "@observablehq/plot";
import type { Sweep, SweepAxis, SweepCell } from "../engine/protocol";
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

export interface SweepView {
  sweep: Sweep;
  /** The cell that the game stands at, if any. */
  here?: SweepCell;
  pick: (cell: SweepCell) => void;
}

export const cellInWords = ({ where, figure, reason }: SweepCell) =>
  `${where}: ${figure ? `${figure.value} ${figure.margin}` : reason}`;

const isChance = ({ metric }: Sweep) => metric.role !== "count";
const meanOf = ({ figure }: SweepCell) => figure?.mean;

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
export function curves(
  { sweep, here, pick }: SweepView,
  along: SweepAxis,
  second?: SweepAxis,
): Drawing {
  const onALine = along.steps.every(({ number }) => number !== null);
  const x = ({ steps: [step = 0] }: SweepCell) => (onALine ? along.steps[step]?.number : step);
  const series = ({ steps: [, step = 0] }: SweepCell) => step;
  const nameOf = (cell: SweepCell) => shortened(second?.steps[series(cell)]?.text ?? "", 90);
  const cells = sweep.cells
    .filter(({ figure }) => figure)
    .sort((a, b) => (x(a) ?? 0) - (x(b) ?? 0));
  const lasts = [...new Map(cells.map((cell) => [series(cell), cell])).values()];
  const numbers = along.steps.map(({ number }) => number ?? 0);
  const whole = numbers.every(Number.isInteger);

  return (look) => {
    const point = { x, y: meanOf, z: series };
    const colour = second ? series : look.blue;
    const crossesEven = isChance(sweep) && cells.some((cell) => (meanOf(cell) ?? 0) > 0.2);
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
        domain: crossesEven ? [0, 1] : undefined,
        label: null,
        ticks: 5,
        tickSize: 0,
        tickFormat: isChance(sweep) ? percentTick : undefined,
      },
      color: {
        type: "linear",
        domain: [0, (second?.steps.length ?? 2) - 1],
        range: [look.blue, look.orange],
      },
      marks: [
        crossesEven ? Plot.ruleY([0.5], { stroke: look.quiet, strokeDasharray: "5 4" }) : null,
        Plot.ruleX(cells, {
          x,
          y1: (c: SweepCell) => c.figure?.low,
          y2: (c: SweepCell) => c.figure?.high,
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
          render: pickable(cells, pick),
        }),
        Plot.dot(here ? [here] : [], {
          ...point,
          r: 9,
          stroke: look.ink,
          strokeWidth: 2,
          pointerEvents: "none",
        }),
        Plot.text(lasts, { ...point, text: nameOf, dx: 14, textAnchor: "start", fontSize: 11 }),
      ],
    });
  };
}

/** The first parameter runs down the side, as on an odds card. */
export function heatMap(
  { sweep, here, pick }: SweepView,
  down: SweepAxis,
  across: SweepAxis,
): Drawing {
  const { cells } = sweep;
  const square = { x: (cell: SweepCell) => cell.steps[1], y: (cell: SweepCell) => cell.steps[0] };
  const aboutEven = isChance(sweep) && cells.some((cell) => (meanOf(cell) ?? 0) > 0.2);
  const ran = cells.filter(({ figure }) => figure);
  const fair = cells.filter((cell) => cell.fair);

  return (look) => {
    const marginLeft = 36 + Math.min(110, widthOf(down.steps.map(({ text }) => text)));
    const room = look.width - marginLeft - 4;
    const rowHeight = Math.min(34, 560 / down.steps.length);
    const depth = rowHeight * down.steps.length;
    const roomForText =
      rowHeight >= 14 && room / across.steps.length >= widthOf(cells.map(({ card }) => card));
    const text = { ...square, pointerEvents: "none" };
    return plot(look, {
      height: depth + 52,
      marginLeft,
      marginRight: 4,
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
          render: pickable(ran, pick),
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
