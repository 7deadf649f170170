// An answer for people, as the engine words it. service/core/document.hpp and chart.hpp say what
// each member means. A number that is missing, or an end that is open, is null.

/** Add this to the game's `set` to go there. It is empty if there is nowhere to go. */
export type Setting = Record<string, string>;

// prettier-ignore
export type Tone =
  | "plain" | "light" | "other" | "good" | "unsure" | "bad" | "band" | "guide" | "skipped"
  | "strong" | "dashed" | "faint" | "cover" | "route";

export interface Range {
  low: number | null;
  high: number | null;
}

export interface ValueAxis extends Range {
  heading: string;
  percent: boolean;
  hidden: boolean;
}

export interface StepAxis {
  heading: string;
  steps: { text: string; number: number | null; set: Setting }[];
}

export interface Point extends Range {
  value: number | null;
  text: string;
  brief: string;
  tone: Tone;
}

export interface Series {
  label: string;
  points: Point[];
  set: Setting;
}

export interface Bars {
  sort: "bars";
  rows: StepAxis;
  axis: ValueAxis;
  series: Series[];
  stacked: boolean;
}

export interface Intervals {
  sort: "intervals";
  rows: StepAxis;
  axis: ValueAxis;
  points: Point[];
  bands: Range[];
  guide: number | null;
  /** If there are any, each row's values that stand at 0 and 1 of the axis. */
  scales: { low: number; high: number }[];
}

export interface Curves {
  sort: "curves";
  steps: StepAxis;
  axis: ValueAxis;
  series: Series[];
  guide: number | null;
}

export interface Histogram {
  sort: "histogram";
  bins: StepAxis;
  bin_width: number;
  distributions: { chances: Point[]; at_least: Point[]; mean: number | null }[];
  rows: StepAxis;
}

export interface Squares {
  down: StepAxis;
  across: StepAxis;
  values: (number | null)[];
  briefs: string[];
  texts: string[];
  fair: number[];
  set: Setting;
}

export interface HeatMap {
  sort: "heat_map";
  squares: Squares;
  axis: ValueAxis;
  middle: number | null;
  divided: boolean;
}

export interface Card {
  sort: "card";
  squares: Squares;
  axis: ValueAxis;
}

export interface Shape {
  form: "circle" | "rectangle" | "cross" | "line" | "arrow";
  tone: Tone;
  x: number;
  y: number;
  width: number;
  depth: number;
  bow: number;
  value: number | null;
  shading: number;
  brief: string;
  text: string;
}

export interface Shading {
  heading: string;
  high: number;
  tone: Tone;
}

export interface MapOfShapes {
  sort: "map";
  x: ValueAxis;
  y: ValueAxis;
  shapes: Shape[];
  shadings: Shading[];
}

export type Drawing = Bars | Intervals | Curves | Histogram | HeatMap | Card | MapOfShapes;

export interface Chart {
  name: string;
  title: string;
  subtitle: string;
  panels: { title: string; drawing: Drawing }[];
  across: number;
  keys: { tone: Tone; label: string }[];
  footnote: string;
  caption: string;
  folded: boolean;
}

export interface WordedTable {
  title: string;
  columns: { heading: string; words: boolean }[];
  rows: { entries: string[]; set: Setting }[];
  note: string;
  folded: boolean;
}

export interface Document {
  title: string;
  changes: string;
  sentence: string;
  method: string;
  setting: WordedTable[];
  passages: { title: string; text: string; folded: boolean }[];
  figures: Chart[];
  tables: WordedTable[];
  remarks: string[];
}
