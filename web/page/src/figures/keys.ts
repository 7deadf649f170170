// What explains a chart's marks: a sample of each tone or series, and each scale of colour.
import * as Plot from "@observablehq/plot";
import type { Chart, Drawing, Tone } from "../engine/document";
import { DIVIDER, type Ramp, rampOf } from "./heat";
import {
  colourOf,
  element,
  LIGHT,
  type Look,
  partColour,
  percentTick,
  plot,
  SHADES,
  shortened,
  symbolOf,
  widthOf,
} from "./look";
import { isLine, paintOf, pathOf, shadesOf } from "./map";

const SAMPLE = { x: 9, y: 10, width: 13, depth: 13, bow: 0 };
const SQUARE = pathOf({ ...SAMPLE, form: "rectangle" });
const LINE = { ...SAMPLE, x: 0, width: 18, depth: 0 };
const SYMBOLS = {
  circle: pathOf({ ...SAMPLE, form: "circle", width: 11 }),
  diamond: "M9 2l5 8l-5 8l-5 -8z",
  cross: "M7 4h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
};
const UPRIGHT = "M8 2h2v16h-2z";
const FAIR = { stroke: LIGHT.ink, "stroke-width": 2.5, "stroke-dasharray": "3 2" };
const VERDICTS: Tone[] = ["good", "unsure", "bad"];

const isInRows = (drawing?: Drawing) => drawing !== undefined && "rows" in drawing;

/** A mark of this tone, as the drawing makes it. */
function sampleOf(drawing: Drawing | undefined, tone: Tone, look: Look): object {
  const fill = colourOf(look, tone);
  const shape = drawing?.sort === "map" && drawing.shapes.find((shape) => shape.tone === tone);
  if (shape) {
    const { form } = shape;
    const d = pathOf({ ...(form === "line" || form === "arrow" ? LINE : SAMPLE), form });
    return { d, ...paintOf(look, tone, isLine(shape)) };
  }
  const line = pathOf({ ...LINE, form: "line" });
  switch (tone) {
    case "guide":
      return isInRows(drawing)
        ? { d: UPRIGHT, fill: look.ink }
        : { d: line, ...paintOf(look, tone, true) };
    case "strong":
      return { d: line, ...DIVIDER };
    case "dashed":
      return { d: SQUARE, fill: SHADES.middle, ...FAIR };
    case "band":
      return { d: SQUARE, fill };
    case "skipped":
      return drawing?.sort === "curves"
        ? { d: SYMBOLS.cross, fill: look.quiet }
        : { d: SQUARE, fill };
    default:
      return {
        d: drawing?.sort === "bars" && !VERDICTS.includes(tone) ? SQUARE : SYMBOLS[symbolOf(tone)],
        fill,
      };
  }
}

function key(sample: object, whole: string, look: Look) {
  const label = shortened(whole, 1.15 * look.width - 24);
  return element(
    "svg",
    { width: 30 + 0.87 * widthOf([label]), height: 20, overflow: "visible" },
    element("path", sample),
    element("text", { x: 23, y: 14, "font-size": 12, fill: look.ink }, label),
  );
}

function ramp(scale: Ramp, heading: string, percent: boolean, look: Look) {
  const STRIPS = 40;
  const [low = 0, high = 1] = [scale.domain[0], scale.domain.at(-1)];
  const at = (strip: number) => low + ((high - low) * strip) / STRIPS;
  const strips = Array.from({ length: STRIPS }, (_, strip) => [at(strip), at(strip + 1.2)]);
  const width = Math.min(look.width, Math.max(200, 0.9 * widthOf([heading])));
  return plot(look, {
    width,
    height: 50,
    marginTop: 20,
    marginLeft: 12,
    marginRight: 24,
    marginBottom: 20,
    x: {
      domain: [low, high],
      clamp: true,
      ticks: 2,
      tickSize: 2,
      tickFormat: percent ? percentTick : undefined,
      label: null,
    },
    color: { type: "linear", ...scale },
    marks: [
      Plot.rect(strips, { x1: "0", x2: "1", fill: "0" }),
      Plot.text([shortened(heading, 1.15 * width)], {
        frameAnchor: "top-left",
        dx: -12,
        dy: -16,
        fontSize: 12,
      }),
    ],
  });
}

function scalesOf(drawing: Drawing | undefined, look: Look) {
  if (drawing?.sort === "map")
    return drawing.shadings.map((shading) => ramp(shadesOf(shading), shading.heading, true, look));
  if (drawing?.sort !== "heat_map") return [];
  const scale = rampOf(drawing);
  return scale.domain.every(Number.isFinite)
    ? [ramp(scale, drawing.axis.heading, drawing.axis.percent, look)]
    : [];
}

/** Each is an `svg` with a width and a height. Panels share them, so the first speaks for all. */
export function keysOf({ keys, panels }: Chart, look: Look): Element[] {
  const drawing = panels[0]?.drawing;
  const series = drawing?.sort === "bars" && drawing.series.length > 1 ? drawing.series : [];
  const stacked = drawing?.sort === "bars" && drawing.stacked;
  return [
    ...scalesOf(drawing, look),
    ...series
      .filter(({ label }) => !keys.some((key) => key.label === label))
      .map(({ label, points }, at) => {
        const fill = stacked ? partColour(at) : colourOf(look, points[0]?.tone ?? "plain");
        return key({ d: SQUARE, fill }, label, look);
      }),
    // A row that was skipped says so itself.
    ...keys
      .filter(({ tone }) => tone !== "skipped" || !isInRows(drawing))
      .map(({ tone, label }) => key(sampleOf(drawing, tone, look), label, look)),
  ];
}
