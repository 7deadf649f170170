// The engine, on whatever workers it is given.
import { sharpen } from "./odds";
import { Pool, type Spawn } from "./pool";
import type { Engine, Question, Stoppable } from "./protocol";
import { askShared } from "./sharing";

/** Just past the longest file that killdice reads, so that the engine can refuse it. */
const MOST_FILE_BYTES = 2 ** 22 + 1;

/** The watchdog's patience with a quick call. Rules meet a limit of the language's long before it. */
const QUICK_LIMIT_MS = 30_000;

/** `workers` play the long jobs, and one more answers what is quick. */
export function connect(spawn: Spawn, workers: number): Engine {
  // The quick worker remembers the rules that it has compiled, so it is ended less readily.
  const quick = new Pool(spawn, 1, 500);
  const long = new Pool(spawn, workers, 150);
  const soon = (options?: Stoppable) => ({ signal: options?.signal, limitMs: QUICK_LIMIT_MS });
  const first = ({ name, bytes }: { name: string; bytes: Uint8Array }) => ({
    name,
    bytes: Array.from(bytes.subarray(0, MOST_FILE_BYTES)),
  });
  return {
    // It reads every example, which would hold up the first answer.
    catalogue: () => long.call("catalogue", {}),
    describe: (game, options) => quick.call("describe", { game }, soon(options)),
    open: (files) => quick.call("open", { files: files.map(first) }, soon()),
    asRules: (game) => quick.call("asRules", { game }, soon()),
    save: (game) => quick.call("save", { game }, soon()),
    async odds(game, fields, show, options = {}) {
      const question: Question = { command: "run", game, fields };
      const rough = await quick.call("rough", { question }, soon(options));
      options.signal?.throwIfAborted();
      return sharpen(long, question, rough, show, options);
    },
    ask: (question, options = {}) =>
      question.command === "run" || question.command === "sweep"
        ? askShared(long, question, options)
        : long.call("ask", { question }, options),
    explain: (game, fields, options) => long.call("explain", { game, fields }, options),
    close() {
      quick.close();
      long.close();
    },
  };
}
