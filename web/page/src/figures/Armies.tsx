// The figures of matchups and price.
import * as v from "valibot";
import type { Answer } from "../engine/protocol";
import { Figure } from "./Figure";
import { recordsOf } from "./records";
import { Bars } from "./RowFigures";
import { cellInWords, heatMap, type Square } from "./sweep";

const sides = <T extends v.GenericSchema>(side: T) => v.tuple([side, side]);

/** What service/report/points_content.cpp gives for a map of each choice against each other. */
const pairs = v.object({
  headings: sides(v.string()),
  choices: sides(v.array(v.string())),
  means: v.array(v.array(v.nullable(v.number()))),
  labels: v.array(v.array(v.string())),
  cut: v.boolean(),
  margin: v.string(),
  note: v.optional(v.string()),
});

function Pairs({ answer: { drawing, metric } }: { answer: Answer }) {
  if (drawing.pairs === undefined) return null;
  const { headings, choices, means, labels, cut, margin, note } = v.parse(pairs, drawing.pairs);
  const axis = (side: 0 | 1) => ({
    heading: headings[side],
    parameters: [],
    steps: choices[side].map((text) => ({ text, number: null })),
  });
  const cells = choices[0].flatMap((ours, row) =>
    choices[1].map((theirs, column): Square => {
      const [mean = null, card = ""] = [means[row]?.[column], labels[row]?.[column]];
      return {
        steps: [row, column],
        where: `${ours} against ${theirs}`,
        figure: mean === null ? null : { mean, low: mean, high: mean, value: card, margin: "" },
        card,
        fair: false,
        reason: "not played",
      };
    }),
  );
  const notes = [
    "The bluer a square is, the higher its figure.",
    note,
    margin && `${margin}.`,
    cut && "Only the best choices are drawn.",
  ];
  return (
    <Figure
      title={`${metric.heading}, for each pair`}
      draw={heatMap({ cells, metric }, axis(0), axis(1))}
      inWords={cells.map(cellInWords).join("; ")}
      note={notes.filter(Boolean).join(" ")}
    />
  );
}

function Mix({ answer, side, whose }: { answer: Answer; side: string; whose: string }) {
  const choices = recordsOf(answer).filter(({ text }) => text("side") === side);
  // One full bar would read as "always", so a choice that may be as good is drawn beside it.
  const rows = choices
    .filter(({ text }) => text("take_it") !== "never")
    .map(({ number, worded: [, label = "", text = ""] }) => ({
      label,
      text,
      mean: number("share"),
    }));
  return choices.some(({ text }) => text("take_it") === "cannot tell") ? (
    <Bars title={`${whose} best so far`} rows={rows} note="The trials cannot tell these apart." />
  ) : (
    <Bars title={`${whose} best mix`} rows={rows} note="How often to take each, under best play." />
  );
}

export function Mixes({ answer }: { answer: Answer }) {
  return (
    <>
      <div class="pair">
        <Mix answer={answer} side="ours" whose="Our" />
        <Mix answer={answer} side="theirs" whose="Their" />
      </div>
      <Pairs answer={answer} />
    </>
  );
}

export function Prices({ answer }: { answer: Answer }) {
  const rows = recordsOf(answer).map(({ number, worded: [label = "", text = ""] }) => ({
    label,
    text,
    mean: number("price", 0),
  }));
  const dearest = Math.max(...rows.map(({ mean }) => mean));
  return (
    <div class="pair">
      <Bars title="What each unit should cost" rows={rows} full={dearest} />
      <Pairs answer={answer} />
    </div>
  );
}
