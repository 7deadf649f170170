// Checks of what the page shows against the program.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { fileIn, program } from "./suite";
import type { Visitor } from "./visitor";

export const TAKEAWAYS = "Download the tables";

/** The chance of a run's metric of interest, as the program prints it: "59.04%". */
export function figureOf(visitor: Visitor, run: string): string {
  const printed = program(visitor, `killdice run ${run}`);
  return /: ([\d.]+%) ±/.exec(printed)?.[1] ?? assert.fail(printed);
}

/** Makes the page play a set number of battles, so that its figure is the program's to the digit. */
export async function sampleWith(visitor: Visitor, trials: string) {
  await visitor.click("Count something of your own", "More options");
  await visitor.fill("Battles to play", trials);
}

export async function playEach(visitor: Visitor, trials: string) {
  await visitor.click("More options");
  await visitor.fill("Battles for each", trials);
}

export function unzipped(path: string): Record<string, string> {
  const entries = Object.entries(unzipSync(readFileSync(path)));
  return Object.fromEntries(entries.map(([name, bytes]) => [name, strFromU8(bytes)]));
}

/** Runs the command line that the page shows, and expects the very table that the page gives. */
export async function agreesWithProgram(visitor: Visitor, table: string): Promise<string> {
  await visitor.click(TAKEAWAYS);
  const path = await visitor.download(table);
  if ((await visitor.textOf(".screen")).includes("The files that it reads")) {
    const files = unzipped(await visitor.download("The files that it reads"));
    for (const [name, text] of Object.entries(files)) fileIn(visitor, name, text);
  }
  const commandLine = await visitor.valueOf("Command line");
  // A check that fails, or a search that finds nothing, has an answer too.
  program(visitor, `${commandLine} --out again --force || [ $? = 1 ]`);
  const csv = readFileSync(path, "utf8");
  assert.equal(csv, program(visitor, `cat again/${basename(path)}`));
  await visitor.click(TAKEAWAYS);
  return csv;
}
