import * as Plot from "@observablehq/plot";
import type { Intervals, Range } from "../engine/document";
import { colourOf, type Look, symbolOf } from "./look";
import { BELOW_WORDS, inRows } from "./rows";
import { type Spot, spotsOf } from "./spots";

/** How far a band with no end goes on past all else, as a share of the rest of the scale. */
const OPEN_END = 0.1;
const INSET = 24;

export function intervals(drawing: Intervals, look: Look) {
  const { axis, guide, scales } = drawing;
  const placed = (value: number | null, row: number) => {
    const { low, high } = scales[row] ?? { low: 0, high: 1 };
    return value === null ? null : (value - low) / (high - low);
  };
  const placedEnds = ({ low, high }: Range, row: number) => ({
    low: placed(low, row),
    high: placed(high, row),
  });
  const bands = drawing.bands.map(placedEnds);
  const spots = spotsOf(drawing).map((spot, row) => ({
    ...spot,
    ...placedEnds(spot, row),
    value: placed(spot.value, row),
  }));
  const seen = [...spots, ...bands]
    .flatMap(({ low, high }) => [low, high])
    .concat(guide, ...spots.map(({ value }) => value))
    .filter((end) => end !== null);
  const [from, to] = [axis.low ?? Math.min(...seen), axis.high ?? Math.max(...seen)];
  const spare = OPEN_END * (to - from || Math.abs(to) || 1);
  const left = bands.some(({ low }) => low === null) ? from - spare : from;
  const right = bands.some(({ high }) => high === null) ? to + spare : to;

  const line = { y: (_: unknown, row: number) => row, dy: BELOW_WORDS };
  // A band of no width is still seen, as a line.
  const upright = { ...line, insetLeft: -1, insetRight: -1, strokeWidth: 16 };
  const paint = ({ tone }: Spot) => colourOf(look, tone);
  const x = {
    domain: [left, right],
    insetLeft: left < from ? 0 : INSET,
    insetRight: right > to ? 0 : INSET,
    clamp: true,
  };
  return inRows({ ...drawing, spots }, look, x, [
    Plot.ruleY(spots, { ...line, stroke: look.track, strokeWidth: 2 }),
    Plot.ruleY(bands, {
      ...upright,
      x1: ({ low }: Range) => low ?? left,
      x2: ({ high }: Range) => high ?? right,
      stroke: ({ low, high }: Range) => (low !== null && low === high ? look.quiet : look.band),
    }),
    guide === null
      ? null
      : Plot.ruleY(spots, { ...upright, x1: guide, x2: guide, stroke: look.ink }),
    Plot.ruleY(spots, { ...line, x1: "low", x2: "high", stroke: paint, strokeWidth: 3 }),
    Plot.dot(spots, {
      ...line,
      x: "value",
      fill: paint,
      r: 5.5,
      symbol: ({ tone }: Spot) => symbolOf(tone),
    }),
  ]);
}
