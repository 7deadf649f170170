// A question to the engine that changes as the designer works, and the state of its answer.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { EngineError, type Progress, type Remark, type Watched } from "../engine/protocol";
import { openings } from "./current";

/** `show` is for answers on the way to the last one. */
type Run<Q, A> = (question: Q, options: Watched, show: (answer: A) => void) => Promise<A>;

interface Attempt {
  key: string;
  state: "running" | "done" | "stopped" | "failed";
  began: number;
  controller: AbortController;
  error?: Remark;
}

/** While a slider is dragged, a run gets this long to show something before the next replaces it. */
const GRACE_MS = 150;

export function remarkOn(error: unknown): Remark {
  if (error instanceof EngineError) return error.remark;
  const message = error instanceof Error ? error.message : String(error);
  return { message, detail: message };
}

export class Job<Q, A> {
  /** The question as text, so that an equal question is not a new one. */
  private readonly key = computed(() => JSON.stringify(this.question()));
  private readonly attempt = signal<Attempt | null>(null);
  private readonly shown = signal<{ key: string; question: Q; answer: A } | null>(null);

  /** The last answer, and its question, which may no longer be the present one. */
  readonly last = computed(() => this.shown.value);
  /** Whether `last` answers the present question. */
  readonly fresh = computed(() => this.shown.value?.key === this.key.value);
  /** What has become of the present question. */
  readonly state = computed(() =>
    this.attempt.value?.key === this.key.value ? this.attempt.value.state : "unasked",
  );
  readonly error = computed(() =>
    this.state.value === "failed" ? this.attempt.value?.error : undefined,
  );
  readonly progress = signal<Progress | null>(null);

  /** `question` gives null while there is nothing to ask. */
  constructor(
    private readonly question: () => Q | null,
    private readonly run: Run<Q, A>,
  ) {
    openings.subscribe(() => this.forget());
    effect(() => {
      const attempt = this.attempt.value;
      if (attempt === null || attempt.key === this.key.value) return;
      const timer = setTimeout(() => this.abandon(), this.graceLeft(attempt));
      return () => clearTimeout(timer);
    });
  }

  /** Asks each new question by itself, while `wanted`, once it has stood for `restMs`. */
  follow(wanted: () => boolean, restMs = 0): this {
    effect(() => {
      if (!wanted() || this.attempt.value !== null || this.key.value === "null") return;
      const timer = setTimeout(() => this.start(), restMs);
      return () => clearTimeout(timer);
    });
    return this;
  }

  start() {
    const question = untracked(this.question);
    if (question === null) return;
    this.abandon();
    const key = this.key.peek();
    const attempt: Attempt = {
      key,
      state: "running",
      began: performance.now(),
      controller: new AbortController(),
    };
    const { signal } = attempt.controller;
    const show = (answer: A) => (this.shown.value = { key, question, answer });
    const onProgress = (progress: Progress) => (this.progress.value = progress);
    this.progress.value = null;
    this.attempt.value = attempt;
    this.run(question, { signal, onProgress }, show).then(
      (answer) => {
        if (signal.aborted) return;
        batch(() => {
          show(answer);
          this.attempt.value = { ...attempt, state: "done" };
        });
      },
      (error: unknown) => {
        if (signal.aborted) return;
        this.attempt.value = { ...attempt, state: "failed", error: remarkOn(error) };
      },
    );
  }

  stop() {
    const attempt = this.attempt.peek();
    attempt?.controller.abort();
    this.attempt.value = attempt && { ...attempt, state: "stopped" };
  }

  private graceLeft({ state, key, began }: Attempt): number {
    if (state !== "running" || this.shown.value?.key === key) return 0;
    return began + GRACE_MS - performance.now();
  }

  private abandon() {
    this.attempt.peek()?.controller.abort();
    this.attempt.value = null;
  }

  private forget() {
    this.abandon();
    this.shown.value = null;
  }
}
