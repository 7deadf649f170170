// The engine, on whatever workers it is given.
import { sharpen } from "./odds";
import { Pool, type Spawn, WrongOdds } from "./pool";
import type { Answer, Engine, Question } from "./protocol";
import { askShared } from "./sharing";

/** Just past the longest file that killdice reads, so that the engine can refuse it. */
const MOST_FILE_BYTES = 2 ** 22 + 1;

/** If this browser cannot compile the rules rightly, the interpreter plays them. */
async function soundly(
  question: Question,
  ask: (question: Question) => Promise<Answer>,
): Promise<Answer> {
  try {
    return await ask(question);
  } catch (error) {
    if (!(error instanceof WrongOdds)) throw error;
    const others = (question.fields ?? []).filter(([name]) => name !== "engine");
    return ask({ ...question, fields: [...others, ["engine", "reference"]] });
  }
}

/**
 * `workers` play the long jobs, and one more answers what is quick. No call is timed: the language's
 * limits end bad rules, and they are the same on a slow machine as on a fast one.
 */
export function connect(spawn: Spawn, workers: number): Engine {
  // The quick worker remembers the rules that it has compiled, so it is ended less readily.
  const quick = new Pool(spawn, 1, 500);
  const long = new Pool(spawn, workers, 150);
  const first = ({ name, bytes }: { name: string; bytes: Uint8Array }) => ({
    name,
    bytes: Array.from(bytes.subarray(0, MOST_FILE_BYTES)),
  });
  return {
    // It reads every example, which would hold up the first answer.
    catalogue: () => long.call("catalogue", {}),
    describe: (game, options) => quick.call("describe", { game }, options),
    open: (files) => quick.call("open", { files: files.map(first) }),
    asRules: (game) => quick.call("asRules", { game }),
    save: (game) => quick.call("save", { game }),
    reach: (game, parameter) => quick.call("reach", { game, parameter }),
    odds: (game, fields, show, options = {}) =>
      soundly({ command: "run", game, fields }, async (question) => {
        const rough = await quick.call("rough", { question }, { signal: options.signal });
        options.signal?.throwIfAborted();
        return sharpen(long, question, rough, show, options);
      }),
    ask: (asked, options = {}) =>
      soundly(asked, (question) =>
        question.command === "run" || question.command === "sweep"
          ? askShared(long, question, options, quick)
          : long.call("ask", { question }, options),
      ),
    explain: (game, fields, options) => long.call("explain", { game, fields }, options),
    close() {
      quick.close();
      long.close();
    },
  };
}
