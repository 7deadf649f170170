// The engine, on whatever workers it is given.
import { sharpen } from "./odds";
import { Pool, type Spawn, WrongOdds } from "./pool";
import type { Answer, Field, Game, Loose, Question, Stoppable, Track, Watched } from "./protocol";
import { askShared } from "./sharing";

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
export function connect(spawn: Spawn, workers: number) {
  // The quick worker remembers the rules that it has compiled, so it is ended less readily.
  const quick = new Pool(spawn, 1, 500);
  const long = new Pool(spawn, workers, 150);
  return {
    // It reads every example, which would hold up the first answer.
    catalogue: () => long.call("catalogue", {}),

    /** Rejected for a mistake in the files, with its place. */
    describe: (game: Game, options?: Stoppable) => quick.call("describe", { game }, options),
    /** The game in files as they were saved, in any encoding that the program reads. Spreadsheets alone go into `game`. */
    open: (files: Loose[], game?: Game) =>
      quick.call("open", {
        files: files.map((file) => ("bytes" in file ? { ...file, bytes: [...file.bytes] } : file)),
        game,
      }),
    /** A game of a built-in kind as a rules file to edit, with the same values where it has them. */
    asRules: (game: Game) => quick.call("asRules", { game }),
    /** A scenario file with the game's values, title and metrics, and its rules files. */
    save: (game: Game) => quick.call("save", { game }),
    reach: (game: Game, parameter: Track) => quick.call("reach", { game, parameter }),

    /**
     * A run, for sliders: `show` gets a rough answer at once, then a sharper one, and then the exact
     * one if that is quick. The promise is for the last of them.
     */
    odds: (
      game: Game,
      fields: readonly Field[],
      show: (answer: Answer) => void,
      options: Watched = {},
    ) =>
      soundly({ command: "run", game, fields }, async (question) => {
        const rough = await quick.call("rough", { question }, { signal: options.signal });
        options.signal?.throwIfAborted();
        return sharpen(long, question, rough, show, options);
      }),
    /** Just what the command line would answer. Runs and sweeps use every core. */
    ask: (asked: Question, options: Watched = {}) =>
      soundly(asked, (question) =>
        question.command === "run" || question.command === "sweep"
          ? askShared(long, question, options, quick)
          : long.call("ask", { question }, options),
      ),
    /** Fields: `trial`, or `where`. Another `seed` gives another trial that fits. */
    explain: (game: Game, fields: readonly Field[], options?: Watched) =>
      long.call("explain", { game, fields }, options),

    /** Ends every worker. */
    close() {
      quick.close();
      long.close();
    },
  };
}

export type Engine = ReturnType<typeof connect>;
