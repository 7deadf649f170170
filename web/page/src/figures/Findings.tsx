// The figure of each analysis, from its result table. docs/analysis.md describes the columns.
import type { Answer } from "../engine/protocol";
import { own } from "../state/work";
import { type Entry, recordsOf } from "./records";
import { Bars, Intervals } from "./RowFigures";
import type { Interval } from "./rows";

const estimate = ({ number }: Entry, column = "estimate") => ({
  mean: number(column),
  low: number("ci_low", number(column)),
  high: number("ci_high", number(column)),
});

const verdictOf = (word: string): Interval["verdict"] =>
  ["yes", "pass"].includes(word) ? "good" : word === "unsure" ? "unsure" : "bad";

/** The parameters that a row of balance.csv sets, which stand between its rank and its estimate. */
export function settingIn({ tables: [table], headings }: Answer, { text, worded }: Entry) {
  const names = table?.columns.slice(1, table.columns.indexOf("estimate")) ?? [];
  return {
    values: Object.fromEntries(names.map((name) => [name, text(name)])),
    label: names
      .map((name, at) => `${own(headings, name) ?? name} ${worded[at + 1] ?? ""}`)
      .join(", "),
    /** Its figure for the first goal. */
    text: worded[names.length + 1] ?? "",
  };
}

interface Props {
  answer: Answer;
}

export function Candidates({ answer }: Props) {
  const [goal] = recordsOf(answer, "goals.csv");
  const rows = recordsOf(answer).map((entry): Interval => ({
    ...estimate(entry),
    ...settingIn(answer, entry),
    verdict: verdictOf(entry.text("within")),
    band: goal && [goal.number("low", -Infinity), goal.number("high", Infinity)],
  }));
  return (
    <Intervals
      title="The settings nearest the target"
      rows={rows}
      axis={{ label: answer.metric.heading, percent: answer.metric.role !== "count" }}
      note="The band is the first goal. A dot meets every goal, a cross misses one, and a diamond is too close to call."
    />
  );
}

export function Shares({ answer }: Props) {
  const rows = recordsOf(answer).map(({ number, worded: [label = "", , text = ""] }) => ({
    label,
    text,
    mean: number("total", 0),
  }));
  return (
    <Bars
      title="Which rules matter"
      rows={rows}
      note="How much of the variation each has a hand in."
    />
  );
}

export function Verdicts({ answer }: Props) {
  const rows = recordsOf(answer).map((entry): Interval => {
    const { mean, low, high } = estimate(entry);
    const [least, most] = [entry.number("low", -Infinity), entry.number("high", Infinity)];
    // Each row has a scale of its own, which just holds its bounds and its interval.
    const ends = [low, high, least, most].filter(Number.isFinite);
    const [from, to] = [Math.min(...ends), Math.max(...ends)];
    const scaled = (value: number) =>
      to > from ? (value - from) / (to - from) : 0.5 + (value - from);
    return {
      label: entry.text("name"),
      text: `${entry.worded.at(-3) ?? ""}: ${entry.text("verdict")}`,
      verdict: verdictOf(entry.text("verdict")),
      mean: scaled(mean),
      low: scaled(low),
      high: scaled(high),
      band: [scaled(least), scaled(most)],
    };
  });
  return (
    <Intervals
      title="Each expectation against its bounds"
      rows={rows}
      axis={null}
      note="The band is what was expected. Each row has a scale of its own."
    />
  );
}

/** Chances and averages have a figure each, as their units differ. */
export function Differences({
  answer,
  isChance,
}: Props & { isChance: (metric: string) => boolean }) {
  const figure = (chances: boolean, title: string) => {
    const rows = recordsOf(answer)
      .filter(({ text }) => text("differs") === "yes" && isChance(text("metric")) === chances)
      .map((entry): Interval => ({
        ...estimate(entry, "difference"),
        label: entry.worded[0] ?? "",
        text: entry.worded[3] ?? "",
        verdict: "good",
        band: [0, 0],
      }));
    return (
      <Intervals
        title={title}
        rows={rows}
        axis={{ label: "B minus A", percent: chances }}
        note="The upright line is no change."
      />
    );
  };
  return (
    <div class="pair">
      {figure(true, "Chances that really differ")}
      {figure(false, "Averages that really differ")}
    </div>
  );
}
