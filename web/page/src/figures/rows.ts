// What bars and intervals share. A row's words go above its mark, so that they fit a phone.
import * as Plot from "@observablehq/plot";
import type { StepAxis, ValueAxis } from "../engine/document";
import {
  CENTRED,
  isHere,
  LETTER,
  type Look,
  pickable,
  plot,
  shortened,
  tickOf,
  widthOf,
} from "./look";
import { hasValue, isSetting, type Spot } from "./spots";

const ROW = 42;
const LINE = 15;
const AXIS = 48;
const HEADING = 22;
/** How far a row's first mark is below its words. */
export const BELOW_WORDS = 10;

/** A label that is too long for the room beside its figure begins on a line above. */
function labelOf(label: string, text: string, width: number): string {
  const room = width - widthOf([text]);
  if (widthOf([label]) <= room) return label;
  const first = label.slice(0, width / LETTER);
  const cut = first.lastIndexOf(", ") + 1 || first.lastIndexOf(" ");
  if (cut <= 0) return shortened(label, room);
  return `${label.slice(0, cut)}\n${shortened(label.slice(cut + 1), room)}`;
}

interface Rows {
  rows: StepAxis;
  axis: ValueAxis;
  /** Without them the axis is only its heading. */
  ticks?: boolean;
  /** The one that speaks for each row. */
  spots: Spot[];
  /** What a row's marks need below the first of them, in pixels. */
  deeper?: number;
}

/** The marks' `y` is the number of their row. */
export function inRows(
  { rows, axis, ticks = true, spots, deeper = 0 }: Rows,
  look: Look,
  x: Plot.ScaleOptions,
  marks: Plot.Markish[],
) {
  const room = 0.7 * look.width;
  // An aside is left out whole, since one that was cut might end in half a number.
  const texts = spots.map(({ text }) =>
    shortened(widthOf([text]) > room ? text.replace(/ \(.*\)$/, "") : text, room),
  );
  const labels = spots.map(({ row }) => {
    const { text = "", number = null } = rows.steps[row] ?? {};
    // A bare number says nothing without its heading.
    const label = (number === null ? text : `${rows.heading} ${text}`).replaceAll("\n", " ");
    return labelOf(label.trim(), texts[row] ?? "", look.width);
  });
  const taller = labels.some((label) => label.includes("\n")) ? LINE : 0;
  const pitch = ROW + taller + deeper;
  const foot = axis.hidden ? 0 : ticks ? AXIS : axis.heading ? HEADING : 0;
  // Each row's line is in the middle of its room, and these move it to where the words end.
  const shift = (taller - deeper) / 2;
  const words = { y: "row", dy: -3, lineAnchor: "bottom", lineHeight: 1.15 } as const;
  const whole = { y: "row", dy: -shift, strokeWidth: pitch };
  const usable = spots.filter((spot) => hasValue(spot) && isSetting(spot.set));
  return plot(look, {
    height: pitch * spots.length + foot,
    margin: 0,
    marginBottom: foot,
    x: {
      ...CENTRED,
      axis: foot > 0 ? "bottom" : null,
      label: axis.heading,
      ticks: ticks ? look.width / 110 : [],
      tickFormat: tickOf(axis),
      ...x,
    },
    y: {
      domain: [-0.5, spots.length - 0.5],
      range: [shift, shift + pitch * spots.length],
      axis: null,
    },
    color: { type: "identity" },
    marks: [
      Plot.ruleY(
        usable.filter((spot) => isHere(look, spot)),
        { ...whole, stroke: look.blue, strokeOpacity: 0.12 },
      ),
      ...marks,
      Plot.text(spots, { ...words, frameAnchor: "left", text: labels, title: "words" }),
      Plot.text(spots, { ...words, frameAnchor: "right", text: texts, fontWeight: 600 }),
      Plot.ruleY(usable, {
        ...whole,
        stroke: "transparent",
        title: "words",
        render: pickable(usable, look),
      }),
    ],
  });
}
