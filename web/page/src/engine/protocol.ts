// What the page asks of the engine, and what it gets back. Every text here is worded and rounded
// already, and may be a user's own, so whoever draws it must keep it text. web/engine/ writes these
// shapes as JSON.
import type { Chart, Document, WordedTable } from "./document";
import type { DeclaredForm } from "./forms";

/** A scenario as it stands on the page. */
export interface Game {
  /** A key of `files`, or a built-in scenario's name. */
  scenario: string;
  /** The text of each scenario, rules file and spreadsheet, by name. */
  files?: Record<string, string>;
  /** Parameters that are set over the scenario's, as after `--set`. */
  set?: Record<string, string>;
  /** The designer's own metrics, each as `margin: defender_killed - attacker_killed`. */
  metrics?: string[];
  /** In place of the scenario's. */
  title?: string;
}

/** An option of the command line without its dashes, and its text: `["vary", "defender.hmg=0..6"]`. */
export type Field = readonly [name: string, text: string];

export interface Question {
  command: string;
  /** In `compare`, this is B. */
  game: Game;
  /** A, for `compare`. */
  pinned?: Game;
  fields?: readonly Field[];
}

/** A line and a column count from 1, in characters. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

/** A mistake or a note. */
export interface Remark {
  /** One line, without the place. */
  message: string;
  /** All of it, with the place and any lines that show it. For a fixed-width font. */
  detail: string;
  place?: Place;
  /** The field that it is about. */
  field?: string;
  /** The designer's own metric that went wrong in play. */
  metric?: string;
}

export interface Catalogue {
  version: string;
  /** `rules` is the example file that plays the same kind. */
  builtIns: { name: string; rules: string; title: string; game: Game }[];
  examples: { name: string; title: string; game: Game }[];
  /** The rules language's own names, for completion. A method follows a dot. */
  vocabulary: { name: string; method: boolean; parameters: string[]; example: string }[];
  /** The tabs of the Ask screen. */
  forms: DeclaredForm[];
}

export interface Parameter {
  name: string;
  /** The label, with its unit if it needs one. */
  heading: string;
  help: string;
  /** A heading that it shares with its neighbours. The forces' group comes first. */
  group: string;
  isForce: boolean;
  /** `text` is for a list, or a number with no ends. A slider's box may also take `choices`. */
  control: "slider" | "switch" | "menu" | "text";
  /** `low` to `high` is what is allowed; the track spans the useful part of that, and the value. */
  slider?: { low: number; high: number; step: number; trackLow: number; trackHigh: number };
  /** A switch's are "false" and "true". */
  choices: string[];
  /** "1 to 12". */
  allowed: string;
  /** As the scenario has it, in a text for `set`. */
  initial: string;
  /** Its default in the rules, which the scenario may have set aside. */
  usual: string;
  assumed: boolean;
  readings: string[];
  /** Why it has no effect just now; empty if it has one. */
  idle: string;
  /** Values worth trying, to follow `NAME=` in `vary` or `tune`; empty if there is no good guess. */
  values: string;
}

export interface Metric {
  name: string;
  heading: string;
  /** The endings' chances add up to 1. */
  role: "ending" | "chance" | "count";
  /** A count to show before the others. */
  featured: boolean;
}

export interface Description {
  title: string;
  description: string;
  /** The name of the rules file, or null for a built-in kind. */
  rules: string | null;
  /**
   * The game as it was understood: `set` has lost what is `dropped`, and `files` has gained any
   * example that the rules include and the game lacked. Ask questions of this one.
   */
  game: Game;
  /** Entries of `set` and `metrics` that the rules no longer allow. */
  dropped: { name: string; remark: Remark }[];
  /** Each `def` that is played. Its lines count from 1, and both are part of it. */
  definitions: { name: string; file: string; firstLine: number; lastLine: number }[];
  /** Whether the rules have a die such as `d66`. */
  hasTensAndUnits: boolean;
  /** The forces first. */
  parameters: Parameter[];
  /** The first is the usual metric of interest. */
  metrics: Metric[];
  /** The scenario's [vary] table, as texts for `vary`. */
  vary: string[];
  /** The names of its [[expect]] entries, which `check` checks. */
  expectations: string[];
  notes: Remark[];
}

export interface MetricOdds extends Metric {
  /** `value` is "59.04%" or "1.892", and `margin` "±0.10" or empty. */
  figure: { mean: number; value: string; margin: string };
  /** "about 6 times in 10", "men on average", or empty. */
  gloss: string;
  /** Whether it is the game's first result, and its chance is that of a fair fight. */
  fair: boolean;
  /** Whether a half is an even fight in it. It is not in a game that may be drawn. */
  canBeFair: boolean;
  /** For a count: "0 to 4", nine times in ten. */
  usual: string;
  /** The name of the chart of its distribution. A count that never varies may have none. */
  chart: string;
}

/** What a run has besides its document, for the headline and the list of counts. */
export interface Odds {
  /** The index of the metric of interest. */
  interest: number;
  metrics: MetricOdds[];
}

/** A result file of the program's, to download: its rows for a workbook, and its very bytes. */
export interface ResultFile {
  name: string;
  columns: string[];
  rows: (string | number | boolean | null)[][];
  csv: string;
}

export interface Answer extends Document {
  /** A `rough` answer has had a moment's trials, and a sharper one may follow. */
  quality: "rough" | "sampled" | "exact";
  /** False if a check did not pass, or a search found nothing. */
  met: boolean;
  /** How the sides played, if the rules have choices. It is among the remarks too. */
  players: string;
  notes: Remark[];
  /** The main one first. */
  files: ResultFile[];
  /** The command that gives these figures, in a folder that has `commandFiles`. */
  commandLine: string;
  commandFiles: Record<string, string>;
  /** For a run, unless no trial fits its `given`. */
  odds?: Odds;
}

/** One trial, die by die. */
export interface Battle {
  /** "Trial 12 of seed 1.", or why there is none. */
  sentence: string;
  lines: { text: string; indent: number; place?: Place }[];
  /** How it came out, unless no trial fits the test. */
  tables: WordedTable[];
  notes: Remark[];
  commandLine: string;
}

/** Files that the program reads; `scenario` is the one to name to it. */
export interface Saved {
  scenario: string;
  files: Record<string, string>;
}

/** A file as it was saved, or a workbook's XML parts by their paths in small letters. */
export type Loose<Bytes = Uint8Array> = { name: string } & (
  { bytes: Bytes } | { parts: Record<string, string> }
);

/** A game and what was lost on the way to it. */
export interface Converted {
  game: Game;
  notes: Remark[];
  /** From `open`: a file that the game names, which was not among those given. */
  missing?: string;
  /** From `open`: they were spreadsheets alone, and this is the open game with them in it. */
  isUpdate?: boolean;
  /** From `asRules`: the rules file, and the new name of each parameter that has one. */
  rules?: string;
  renamed?: Record<string, string>;
}

export interface Track {
  name: string;
  low: number;
  high: number;
  step: number;
}

/** How far a number can be moved each way, with the others as they are, before it is refused. */
export interface Reach {
  /** The last value that is allowed, and why the next is not. Absent if the track's end is. */
  low?: { value: number; reason: string };
  high?: { value: number; reason: string };
}

export interface Progress {
  /** A few words on what is being played: "finalists". May be empty. */
  purpose: string;
  /** From 0 to 1. An analysis starts again with each purpose. */
  share: number;
}

/** What a promise of the engine's is rejected with, unless it was aborted. */
export class EngineError extends Error {
  constructor(readonly remark: Remark) {
    super(remark.message);
    this.name = "EngineError";
  }
}

export interface Stoppable {
  /** Once it is aborted no callback is called, and the promise is rejected with an AbortError. */
  signal?: AbortSignal;
}

export interface Watched extends Stoppable {
  onProgress?: (progress: Progress) => void;
  /** A sweep's charts of the metric of interest: empty, and then again as they fill in. */
  onSweep?: (charts: Chart[]) => void;
}
