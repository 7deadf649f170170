// The game as files that the program reads. What would keep them from running is made a comment.
import type { Game, Saved } from "../engine/protocol";
import { entryOf, type Row } from "../forms/part";
import { GIVEN } from "../forms/parts";
import { ask } from "../state/asking";
import { engine } from "../state/described";
import { nameOf } from "../state/metrics";
import { faultOf } from "../state/odds";
import { expectationsIn, withText } from "./expectations";

/** A scenario has no key for the test. files/open.ts reads this line back. */
const GIVEN_LINE = /^# Count only battles where: .*\r?\n?/gm;
const TRYING_TRIALS = "10k";

const comment = (text: string) =>
  text.replace(/[^\P{Cc}\n]/gu, " ").replace(/^.+/gm, (line) => `# ${line}`);

/** The program plays a scenario's metrics in every battle, whatever the page is given. */
async function faultyMetrics(game: Game) {
  const { metrics = [] } = game;
  if (metrics.length === 0) return [];
  const notes = await ask({ command: "run", game, fields: [["trials", TRYING_TRIALS]] }, {}).then(
    ({ notes }) => notes,
    () => [], // Rules that go wrong in play are saved all the same.
  );
  return metrics.flatMap((text) => {
    const fault = notes.find(({ metric }) => metric === nameOf(text)) ?? faultOf(nameOf(text));
    return fault ? { text, why: fault.message } : [];
  });
}

/** With the expectations that are written on the page. `left` says what does not hold in them. */
export async function scenarioFiles(game: Game, rows: Row[]): Promise<Saved & { left: string[] }> {
  const given = entryOf(GIVEN).trim();
  const faulty = await faultyMetrics(game);
  const metrics = game.metrics?.filter((metric) => !faulty.some(({ text }) => text === metric));
  const saved = await (await engine()).save({ ...game, metrics });
  saved.files[saved.scenario] = saved.files[saved.scenario]?.replace(GIVEN_LINE, "") ?? "";

  const left: string[] = [];
  const texts: string[] = [];
  const leaveOut = (why: string, text: string) => {
    left.push(`${why}. It is saved as a comment.`);
    texts.push(comment(`\n${why}.\n${text.trim()}\n`));
  };
  for (const { text, why } of faulty) leaveOut(why, text);
  for (const { name, text, refusal } of await expectationsIn(saved, rows, given)) {
    if (refusal === undefined) texts.push(text);
    else leaveOut(`What is expected of “${name}” is not checked: ${refusal}`, text);
  }
  if (given) {
    texts.push(comment(`\nCount only battles where: ${given}\n`));
    left.push(
      `The scenario notes that only battles where ${given} are counted, and this page reads that ` +
        "back. The killdice program needs the test after --given.",
    );
  }
  return { ...withText(saved, texts), left };
}
