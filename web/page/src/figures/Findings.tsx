// The figure of each analysis, from its result table. docs/analysis.md describes the columns.
import type { Answer, Table } from "../engine/protocol";
import { own } from "../state/work";
import { Figure } from "./Figure";
import { bars, type Interval, intervals, type Row, rowsInWords } from "./rows";

const MOST_ROWS = 24;

/** The rows of the main table, each with the same row of the first worded one. */
export function recordsOf({ tables: [table], worded: [worded] }: Answer) {
  return (table?.rows ?? []).map((row, at) => {
    const cell = (column: string): Table["rows"][number][number] | undefined =>
      row[table?.columns.indexOf(column) ?? -1];
    return {
      text: (column: string) => String(cell(column) ?? ""),
      number: (column: string, ifEmpty?: number) => Number(cell(column) ?? ifEmpty),
      worded: worded?.rows[at] ?? [],
    };
  });
}
type Entry = ReturnType<typeof recordsOf>[number];

const estimate = ({ number }: Entry, column = "estimate") => ({
  mean: number(column),
  low: number("ci_low", number(column)),
  high: number("ci_high", number(column)),
});

const verdictOf = (word: string): Interval["verdict"] =>
  ["yes", "pass"].includes(word) ? "good" : word === "unsure" ? "unsure" : "bad";

function Bars({
  title,
  rows,
  full,
  note,
}: {
  title: string;
  rows: Row[];
  full?: number;
  note: string;
}) {
  const shown = rows.slice(0, MOST_ROWS);
  return <Figure title={title} draw={bars(shown, full)} inWords={rowsInWords(shown)} note={note} />;
}

interface IntervalsProps {
  title: string;
  rows: Interval[];
  axis: Parameters<typeof intervals>[1];
  note: string;
}

function Intervals({ title, rows, axis, note }: IntervalsProps) {
  const shown = rows.slice(0, MOST_ROWS);
  if (shown.length === 0) return null;
  return (
    <Figure title={title} draw={intervals(shown, axis)} inWords={rowsInWords(shown)} note={note} />
  );
}

/** The parameters that a row of balance.csv or mix.csv sets: its columns that have a heading. */
export function settingIn(
  { tables: [table], headings }: Answer,
  { text }: Entry,
): [string, string][] {
  return (table?.columns ?? [])
    .filter((column) => own(headings, column) !== undefined && text(column) !== "")
    .map((column) => [column, text(column)]);
}

export const settingInWords = (answer: Answer, entry: Entry) =>
  settingIn(answer, entry)
    .map(([name, value]) => `${own(answer.headings, name) ?? name} ${value}`)
    .join(", ");

interface Props {
  answer: Answer;
}

export function Candidates({ answer }: Props) {
  const [target, tolerance] = [Number(answer.details.target), Number(answer.details.tolerance)];
  const rows = recordsOf(answer).map((entry): Interval => ({
    ...estimate(entry),
    label: settingInWords(answer, entry),
    text: entry.worded.at(-2) ?? "",
    verdict: verdictOf(entry.text("within")),
    band: [target - tolerance, target + tolerance],
  }));
  return (
    <Intervals
      title="The settings nearest the target"
      rows={rows}
      axis={{ label: answer.metric.heading, percent: answer.metric.role !== "count" }}
      note="The band is the target. A dot is on it, a cross is off it, and a diamond is too close to call."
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
    const [least, most] = [entry.number("low", low), entry.number("high", high)];
    // Each row has a scale of its own, which just holds its bounds and its interval.
    const [from, to] = [Math.min(low, least), Math.max(high, most)];
    const scaled = (value: number) => (to > from ? (value - from) / (to - from) : 0.5);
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

export function Mixes({ answer }: Props) {
  const figure = (side: string, title: string) => {
    const rows = recordsOf(answer)
      .filter(({ text }) => text("side") === side)
      .map((entry) => ({
        label: settingInWords(answer, entry),
        text: entry.worded.at(-3) ?? "",
        mean: entry.number("share"),
      }))
      .sort((a, b) => b.mean - a.mean);
    return <Bars title={title} rows={rows} note="How often to take each, under best play." />;
  };
  return (
    <div class="pair">
      {figure("ours", "Our best mix")}
      {figure("theirs", "Their best mix")}
    </div>
  );
}

export function Prices({ answer }: Props) {
  const rows = recordsOf(answer).map(({ number, worded: [label = "", text = ""] }) => ({
    label,
    text,
    mean: number("price", 0),
  }));
  const dearest = Math.max(...rows.map(({ mean }) => mean));
  return (
    <Bars
      title="What each unit should cost"
      rows={rows}
      full={dearest}
      note="In the budget's points."
    />
  );
}
