import * as Plot from "@observablehq/plot";
import type { HeatMap } from "../engine/document";
import {
  element,
  isHere,
  LIGHT,
  type Look,
  pickable,
  plot,
  SHADES,
  stepScale,
  widthOf,
} from "./look";
import { hasValue, isSkipped, spotsOf } from "./spots";

/** Values in rising order, and the colour of each. */
export interface Ramp {
  domain: number[];
  range: string[];
}

export function rampOf({ squares, axis, middle }: HeatMap): Ramp {
  const values = squares.values.filter((value) => value !== null);
  const [low, high] = [axis.low ?? Math.min(...values), axis.high ?? Math.max(...values)];
  return middle === null
    ? { domain: [low, high], range: [SHADES.middle, SHADES.high] }
    : { domain: [low, middle, high], range: [SHADES.low, SHADES.middle, SHADES.high] };
}

/** It is seen against every shade, and against the paper in the dark. */
export const DIVIDER = { stroke: "#d0307a", "stroke-width": 3 };

/** A mark along the edges between the squares below the middle and the rest. */
function divide({ squares: { values, across }, middle }: HeatMap): Plot.RenderFunction {
  const columns = across.steps.length;
  const isBelow = values.map((value) => (value === null ? undefined : value < (middle ?? 0)));
  return (_, scales) => {
    const [x, y] = [scales.scales.x, scales.scales.y];
    const [wide = 0, tall = 0] = [x?.step, y?.step];
    const edges = isBelow.flatMap((own, at) => {
      const [row, column] = [Math.floor(at / columns), at % columns];
      const right = Number(x?.apply(column)) + (wide + (x?.bandwidth ?? 0)) / 2;
      const foot = Number(y?.apply(row)) + (tall + (y?.bandwidth ?? 0)) / 2;
      const differs = (other: number) => own !== undefined && isBelow[other] === !own;
      return [
        column + 1 < columns && differs(at + 1) ? `M${right} ${foot}v${-tall}` : "",
        differs(at + columns) ? `M${right} ${foot}h${-wide}` : "",
      ];
    });
    return element("path", { d: edges.join(""), ...DIVIDER, "pointer-events": "none" });
  };
}

export function heatMap(drawing: HeatMap, look: Look) {
  const { down, across, briefs, fair } = drawing.squares;
  const spots = spotsOf(drawing);
  const ran = spots.filter(hasValue);
  const marginLeft = 36 + Math.min(110, widthOf(down.steps.map(({ text }) => text)));
  const room = look.width - marginLeft - 14;
  const rowHeight = Math.min(34, 560 / down.steps.length);
  const depth = rowHeight * down.steps.length;
  const roomForText = rowHeight >= 14 && room / across.steps.length >= widthOf(briefs);
  const square = { x: "column", y: "row" };
  const over = { ...square, pointerEvents: "none" };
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
    color: { type: "linear", clamp: true, ...rampOf(drawing) },
    marks: [
      Plot.cell(ran, { ...square, fill: "value", title: "words", render: pickable(ran, look) }),
      Plot.cell(spots.filter(isSkipped), { ...square, fill: look.quiet, title: "words" }),
      Plot.cell(
        fair.flatMap((at) => spots[at] ?? []),
        { ...over, stroke: LIGHT.ink, strokeDasharray: "3 2", inset: roomForText ? 3 : 0.5 },
      ),
      drawing.divided ? divide(drawing) : null,
      roomForText
        ? Plot.text(spots.filter(isSkipped), { ...over, text: () => "–", fill: look.paper })
        : null,
      roomForText ? Plot.text(ran, { ...over, text: "brief", fill: LIGHT.ink }) : null,
      Plot.cell(
        spots.filter((spot) => isHere(look, spot)),
        { ...over, stroke: LIGHT.ink, strokeWidth: 3.5, inset: roomForText ? 1.5 : 0 },
      ),
    ],
  });
}
