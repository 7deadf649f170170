import * as Plot from "@observablehq/plot";
import type { Histogram } from "../engine/document";
import { CENTRED, type Look, percentTick, plot, shortened, thinned, widthOf } from "./look";
import { type Spot, spotsOf } from "./spots";

/** A few columns are not made as wide as the page. */
const FEWEST_PLACES = 6;
const ROW = 46;

/** A column for each bin. Several distributions have a row each. */
export function histogram(drawing: Histogram, look: Look) {
  const { bins, bin_width, rows, distributions } = drawing;
  const spots = spotsOf(drawing, look.reading);
  const alone = rows.steps.length === 0;
  const names = rows.steps.map(({ text }) => shortened(text, 110));
  const marginLeft = alone ? 48 : 36 + widthOf(names);
  const room = look.width - marginLeft - 12;
  const labels = bins.steps.map(({ number, text }) => String(number ?? text));
  const spare = Math.max(0.55, (FEWEST_PLACES + 1 - labels.length) / 2);
  const roomForText = (widthOf(spots.map(({ brief }) => brief)) + 6) * labels.length < room;
  // The bins are evenly spaced, at 0, 1, 2 and so on.
  const first = bins.steps[0]?.number ?? 0;
  const stride = (bins.steps[1]?.number ?? first + bin_width) - first;
  const firstMiddle = first + (bin_width - 1) / 2;
  const means = distributions.flatMap(({ mean }, row) =>
    mean === null || alone ? [] : { row, x: (mean - firstMiddle) / stride },
  );
  const skipped = distributions.flatMap(({ chances }, row) => (chances.length > 0 ? [] : { row }));
  const fy = alone ? undefined : "row";
  return plot(look, {
    height: alone ? 250 : 66 + ROW * names.length,
    marginLeft,
    marginRight: 12,
    marginBottom: 46,
    x: {
      ...CENTRED,
      domain: [-spare, labels.length - 1 + spare],
      ticks: thinned(labels, room),
      tickFormat: (bin: number) => labels[bin],
      tickSize: 0,
      label: look.reading === "at_least" ? `${bins.heading}: this or more` : bins.heading,
    },
    y: alone
      ? { grid: true, ticks: 4, tickSize: 0, tickFormat: percentTick, label: null }
      : { axis: null },
    ...(!alone && {
      fy: {
        domain: [...names.keys()],
        tickFormat: (row: number) => names[row],
        label: rows.heading,
      },
    }),
    marks: [
      Plot.rectY(spots, {
        fy,
        x1: ({ column }: Spot) => column - 0.45,
        x2: ({ column }: Spot) => column + 0.45,
        y1: 0,
        y2: "value",
        fill: look.blue,
        title: "words",
      }),
      Plot.ruleX(means, { fy, x: "x", stroke: look.ink, strokeWidth: 2 }),
      alone && roomForText
        ? Plot.text(spots, {
            x: "column",
            y: "value",
            text: "brief",
            dy: -9,
            fontSize: 12,
            fill: look.ink,
            stroke: look.paper,
          })
        : null,
      Plot.text(skipped, { fy, text: () => "no figure", frameAnchor: "middle", fill: look.quiet }),
      Plot.ruleY([0]),
    ],
  });
}
