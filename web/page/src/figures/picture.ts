// A chart as one picture, for the page or for a file: its panels, then its keys and its footnote.
import type { Card, Chart, Drawing } from "../engine/document";
import { bars } from "./bars";
import { curves } from "./curves";
import { heatMap } from "./heat";
import { histogram } from "./histogram";
import { intervals } from "./intervals";
import { keysOf } from "./keys";
import { element, FONT_SIZE, LETTER, LIGHT, type Look } from "./look";
import { map } from "./map";
import type { Reading } from "./spots";

const FILE_WIDTH = 720;
const MARGIN = 20;
const GAP = 24;
const NARROWEST_PANEL = 250;

function draw(drawing: Exclude<Drawing, Card>, look: Look): Element {
  switch (drawing.sort) {
    case "bars":
      return bars(drawing, look);
    case "intervals":
      return intervals(drawing, look);
    case "curves":
      return curves(drawing, look);
    case "histogram":
      return histogram(drawing, look);
    case "heat_map":
      return heatMap(drawing, look);
    case "map":
      return map(drawing, look);
  }
}

const sizeOf = (block: Element, side: "width" | "height") => Number(block.getAttribute(side));

/** Sets blocks out like words, from the left and in lines, so far apart across and down. */
function flowed(blocks: Element[], width: number, [across, down]: [number, number]) {
  let [x, y, height] = [0, 0, 0];
  const placed = blocks.map((block) => {
    if (x > 0 && x + sizeOf(block, "width") > width) [x, y] = [0, height + down];
    const transform = `translate(${x} ${y})`;
    x += sizeOf(block, "width") + across;
    height = Math.max(height, y + sizeOf(block, "height"));
    return element("g", { transform }, block);
  });
  return element("svg", { width, height, overflow: "visible" }, ...placed);
}

/** A block for each line, broken between words unless a word is too long for one. */
function wrapped(text: string, width: number, style: object, size = FONT_SIZE) {
  const most = Math.floor((width * FONT_SIZE) / (LETTER * size));
  const lines = text.match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{${most}}`, "gu")) ?? [];
  return lines.map((line) =>
    element(
      "svg",
      { width, height: size + 5, overflow: "visible" },
      element("text", { y: size, "font-size": size, ...style }, line),
    ),
  );
}

/** Any headings go above it, the first in bold. */
export function pictureOf(chart: Chart, look: Look, headings: string[] = []) {
  const { width, ink, quiet } = look;
  const fitting = Math.floor((width + GAP) / (NARROWEST_PANEL + GAP));
  const across = Math.max(1, Math.min(chart.across, chart.panels.length, fitting));
  const own = {
    ...look,
    width: Math.floor((width + GAP) / across) - GAP,
    small: chart.panels.length > 1,
  };
  const panels = chart.panels.flatMap(({ title, drawing }) => {
    if (drawing.sort === "card") return [];
    const heading = wrapped(title, own.width, { fill: quiet, "font-weight": 700 });
    // Panels side by side begin level, though only some have titles.
    if (across > 1 && !title && chart.panels.some((other) => other.title))
      heading.push(element("svg", { width: own.width, height: FONT_SIZE + 5 }));
    return flowed([...heading, draw(drawing, own)], own.width, [0, 0]);
  });
  return flowed(
    [
      ...headings.flatMap((text, at) =>
        wrapped(text, width, { fill: ink, "font-weight": at === 0 ? 700 : 400 }),
      ),
      flowed(panels, width, [GAP, 12]),
      flowed(keysOf(chart, look), width, [8, 3]),
      ...wrapped(chart.footnote, width, { fill: quiet }, 11),
    ],
    width,
    [0, 4],
  );
}

/** A file: on white and under its headings, whatever the page's colours and width. */
export function svgOf(chart: Chart, reading: Reading, headings: string[]): string {
  const picture = pictureOf(chart, { ...LIGHT, width: FILE_WIDTH, reading }, headings);
  const size = { width: FILE_WIDTH + 2 * MARGIN, height: sizeOf(picture, "height") + 2 * MARGIN };
  const svg = element(
    "svg",
    { ...size, "font-family": "system-ui, sans-serif" },
    element("rect", { ...size, fill: LIGHT.paper }),
    element("g", { transform: `translate(${MARGIN} ${MARGIN})` }, picture),
  );
  // XML has no way to write most control characters.
  return new XMLSerializer().serializeToString(svg).replace(/[^\P{Cc}\t\n]/gu, " ");
}

export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  // Twice the size, to be sharp in print.
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
