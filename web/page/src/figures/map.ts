import * as Plot from "@observablehq/plot";
import type { MapOfShapes, Shading, Shape, Tone } from "../engine/document";
import type { Ramp } from "./heat";
import { CENTRED, colourOf, DASHES, element, LIGHT, type Look, plot, SHADES } from "./look";

const TALLEST = 420;
const SMALLEST_TEXT = 7;

export const shadesOf = ({ high, tone }: Shading): Ramp => ({
  domain: [0, high],
  range: [SHADES.middle, tone === "bad" ? SHADES.low : SHADES.high],
});

/** The attributes of a shape of this tone, on a map or in a key. */
export function paintOf(look: Look, tone: Tone, isLine: boolean): object {
  const colour = colourOf(look, tone);
  const stroke = { fill: "none", stroke: colour, "stroke-width": tone === "route" ? 3 : 1.5 };
  if (tone === "dashed" || tone === "guide") return { ...stroke, "stroke-dasharray": DASHES };
  if (!isLine && tone === "band") return { fill: colour, stroke: look.quiet };
  if (!isLine && tone === "other") return { fill: look.paleBlue, stroke: look.quiet };
  if (tone === "faint")
    return { ...stroke, fill: isLine ? "none" : look.track, "stroke-opacity": 0.5 };
  return isLine || tone === "strong" ? stroke : { fill: colour };
}

export const isLine = ({ form }: Pick<Shape, "form">) => form !== "circle" && form !== "rectangle";

/** A shape's outline as a path, in pixels, with y running down. */
export function pathOf({
  form,
  x,
  y,
  width: w,
  depth: d,
  bow,
}: Omit<Shape, "tone" | "value" | "shading" | "brief" | "text">) {
  if (form === "circle")
    return `M${x - w / 2} ${y}a${w / 2} ${w / 2} 0 0 0 ${w} 0a${w / 2} ${w / 2} 0 0 0 ${-w} 0z`;
  if (form === "rectangle") return `M${x - w / 2} ${y - d / 2}h${w}v${d}h${-w}z`;
  if (form === "cross") return `M${x - w / 2} ${y}h${w}M${x} ${y - w / 2}v${w}`;
  // A quadratic curve's control point is twice as far from the chord as its middle is.
  const aside = (2 * bow) / Math.hypot(w, d);
  const [u, v] = [w / 2 - aside * d, -d / 2 - aside * w];
  const curve = `M${x} ${y}q${u} ${v} ${w} ${-d}`;
  const back = Math.atan2(v + d, u - w);
  const barb = (turn: number) =>
    `M${x + w} ${y - d}l${9 * Math.cos(back + turn)} ${9 * Math.sin(back + turn)}`;
  return form === "arrow" ? curve + barb(0.5) + barb(-0.5) : curve;
}

function lettering({ brief, x, y, width, depth, form }: Shape, fill: string) {
  const lines = brief.split("\n");
  const longest = Math.max(...lines.map(({ length }) => length));
  const tall = form === "circle" ? width : depth;
  const size = Math.min(13, width / (0.65 * longest), tall / (1.2 * lines.length));
  if (!brief || size < SMALLEST_TEXT) return [];
  const style = { x, fill, "font-size": size, "pointer-events": "none" };
  return lines.map((line, at) =>
    element(
      "text",
      { ...style, y: y + size * (0.35 + 1.15 * (at - (lines.length - 1) / 2)) },
      line,
    ),
  );
}

/** Shapes to scale, each over those before it. */
export function map({ x: whole, y, shapes, shadings }: MapOfShapes, look: Look) {
  // A map with no scale to show gives the room at its sides to its shapes.
  const sides = shapes.flatMap((shape) =>
    isLine(shape) ? [] : [shape.x - shape.width, shape.x + shape.width],
  );
  const x = whole.hidden ? { ...whole, low: Math.min(...sides), high: Math.max(...sides) } : whole;
  const [left, foot] = x.hidden ? [4, 4] : [44, 46];
  const [wide = 1, deep = 1] = [x, y].map(({ low, high }) => (high ?? 1) - (low ?? 0));
  const room = look.width - left - 4;
  const unit = Math.min(room / wide, TALLEST / deep);
  const depth = Math.max(deep * unit, 120);
  const scaleOf = ({ low, high, heading, hidden }: typeof x, pixels: number) => ({
    ...CENTRED,
    ...(hidden && { axis: null }),
    domain: [-1, 1].map((way) => ((low ?? 0) + (high ?? 1) + (way * pixels) / unit) / 2),
    ticks: pixels / 70,
    label: heading,
  });
  const ramps = shadings.map((shading) =>
    Plot.scale({ color: { type: "linear", clamp: true, ...shadesOf(shading) } }),
  );
  const drawShapes: Plot.RenderFunction = (_, scales) => {
    const drawn = shapes.flatMap((own) => {
      const shape = {
        ...own,
        x: Number(scales.x?.(own.x)),
        y: Number(scales.y?.(own.y)),
        width: own.width * unit,
        depth: own.depth * unit,
        bow: own.bow * unit,
      };
      const { value, tone, text } = shape;
      const paint =
        value === null
          ? paintOf(look, tone, isLine(shape))
          : { fill: String(ramps[shape.shading]?.apply(value)), stroke: look.quiet };
      const title = text ? [element("title", {}, text)] : [];
      return [
        element("path", { d: pathOf(shape), ...paint }, ...title),
        ...lettering(shape, value === null ? look.ink : LIGHT.ink),
      ];
    });
    return element("g", {}, ...drawn);
  };
  return plot(look, {
    height: depth + foot + 4,
    margin: 4,
    marginLeft: left,
    marginBottom: foot,
    x: scaleOf(x, room),
    y: scaleOf(y, depth),
    marks: [x.hidden ? null : Plot.frame({ stroke: look.track }), drawShapes],
  });
}
