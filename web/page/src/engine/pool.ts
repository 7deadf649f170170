// Workers that take calls from one queue. A page from a file has no shared memory, so the only way
// to stop a call is to end its worker.
import type { Calls, FromWorker } from "./calls";
import { WRONG_ODDS } from "./module";
import { EngineError, type Progress } from "./protocol";

export interface Thread {
  post(request: string): void;
  end(): void;
}

/** Starts a worker that has been sent the module, which is compiled again first if `afresh`. */
export type Spawn = (receive: (message: FromWorker) => void, afresh: boolean) => Thread;

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** For an answer that is worth having only if it is quick: a call that takes longer fails. */
  limitMs?: number;
}

interface Task extends CallOptions {
  request: string;
  hasCrashed?: boolean;
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

interface Slot {
  thread: Thread;
  task?: Task;
  /** Ends the worker when its task's time is up, or its grace. */
  timer?: ReturnType<typeof setTimeout>;
}

/** A module's memory never shrinks, so a worker that has needed this much is replaced. */
const MOST_KEPT_BYTES = 256 * 2 ** 20;

const failure = (message: string) => new EngineError({ message, detail: message });
const stopped = () => new DOMException("The work was stopped.", "AbortError");

/** Two instances in a row have given odds that the interpreter contradicts. */
export class WrongOdds extends EngineError {
  constructor() {
    const message = "this browser keeps working the odds out wrongly; use another browser";
    super({ message, detail: message });
  }
}

export class Pool {
  private readonly slots = new Set<Slot>();
  private readonly queue = new Set<Task>();
  private closed = false;

  /** A stopped call has `graceMs` to finish unheard, which saves starting another worker. */
  constructor(
    private readonly spawn: Spawn,
    readonly size: number,
    private readonly graceMs: number,
  ) {}

  async call<Name extends keyof Calls>(
    call: Name,
    request: Calls[Name][0],
    options: CallOptions = {},
  ): Promise<Calls[Name][1]> {
    const { signal } = options;
    if (this.closed || signal?.aborted) throw stopped();
    let task: Task;
    const stop = () => this.stop(task);
    signal?.addEventListener("abort", stop);
    try {
      const result = await new Promise((resolve, reject) => {
        task = { ...options, request: JSON.stringify({ call, ...request }), resolve, reject };
        this.queue.add(task);
        this.dispatch();
      });
      if (signal?.aborted) throw stopped();
      return result as Calls[Name][1];
    } finally {
      signal?.removeEventListener("abort", stop);
    }
  }

  close(): void {
    this.closed = true;
    for (const task of this.queue) this.stop(task);
    for (const slot of this.slots) this.end(slot, stopped());
  }

  private dispatch(): void {
    for (const task of this.queue) {
      const idle = [...this.slots].find((one) => !one.task);
      if (!idle && this.slots.size >= this.size) return;
      this.queue.delete(task);
      this.give(idle ?? this.start(false), task);
    }
  }

  private give(slot: Slot, task: Task): void {
    slot.task = task;
    slot.thread.post(task.request);
    if (task.limitMs === undefined) return;
    const overdue = failure(`the work was stopped after ${task.limitMs / 1000} seconds`);
    slot.timer = setTimeout(() => this.end(slot, overdue), task.limitMs);
  }

  private start(afresh: boolean): Slot {
    const slot: Slot = { thread: this.spawn((message) => this.receive(slot, message), afresh) };
    this.slots.add(slot);
    return slot;
  }

  private receive(slot: Slot, message: FromWorker): void {
    if (!this.slots.has(slot)) return;
    const { task } = slot;
    if ("progress" in message) {
      if (!task?.signal?.aborted) task?.onProgress?.(message.progress);
    } else if ("crash" in message) {
      this.recover(slot, message.crash);
    } else {
      if ("error" in message.reply) task?.reject(new EngineError(message.reply.error));
      else task?.resolve(message.reply.result);
      clearTimeout(slot.timer);
      slot.task = undefined;
      if (message.memoryBytes > MOST_KEPT_BYTES) this.end(slot);
      else this.dispatch();
    }
  }

  /**
   * A browser optimises a module while it runs, and every worker shares the outcome. In case that
   * went wrong, a call that crashes is made once more on a module that is compiled anew.
   */
  private recover(slot: Slot, crash: string): void {
    const { task } = slot;
    if (task && !task.hasCrashed && !task.signal?.aborted) {
      task.hasCrashed = true;
      slot.task = undefined;
      this.give(this.start(true), task);
      this.end(slot);
    } else if (crash === WRONG_ODDS) {
      this.end(slot, new WrongOdds());
    } else {
      const cause = `the engine broke off (${crash}), perhaps for lack of memory`;
      this.end(slot, failure(`${cause}; nothing is lost, so ask for less and try again`));
    }
  }

  private stop(task: Task): void {
    task.reject(stopped());
    if (this.queue.delete(task)) return;
    const slot = [...this.slots].find((one) => one.task === task);
    if (!slot) return;
    clearTimeout(slot.timer);
    slot.timer = setTimeout(() => this.end(slot), this.graceMs);
  }

  private end(slot: Slot, reason?: Error): void {
    clearTimeout(slot.timer);
    slot.thread.end();
    slot.task?.reject(reason);
    this.slots.delete(slot);
    this.dispatch();
  }
}
