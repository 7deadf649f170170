import * as Plot from "@observablehq/plot";
import type { Bar, MetricOdds } from "../engine/protocol";
import { type Drawing, percentTick, plot, thinned, widthOf } from "./look";

export type Reading = "chance" | "atLeast";

/** A column for each value of a count. */
export function distribution({ bars, heading }: MetricOdds, reading: Reading): Drawing {
  return (look) => {
    const labels = bars.map(({ low }) => String(low));
    const room = look.width - 60;
    const column = { x: (_: Bar, step: number) => step, y: (bar: Bar) => bar[reading].mean };
    const text = (bar: Bar) => bar.short[reading];
    const roomForText = (widthOf(bars.map(text)) + 6) * bars.length < room;
    return plot(look, {
      height: 250,
      marginLeft: 48,
      marginRight: 12,
      marginBottom: 46,
      x: {
        type: "band",
        domain: [...bars.keys()],
        // A few columns are not made as wide as the page.
        paddingOuter: Math.max(0.1, (6 - bars.length) / 2),
        ticks: thinned(labels, room),
        tickFormat: (step: number) => labels[step],
        tickSize: 0,
        label: reading === "atLeast" ? `${heading}: this or more` : heading,
      },
      y: { grid: true, ticks: 4, tickSize: 0, tickFormat: percentTick, label: null },
      marks: [
        Plot.barY(bars, {
          ...column,
          fill: look.blue,
          title: (bar: Bar) => `${bar.label}: ${bar[reading].value} ${bar[reading].margin}`,
        }),
        roomForText ? Plot.text(bars, { ...column, text, dy: -9, fontSize: 12 }) : null,
        Plot.ruleY([0]),
      ],
    });
  };
}
