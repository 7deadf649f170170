// What all figures share. Their colours are written out, so that a downloaded one stands alone, and
// are blue against orange, which the colour-blind can tell apart.
import * as Plot from "@observablehq/plot";

export const LIGHT = {
  paper: "#ffffff",
  ink: "#22201c",
  quiet: "#655f55",
  track: "#eeeae2",
  band: "#f7e3b5",
  blue: "#2a6fb0",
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
  orange: "#f0a050",
  cover: "#28463a",
};

export type Look = typeof LIGHT & { width: number };
export type Drawing = (look: Look) => Element;

/** For the ends and middle of a map's shading. All are light enough to write on in LIGHT.ink. */
export const SHADES = { low: "#e8963f", middle: "#f6f2ea", high: "#5a9fdc" };

export const FONT_SIZE = 13;
/** A generous guess at the width of a letter, for leaving room. */
export const LETTER = 7.6;

export function plot(look: Look, options: Plot.PlotOptions) {
  return Plot.plot({
    width: look.width,
    style: {
      color: look.ink,
      fontSize: `${FONT_SIZE}px`,
      fontFamily: "system-ui, sans-serif",
    },
    ...options,
  });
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

/** A mark's `render` option that lets each of its items be clicked. */
export function pickable<T>(items: T[], pick: (item: T) => void): Plot.RenderFunction {
  return (index, scales, values, dimensions, context, next) => {
    const group = next?.(index, scales, values, dimensions, context) ?? null;
    Array.from(group?.children ?? []).forEach((shape, place) => {
      const item = items[index[place] ?? -1];
      shape.classList.add("pickable");
      if (item !== undefined) onPick(shape, () => pick(item));
    });
    return group;
  };
}
