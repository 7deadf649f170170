// What all figures share. Their colours are written out, so that a downloaded one stands alone, and
// are blue against orange, which the colour-blind can tell apart.
import * as Plot from "@observablehq/plot";
import type { Setting, StepAxis, Tone, ValueAxis } from "../engine/document";
import { isSetting, type Reading, type Spot } from "./spots";

export const LIGHT = {
  paper: "#ffffff",
  ink: "#22201c",
  quiet: "#655f55",
  track: "#eeeae2",
  band: "#f7e3b5",
  blue: "#2a6fb0",
  paleBlue: "#9cc3e6",
  orange: "#c2610c",
  cover: "#cfe8d9",
};

export const DARK: typeof LIGHT = {
  paper: "#211f1d",
  ink: "#eee9e0",
  quiet: "#aaa396",
  track: "#34312d",
  band: "#584722",
  blue: "#6db0ee",
  paleBlue: "#3f6a94",
  orange: "#f0a050",
  cover: "#28463a",
};

/** All that a drawer is told besides its drawing. */
export type Look = typeof LIGHT & {
  width: number;
  reading: Reading;
  /** Whether it is one of several panels. */
  small?: boolean;
  /** The setting that the game stands at, if the chart has it, and a way to go to another. */
  here?: string;
  pick?: (set: Setting) => void;
};

export const isHere = (look: Look, { set }: Spot) => JSON.stringify(set) === look.here;

export function colourOf(look: Look, tone: Tone): string {
  const { blue, paleBlue, orange, quiet, band, ink, cover } = look;
  // prettier-ignore
  return {
    plain: blue, light: paleBlue, other: orange, good: blue, unsure: quiet, bad: orange, band,
    guide: quiet, skipped: quiet, strong: ink, dashed: quiet, faint: quiet, cover, route: orange,
  }[tone];
}

/** A verdict has a shape as well as a colour. */
export const symbolOf = (tone: Tone) =>
  tone === "unsure" ? "diamond" : tone === "bad" ? "cross" : "circle";

export const DASHES = "5 4";

/** For the parts of a stack, in turn. All are light enough to write on in LIGHT.ink. */
const PARTS = [
  "#5a9fdc",
  "#b5d4ef",
  "#e8963f",
  "#f5cf9f",
  "#6cbf9a",
  "#c9a0dc",
  "#e6d75a",
  "#b8b2a7",
];
export const partColour = (part: number) => PARTS[part % PARTS.length] ?? "";

/** For the ends and middle of a map's shading. All are light enough to write on in LIGHT.ink. */
export const SHADES = { low: "#e8963f", middle: "#f6f2ea", high: "#5a9fdc" };

export const FONT_SIZE = 13;
/** A generous guess at the width of a letter, for leaving room. */
export const LETTER = 7.6;

export function plot(look: Look, options: Plot.PlotOptions) {
  const drawn = Plot.plot({
    width: look.width,
    style: {
      color: look.ink,
      overflow: "visible",
      fontSize: `${FONT_SIZE}px`,
      fontFamily: "system-ui, sans-serif",
    },
    ...options,
  });
  // A long heading along the foot is set smaller, to fit a phone.
  const heading = drawn.querySelector('[aria-label="x-axis label"] text');
  const room = (options.width ?? look.width) - (options.marginLeft ?? 0);
  const size = (1.1 * FONT_SIZE * room) / widthOf([heading?.textContent ?? ""]);
  if (size < FONT_SIZE) heading?.setAttribute("font-size", String(size));
  return drawn;
}

export function element(name: string, attributes: object, ...content: (Node | string)[]) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...content);
  return made;
}

export function shortened(text: string, pixels: number): string {
  const letters = Array.from(text);
  const most = Math.max(4, Math.floor(pixels / LETTER));
  return letters.length <= most ? text : `${letters.slice(0, most - 1).join("")}…`;
}

export const widthOf = (texts: string[]) => LETTER * Math.max(0, ...texts.map((t) => t.length));

/** Every so many of a scale's steps, so that their labels do not touch. */
export function thinned(labels: string[], pixels: number, each = widthOf(labels) + 8): number[] {
  const stride = Math.ceil((labels.length * each) / pixels);
  return [...labels.keys()].filter((step) => step % stride === 0);
}

export const percentTick = (share: number) => `${Number((100 * share).toPrecision(6))}%`;

export const tickOf = ({ percent }: ValueAxis) => (percent ? percentTick : undefined);

export const CENTRED = { labelAnchor: "center", labelArrow: false } as const;

/** A scale with a place for each step, and as many labels as there is room for. */
export function stepScale(
  { steps, heading }: StepAxis,
  pixels: number,
  each?: number,
): Plot.ScaleOptions {
  const labels = steps.map(({ text }) => shortened(text, 110));
  return {
    domain: [...steps.keys()],
    ticks: thinned(labels, pixels, each),
    tickFormat: (step: number) => labels[step],
    label: heading || null,
  };
}

/**
 * A mouse picks as it is pressed, since a figure that is filling in may be drawn again before it is
 * let go. A finger may be starting to scroll, so it picks only by a tap.
 */
function onPick(shape: Element, pick: () => void) {
  let byMouse = false;
  shape.addEventListener("pointerdown", (event) => {
    const { pointerType, button } = event as PointerEvent;
    byMouse = pointerType === "mouse";
    if (byMouse && button === 0) pick();
  });
  shape.addEventListener("click", () => byMouse || pick());
}

/** A mark's `render` option that lets each of its spots be pressed, if it has a setting. */
export function pickable(spots: Spot[], { pick }: Look): Plot.RenderFunction {
  return (index, scales, values, dimensions, context, next) => {
    const group = next?.(index, scales, values, dimensions, context) ?? null;
    Array.from(group?.children ?? []).forEach((shape, place) => {
      const set = spots[index[place] ?? -1]?.set;
      if (!pick || !set || !isSetting(set)) return;
      shape.classList.add("pickable");
      onPick(shape, () => pick(set));
    });
    return group;
  };
}
