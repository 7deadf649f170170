import * as Plot from "@observablehq/plot";
import type { Curves } from "../engine/document";
import { spreadOut } from "./labels";
import {
  CENTRED,
  DASHES,
  isHere,
  type Look,
  pickable,
  plot,
  shortened,
  stepScale,
  tickOf,
  widthOf,
} from "./look";
import { hasValue, isSkipped, type Spot, spotsOf } from "./spots";

/** Steps along the foot, and a curve for each series with its label at its end. */
export function curves(drawing: Curves, look: Look) {
  const { steps: along, axis, series, guide } = drawing;
  const numbers = along.steps.flatMap(({ number }) => number ?? []);
  const onALine = numbers.length > 0;
  const spots = spotsOf(drawing);
  const ran = spots.filter(hasValue);
  const several = series.length > 1;
  const lasts = several ? [...new Map(ran.map((spot) => [spot.row, spot])).values()] : [];
  const nameOf = ({ row }: Spot) =>
    shortened(series[row]?.label ?? "", Math.max(90, look.width / 5));
  const x = ({ column }: Spot) => numbers[column] ?? column;
  const point = { x, y: "value", z: "row" };
  const colour = several ? "row" : look.blue;
  const wholeTick = (tick: number) => (Number.isInteger(tick) ? String(tick) : "");
  const words = along.steps.map(({ text }) => text);
  // Words that would touch take turns on two lines.
  const staggered = !onALine && (widthOf(words) + 8) * words.length > look.width - 80;
  const steps = along.steps.map((step, at) => ({
    ...step,
    text: staggered && at % 2 ? `\u00a0\n${step.text}` : step.text,
  }));
  return plot(look, {
    height: look.small ? 190 : 340,
    marginTop: look.small ? 14 : 32,
    marginLeft: 52,
    marginBottom: staggered ? 60 : 46,
    marginRight: 20 + widthOf(lasts.map(nameOf)),
    x: {
      ...CENTRED,
      ...(onALine
        ? {
            domain: [Math.min(...numbers), Math.max(...numbers)],
            label: along.heading,
            ticks: Math.min(look.width / 80, numbers.length - 1),
            tickFormat: numbers.every(Number.isInteger) ? wholeTick : undefined,
            inset: 12,
          }
        : {
            type: "point",
            ...stepScale({ ...along, steps }, (look.width - 80) * (staggered ? 2 : 1)),
          }),
    },
    y: {
      grid: true,
      nice: axis.high === null,
      label: look.small ? null : axis.heading,
      labelArrow: false,
      labelAnchor: "top",
      ticks: look.small ? 3 : 5,
      tickSize: 0,
      tickFormat: tickOf(axis),
    },
    color: { type: "linear", domain: [0, series.length - 1], range: [look.blue, look.orange] },
    marks: [
      // These are unseen, and stretch the scale to the axis's limits.
      Plot.ruleY([axis.low, axis.high], { stroke: "none" }),
      Plot.ruleY([guide], { stroke: look.quiet, strokeDasharray: DASHES }),
      Plot.dot(several ? [] : spots.filter(isSkipped), {
        x,
        frameAnchor: "bottom",
        symbol: "cross",
        r: 4,
        fill: look.quiet,
        title: "words",
      }),
      Plot.ruleX(ran, { x, y1: "low", y2: "high", stroke: colour }),
      onALine ? Plot.line(spots, { ...point, stroke: colour, strokeWidth: 2 }) : null,
      Plot.dot(ran, {
        ...point,
        fill: colour,
        r: ran.length > 100 ? 2 : look.small ? 3.5 : 5,
        // An unseen rim makes it easier to hit.
        stroke: "transparent",
        strokeWidth: 12,
        title: "words",
        render: pickable(ran, look),
      }),
      Plot.dot(
        ran.filter((spot) => isHere(look, spot)),
        { ...point, r: 9, stroke: look.ink, strokeWidth: 2, pointerEvents: "none" },
      ),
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
}
