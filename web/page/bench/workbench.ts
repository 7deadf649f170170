// Times the workbench in Chromium: scripts/workbench --bench. Nothing here fails for being slow.
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { loadavg } from "node:os";
import { basename, dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import type { Page } from "puppeteer-core";
import type { Engine } from "../src/engine/client";
import type { Game } from "../src/engine/protocol";
import type * as workers from "../src/engine/workers";
import { fileFrom, launch } from "../test/browser";
import { HEADLINE, PAGE, Visitor } from "../test/visitor";

declare global {
  interface Window {
    /** When the headline next shows a new answer, on the page's own clock. */
    nextAnswer(): Promise<number>;
    firstAnswer: Promise<number>;
    sliderDelay: Promise<number>;
    workers: typeof workers;
    engines: Engine[];
  }
}

const REPEATS = 5;
/** For the last tab to close and the new one to start, which is no work of the page's. */
const SETTLING_MS = 1000;
const inProject = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const WALL_RULES = inProject("examples/rules/wall.kd");
const wholeGame = (name: string, blocks: number) => ({
  scenario: inProject(`tests/data/language/games/${name}.kd`),
  trials: blocks * 65_536,
});
/** Each has about a second's trials. */
const RACES = [
  { scenario: "wall-game2", trials: 70e6 },
  { scenario: "mortar-medium", trials: 100e6 },
  { scenario: "town-game2", trials: 3e6 },
  { scenario: WALL_RULES, trials: 50e6 },
  wholeGame("fleets", 32),
  wholeGame("platoon", 6),
  wholeGame("gangs", 12),
  wholeGame("companies", 8),
  wholeGame("hedgerow", 2),
];

const median = (all: number[]) => [...all].sort((a, b) => a - b)[all.length >> 1] ?? NaN;
const spread = (all: number[]) =>
  `${median(all).toFixed(0)} ms (${Math.min(...all).toFixed(0)} to ${Math.max(...all).toFixed(0)})`;
const report = (what: string, found: string, goal: string) =>
  console.log(`${what.padEnd(48)}${found.padEnd(26)}goal: ${goal}`);

const browser = await launch("chromium");

/** The page, opened with no storage and no compiled code kept. */
async function withPage<T>(use: (page: Page) => Promise<T>): Promise<T> {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  await page.evaluateOnNewDocument(`
    window.nextAnswer = () => new Promise((resolve) => {
      const shown = () => document.querySelector('${HEADLINE} .answer[aria-busy="false"]')?.textContent;
      const before = shown();
      const observer = new MutationObserver(() => {
        if (!/%/.test(shown() ?? "") || shown() === before) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now()));
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    });
    window.firstAnswer = nextAnswer();`);
  await pause(SETTLING_MS);
  await page.goto(PAGE);
  return use(page).finally(() => context.close());
}

/** From each key press on the first slider to the frame that shows its answer. */
async function sliderDelays(page: Page, file?: string): Promise<number[]> {
  const visitor = new Visitor(page, "", "");
  await visitor.answered("%");
  if (file !== undefined) {
    await visitor.openFiles(file);
    await visitor.sees("Attacker squads");
  }
  const delays = [];
  for (let press = 0; press < REPEATS; ++press) {
    await visitor.answered("%");
    await page.focus("input[type=range]");
    await page.evaluate(() => {
      const answer = window.nextAnswer();
      window.sliderDelay = new Promise((resolve) =>
        addEventListener("keydown", (key) => resolve(answer.then((at) => at - key.timeStamp)), {
          once: true,
        }),
      );
    });
    await page.keyboard.press("ArrowRight");
    delays.push(await page.evaluate(() => window.sliderDelay));
  }
  return delays;
}

function bundled(name: string): string {
  const entry = fileURLToPath(new URL(`../src/engine/${name}`, import.meta.url));
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    write: false,
    globalName: "workers",
  });
  return outputFiles.map((file) => file.text).join("");
}

function timeNative(scenario: string, trials: number, threads: number): number {
  const start = performance.now();
  execFileSync(fileFrom("KILLDICE"), [
    "run",
    scenario,
    `--trials=${trials}`,
    `--threads=${threads}`,
    "--simd=SSE4",
  ]);
  return performance.now() - start;
}

/** The page's own engine on one worker and on two, and the program, taking turns. */
async function race(page: Page) {
  await new Visitor(page, "", "").answered("%");
  const module = readFileSync(join(dirname(fileFrom("KILLDICE_PAGE")), "wasm", "killdice.wasm"));
  await page.evaluate(`${bundled("workers.ts")}; window.workers = workers`);
  await page.evaluate(
    async (wasm, source) => {
      window.engines = await Promise.all(
        [1, 2].map((count) => window.workers.startOnWorkers(wasm, source, count)),
      );
    },
    gzipSync(module).toString("base64"),
    bundled("worker.ts"),
  );
  for (const { scenario, trials } of RACES) {
    const name = basename(scenario);
    const game: Game = name.endsWith(".kd")
      ? { scenario: name, files: { [name]: readFileSync(scenario, "utf8") } }
      : { scenario };
    const time = (engine: number) =>
      page.evaluate(
        async (engine, game, trials) => {
          const start = performance.now();
          await window.engines[engine]?.ask({ command: "run", game, fields: [["trials", trials]] });
          return performance.now() - start;
        },
        engine,
        game,
        String(trials),
      );
    const [ofNative, ofOne, nativeGain] = [[] as number[], [] as number[], [] as number[]];
    for (let turn = 0; turn < REPEATS; ++turn) {
      const one = await time(0);
      ofOne.push(one / (await time(1)));
      const native = timeNative(scenario, trials, 1);
      ofNative.push(native / one);
      nativeGain.push(native / timeNative(scenario, trials, 2));
    }
    report(
      `${game.scenario}: one worker over native SSE4`,
      median(ofNative).toFixed(2),
      "0.5 or more",
    );
    report(`${game.scenario}: two workers over one`, median(ofOne).toFixed(2), "1.6 or more");
    // Cores that are shared with other work give less than two to anything.
    console.log(`  (the program's two threads over one: ${median(nativeGain).toFixed(2)})`);
  }
}

try {
  console.log(
    `${await browser.version()}, load ${loadavg()[0]?.toFixed(1) ?? ""} at the start; medians`,
  );
  report(
    "The file",
    `${(statSync(fileFrom("KILLDICE_PAGE")).size / 1e6).toFixed(2)} MB`,
    "under 5",
  );
  const openings = [];
  for (let turn = 0; turn < REPEATS; ++turn) {
    openings.push(await withPage((page) => page.evaluate(() => window.firstAnswer)));
  }
  report("From opening to the first answer", spread(openings), "1500");
  report("From a slider to an answer, built in", spread(await withPage(sliderDelays)), "100");
  const withRules = await withPage((page) => sliderDelays(page, WALL_RULES));
  report("From a slider to an answer, wall.kd", spread(withRules), "100");
  await withPage(race);
} finally {
  await browser.close();
}
