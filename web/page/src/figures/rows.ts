// Figures with a row for each thing. A row's words go above its mark, so that they fit a phone.
import * as Plot from "@observablehq/plot";
import { type Drawing, LETTER, type Look, percentTick, plot, shortened, widthOf } from "./look";

export interface Row {
  label: string;
  /** Its figure, in words. */
  text: string;
  mean: number;
}

const ROW = 42;
const LINE = 15;
const BELOW_WORDS = 10;
/** How far a band with no end goes on past all else, as a share of the rest of the scale. */
const OPEN_END = 0.1;

const place = (_: unknown, row: number) => row;

/** A label that is too long for the room beside its figure begins on a line above. */
function labelOf({ label, text }: Row, width: number): string {
  const room = width - widthOf([text]);
  if (widthOf([label]) <= room) return label;
  const first = label.slice(0, width / LETTER);
  const cut = first.lastIndexOf(", ") + 1 || first.lastIndexOf(" ");
  if (cut <= 0) return shortened(label, room);
  return `${label.slice(0, cut)}\n${shortened(label.slice(cut + 1), room)}`;
}

/** The marks of the rows' words, and the height that the rows need. */
function wordsOf(rows: Row[], { width }: Look) {
  const labels = rows.map((row) => labelOf(row, width));
  const extra = labels.some((label) => label.includes("\n")) ? LINE : 0;
  const shared = { y: place, dy: -3, lineAnchor: "bottom", lineHeight: 1.15 } as const;
  return {
    size: { height: (ROW + extra) * rows.length + extra / 2, margin: 0, marginTop: extra / 2 },
    words: [
      Plot.text(rows, { ...shared, frameAnchor: "left", text: labels, title: "label" }),
      Plot.text(rows, { ...shared, frameAnchor: "right", text: "text", fontWeight: 600 }),
    ],
  };
}

const downTheSide = (rows: Row[]): Plot.ScaleOptions => ({
  type: "point",
  domain: [...rows.keys()],
  padding: 0.5,
  axis: null,
});

/** Bars from nothing to `full`, which for chances is certainty. */
export function bars(rows: Row[], full = 1): Drawing {
  return (look) => {
    const bar = { y: place, x1: 0, dy: BELOW_WORDS, strokeWidth: 11 };
    const { size, words } = wordsOf(rows, look);
    return plot(look, {
      ...size,
      x: { domain: [0, full], axis: null, clamp: true },
      y: downTheSide(rows),
      marks: [
        Plot.ruleY(rows, { ...bar, x2: full, stroke: look.track }),
        Plot.ruleY(rows, { ...bar, x2: "mean", stroke: look.blue }),
        words,
      ],
    });
  };
}

export interface Interval extends Row {
  low: number;
  high: number;
  verdict: "good" | "unsure" | "bad";
  /** Where it was meant to be. An open end is infinite, and runs off the edge. */
  band?: [number, number];
}

export interface Axis {
  label: string;
  percent: boolean;
}

/** Estimates and their intervals. A verdict has a shape as well as a colour. */
export function intervals(rows: Interval[], axis: Axis | null): Drawing {
  return (look) => {
    const colour = { good: look.blue, unsure: look.quiet, bad: look.orange };
    const symbol = { good: "circle", unsure: "diamond", bad: "cross" } as const;
    const line = { y: place, dy: BELOW_WORDS };
    const ends = rows.flatMap(({ low, high, band = [] }) => [low, high, ...band]);
    const seen = ends.filter(Number.isFinite);
    const [from, to] = [Math.min(...seen), Math.max(...seen)];
    const spare = OPEN_END * (to - from || Math.abs(to) || 1);
    const left = ends.includes(-Infinity) ? from - spare : from;
    const right = ends.includes(Infinity) ? to + spare : to;
    const paint = (row: Interval) => colour[row.verdict];
    const { size, words } = wordsOf(rows, look);
    return plot(look, {
      ...size,
      height: size.height + (axis ? 48 : 0),
      marginBottom: axis ? 48 : 0,
      x: {
        domain: [left, right],
        insetLeft: left < from ? 0 : 24,
        insetRight: right > to ? 0 : 24,
        axis: axis && "bottom",
        label: axis?.label,
        labelAnchor: "center",
        labelArrow: false,
        ticks: look.width / 110,
        tickFormat: axis?.percent ? percentTick : undefined,
      },
      y: downTheSide(rows),
      color: { type: "identity" },
      marks: [
        Plot.ruleY(rows, { ...line, stroke: look.track, strokeWidth: 2 }),
        Plot.ruleY(rows, {
          ...line,
          x1: (row: Interval) => row.band && Math.max(left, row.band[0]),
          x2: (row: Interval) => row.band && Math.min(right, row.band[1]),
          // A band of no width is still seen, as a line.
          insetLeft: -1,
          insetRight: -1,
          stroke: (row: Interval) => (row.band?.[0] === row.band?.[1] ? look.quiet : look.band),
          strokeWidth: 16,
        }),
        Plot.ruleY(rows, { ...line, x1: "low", x2: "high", stroke: paint, strokeWidth: 3 }),
        Plot.dot(rows, {
          ...line,
          x: "mean",
          fill: paint,
          r: 5.5,
          symbol: (row: Interval) => symbol[row.verdict],
        }),
        words,
      ],
    });
  };
}
