// A run or a sweep on every worker. web/engine/calls.hpp says why the counts do not depend on it.
import type { Cell, Plan, Share } from "./calls";
import type { Pool } from "./pool";
import { type Answer, EngineError, type Question, type Watched } from "./protocol";

/** Enough that no worker idles for long at the end, and that a map fills in a little at a time. */
const PARTS_A_WORKER = 12;
const STRETCHES_A_WORKER = 16;
/** Each part compiles the rules again, as the plan did. If that was slow, there are few parts. */
const SLOW_PLAN_MS = 20;
const SLOW_PARTS_A_WORKER = 2;

export function sharesOf({ tasks, splits }: Plan, workers: number, planMs = 0): Share[] {
  const partsEach = planMs > SLOW_PLAN_MS ? SLOW_PARTS_A_WORKER : PARTS_A_WORKER;
  const parts = splits && tasks < workers ? Math.ceil((partsEach * workers) / tasks) : 1;
  const stretch = Math.ceil(tasks / (STRETCHES_A_WORKER * workers));
  const shares: Share[] = [];
  for (let first = 0; first < tasks; first += stretch) {
    const end = Math.min(tasks, first + stretch);
    for (let part = 0; part < parts; ++part) shares.push({ first, end, part, parts });
  }
  return shares;
}

/** A controller that is also aborted when `signal` is. */
export function within(signal?: AbortSignal): AbortController {
  const controller = new AbortController();
  if (signal?.aborted) controller.abort();
  signal?.addEventListener("abort", () => controller.abort(), { signal: controller.signal });
  return controller;
}

/** `drawer` shapes a sweep's charts as its cells come, so it should not be the busy `pool`. */
export async function askShared(
  pool: Pool,
  question: Question,
  options: Watched,
  drawer = pool,
): Promise<Answer> {
  const { onProgress, onSweep } = options;
  const controller = within(options.signal);
  const { signal } = controller;
  try {
    const began = performance.now();
    const plan = await pool.call("plan", { question }, { signal });
    const shares = sharesOf(plan, pool.size, performance.now() - began).map((share) => ({
      share,
      wanted: within(signal),
    }));
    let cells: Cell[] = [];
    let drawing = Promise.resolve();
    // One drawing is made at a time, and one that is out of date by its turn is passed over.
    const showCells = (more: Cell[]) => {
      const soFar = (cells = cells.concat(more));
      drawing = drawing.then(async () => {
        if (!onSweep || soFar !== cells) return;
        const charts = await drawer.call("draw", { question, cells }, { signal });
        if (!signal.aborted) onSweep(charts);
      });
      drawing.catch(() => undefined); // it is awaited later
    };
    showCells([]);

    let done = 0;
    const play = async ({ share, wanted }: (typeof shares)[number]) => {
      let own = 0;
      const advance = (progress: { share: number }) => {
        done += progress.share - own;
        own = progress.share;
        onProgress?.({ purpose: "", share: Math.min(1, done / shares.length) });
      };
      const played = await pool
        .call("play", { question, share }, { signal: wanted.signal, onProgress: advance })
        .catch((error: unknown) => {
          if (signal.aborted || !wanted.signal.aborted) throw error;
        });
      if (!played) return [];
      // After a fault, only the tasks before it are still worth finishing.
      const { fault, faultyTask = Infinity } = played;
      if (fault && faultyTask === Infinity) throw new EngineError(fault);
      if (fault) for (const one of shares) if (one.share.first >= faultyTask) one.wanted.abort();
      showCells(played.cells);
      return [played.results];
    };
    const results = (await Promise.all(shares.map(play))).flat();
    const gathered = await pool.call("gather", { question, results }, { signal });
    await drawing;
    if (!("fault" in gathered)) return gathered;
    cells = [];
    showCells(gathered.cells);
    await drawing;
    throw new EngineError(gathered.fault);
  } finally {
    controller.abort(); // if one share failed, the others are of no use
  }
}
