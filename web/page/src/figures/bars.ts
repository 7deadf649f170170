import * as Plot from "@observablehq/plot";
import type { Bars } from "../engine/document";
import { colourOf, LIGHT, type Look, partColour, widthOf } from "./look";
import { BELOW_WORDS, inRows } from "./rows";
import { hasValue, type Spot, spotsOf } from "./spots";

const THICK = 11;
const STACK = 18;

export function bars(drawing: Bars, look: Look) {
  const { rows, axis, series, stacked } = drawing;
  const spots = spotsOf(drawing);
  const beside = ({ row }: Spot) => spots.filter((spot) => spot.row === row);
  const startOf = (spot: Spot) =>
    stacked
      ? beside(spot)
          .slice(0, spot.column)
          .reduce((sum, { value }) => sum + (value ?? 0), 0)
      : 0;
  const endOf = (spot: Spot) => startOf(spot) + (spot.value ?? 0);
  const ends = spots.flatMap((spot) => [endOf(spot), spot.high ?? 0]);
  const from = axis.low ?? Math.min(0, ...ends);
  // With no ticks, a share is read against the whole of its track.
  const to = axis.percent ? 1 : (axis.high ?? Math.max(...ends));
  const pixels = (length: number) => (look.width * length) / (to - from);

  const lane = (column: number) => {
    const own = spots.filter((spot) => spot.column === column && hasValue(spot));
    const place = { y: "row", dy: BELOW_WORDS + (stacked ? 3 : (THICK + 2) * column) };
    const bar = { ...place, strokeWidth: stacked ? STACK : THICK, title: "words" };
    const paint = ({ tone }: Spot) => (stacked ? partColour(column) : colourOf(look, tone));
    const fits = ({ value, brief }: Spot) => pixels(value ?? 0) > widthOf([brief]) + 4;
    const isUnsure = ({ low, high }: Spot) => pixels((high ?? 0) - (low ?? 0)) > 4;
    return [
      stacked ? null : Plot.ruleY(own, { ...bar, x1: from, x2: to, stroke: look.track }),
      Plot.ruleY(own, { ...bar, x1: startOf, x2: endOf, stroke: paint }),
      stacked
        ? Plot.text(own.filter(fits), {
            ...place,
            x: (spot: Spot) => (startOf(spot) + endOf(spot)) / 2,
            text: "brief",
            fill: LIGHT.ink,
            fontSize: 12,
          })
        : Plot.ruleY(own.filter(isUnsure), { ...place, x1: "low", x2: "high", strokeWidth: 1.5 }),
    ];
  };
  const textOf = (spot: Spot) =>
    stacked && hasValue(spot)
      ? ""
      : beside(spot)
          .map(({ text }) => text)
          .filter(Boolean)
          .join(", ");
  return inRows(
    {
      rows,
      axis,
      // Each bar has its figure beside it, or in it.
      ticks: false,
      spots: spots
        .filter(({ column }) => column === 0)
        .map((spot) => ({ ...spot, text: textOf(spot) })),
      deeper: stacked ? 4 : (THICK + 2) * (series.length - 1),
    },
    look,
    { domain: [from, to], clamp: true },
    series.map((_, column) => lane(column)),
  );
}
