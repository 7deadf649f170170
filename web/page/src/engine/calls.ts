// What passes between the page and a worker. web/engine/calls.cpp answers each call.
import type { Chart } from "./document";
import type {
  Answer,
  Battle,
  Catalogue,
  Converted,
  Description,
  Field,
  Game,
  Loose,
  Progress,
  Question,
  Reach,
  Remark,
  Saved,
  Track,
} from "./protocol";

/** Part `part` of `parts` of each task from `first` up to `end`. A task is one cell's trials. */
export interface Share {
  first: number;
  end: number;
  part: number;
  parts: number;
}

export interface Plan {
  tasks: number;
  /** Whether one task's trials can be shared. Exact odds, and trials to a precision, cannot. */
  splits: boolean;
}

/** A finished cell of a sweep, which only the engine reads. */
export type Cell = object;

/** The cells that were finished, and any fault that came after them. */
interface Finished {
  cells: Cell[];
  fault?: Remark;
}

/** Each call's request and result. */
export interface Calls {
  catalogue: [object, Catalogue];
  describe: [{ game: Game }, Description];
  open: [{ files: Loose<number[]>[]; game?: Game }, Converted];
  asRules: [{ game: Game }, Converted];
  save: [{ game: Game }, Saved];
  reach: [{ game: Game; parameter: Track }, Reach];
  explain: [{ game: Game; fields: readonly Field[] }, Battle];
  ask: [{ question: Question }, Answer];
  rough: [{ question: Question }, { answer: Answer; played: number; wanted: number }];
  plan: [{ question: Question }, Plan];
  play: [{ question: Question; share: Share }, Finished & { results: string; faultyTask?: number }];
  draw: [{ question: Question; cells: Cell[] }, Chart[]];
  gather: [{ question: Question; results: string[] }, Answer | Required<Finished>];
}

export type Reply = { result: unknown } | { error: Remark };

/** First the compiled module, and then each request as JSON. */
export type ToWorker = WebAssembly.Module | string;

export type FromWorker =
  | { progress: Progress }
  | { reply: Reply; memoryBytes: number }
  /** The module trapped, so its memory can no longer be trusted. */
  | { crash: string };
