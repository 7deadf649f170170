// What the engine tells the page, of sound games and of bad ones.
import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { connect } from "../../src/engine/client";
import type { Chart, Drawing } from "../../src/engine/document";
import { EngineError, type Field, type Game, type Remark } from "../../src/engine/protocol";
import { spawn } from "./node";

const VOLLEY =
  "men = param(4, 1, 9)\ndef play():\n    return result(hits=pool(men, d6).count(6))\n";
const rules = (text: string): Game => ({ scenario: "mine.kd", files: { "mine.kd": text } });
const file = (name: string, text: string, encoding: BufferEncoding = "utf8") => ({
  name,
  bytes: Buffer.from(text, encoding),
});

async function refusal(promise: Promise<unknown>): Promise<Remark> {
  const error = await promise.then(
    () => undefined,
    (reason: unknown) => reason,
  );
  assert.ok(error instanceof EngineError, `not refused: ${String(error)}`);
  return error.remark;
}

function drawingIn<Sort extends Drawing["sort"]>(charts: Chart[], sort: Sort) {
  const found = charts.find(({ panels }) => panels[0]?.drawing.sort === sort);
  return (found?.panels[0]?.drawing ?? assert.fail(`no ${sort}`)) as Drawing & { sort: Sort };
}

describe("the engine", () => {
  const engine = connect(spawn, 2);
  after(() => engine.close());
  const wall: Game = { scenario: "wall-game2" };
  const run = (game: Game, ...fields: Field[]) => engine.ask({ command: "run", game, fields });

  it("describes each built-in and example with values that can be swept", async () => {
    const { builtIns, examples } = await engine.catalogue();
    for (const { game, title } of [...builtIns, ...examples]) {
      const { parameters, ...description } = await engine.describe(game);
      assert.equal(description.title, title);
      assert.ok(parameters.length === 0 || parameters[0]?.isForce);
      for (const { name, control, values, slider, initial } of parameters) {
        assert.ok(control === "text" || values !== "", name);
        if (slider) assert.ok(slider.trackLow <= +initial && +initial <= slider.trackHigh, name);
      }
    }
  });

  it("opens files without the folders that they name", async () => {
    const { game } = await engine.open([
      file("raid.toml", 'rules = "/home/alice/private/raid.kd"\n'),
      file("raid.kd", VOLLEY),
    ]);
    assert.deepEqual(game.files, { "raid.toml": 'rules = "raid.kd"\n', "raid.kd": VOLLEY });
  });

  it("keeps what is changed, and drops only what the rules do not allow", async () => {
    const set = { "defender.hmg": "99", "attacker.squads": "0", gone: "1" };
    const { game, dropped } = await engine.describe({ ...wall, set });
    assert.deepEqual(game.set, { "defender.hmg": "99" });
    assert.deepEqual(
      dropped.map(({ name }) => name),
      ["attacker.squads", "gone"],
    );
    assert.match((await refusal(run(game))).message, /defender\.hmg/);
  });

  it("counts the designer's metrics to the last answer, and drops a bad one", async () => {
    const metrics = ["lead: defender_killed - attacker_killed", "typo: defnder_killed", "1 + 1"];
    const { game, dropped, ...description } = await engine.describe({ ...wall, metrics });
    assert.deepEqual(
      dropped.map(({ name }) => name),
      metrics.slice(1),
    );
    assert.equal(description.metrics.at(-1)?.name, "lead");
    const { odds, remarks } = await engine.odds(game, [["given", "attacker_win"]], () => undefined);
    assert.equal(odds?.metrics.at(-1)?.name, "lead");
    assert.match(remarks.join(), /The given test is met 59\.\d+%/);
    const unfit = await run(wall, ["trials", "100"], ["given", "attacker_killed > 99"]);
    assert.equal(unfit.odds, undefined);
    assert.match(unfit.sentence, /no trial/i);
  });

  it("puts a house rule's own parameters first", async () => {
    const { parameters, game } = await engine.describe(
      rules('include("wall.kd")\nbags = param(1, 0, 25)\n'),
    );
    assert.deepEqual(Object.keys(game.files ?? {}), ["mine.kd", "wall.kd"]);
    assert.deepEqual(
      parameters.slice(0, 2).map(({ name, values }) => `${name}=${values}`),
      ["bags=0..25", "attacker_squads=1..10"],
    );
  });

  it("gives a mistake its place, in characters, and a bad field its name", async () => {
    const mistake = await refusal(engine.describe(rules('def play():\n    x = ["é", d7x]\n')));
    assert.deepEqual(mistake.place, { file: "mine.kd", line: 2, column: 15 });
    assert.doesNotMatch(mistake.message, /mine\.kd|\n/);
    assert.equal((await refusal(run(wall, ["trials", "lots"]))).field, "trials");
    const fields: Field[] = [
      ["vary", "fire.spot_chance=0..100"],
      ["vary", "reaction.loser=0..100"],
    ];
    assert.match(
      (await refusal(engine.ask({ command: "sweep", game: wall, fields }))).message,
      /10,201 cells/,
    );
  });

  it("works out the bars of a count, and of 'at least'", async () => {
    const { figures } = await run(rules(VOLLEY), ["engine", "exact"]);
    const { chances, at_least } = drawingIn(figures, "histogram").distributions[0] ?? assert.fail();
    assert.deepEqual(
      chances.map(({ text }) => text),
      ["48.23%", "38.58%", "11.57%", "1.54%", "0.08%"],
    );
    assert.deepEqual(
      at_least.slice(0, 2).map(({ text }) => text),
      ["100%", "51.77%"],
    );
  });

  it("fills in a sweep as it runs, with cells that lead to the same figures", async () => {
    const seen: Chart[][] = [];
    const few: Field = ["trials", "1000"];
    const { figures } = await engine.ask(
      {
        command: "sweep",
        game: wall,
        fields: [few, ["vary", "attacker.squads=4,2,3"], ["vary", "defender.hmg=6,7"]],
      },
      { onSweep: (soFar) => seen.push(soFar) },
    );
    // Cells that finish while others are being drawn are drawn together.
    const finished = seen.map(
      (charts) => drawingIn(charts, "heat_map").squares.texts.filter(Boolean).length,
    );
    assert.deepEqual([finished[0], finished.at(-1)], [0, 6]);
    assert.ok(
      finished.every((count, at) => count > (finished[at - 1] ?? -1)),
      finished.join(),
    );
    assert.deepEqual(seen.at(-1), figures);

    const { down, across, values, texts } = drawingIn(figures, "heat_map").squares;
    const set = { ...down.steps[2]?.set, ...across.steps[0]?.set };
    assert.deepEqual(set, { "attacker.squads": "4", "defender.hmg": "6" });
    assert.deepEqual([values[5], texts[5]], [null, "skipped"]);
    const { mean, value, margin } =
      (await run({ ...wall, set }, few)).odds?.metrics[0]?.figure ?? assert.fail();
    assert.deepEqual([values[4], texts[4]], [mean, `${value} ${margin}`]);
  });

  it("turns a built-in into rules with its values, and says which it cannot take", async () => {
    const { game, notes } = await engine.asRules({
      scenario: "wall-game1",
      set: { "melee.ties": "defender" },
    });
    const { rules, expectations } = await engine.describe(game);
    assert.equal(rules, "wall.kd");
    assert.deepEqual(
      expectations,
      (await engine.describe({ scenario: "wall-game1" })).expectations,
    );
    assert.equal(game.set?.attacker_squads, "10");
    assert.match(notes[0]?.message ?? "", /= defender/);
    const { setting } = await engine.ask({
      command: "compare",
      pinned: { scenario: "wall-game1" },
      game: { ...game, set: { ...game.set, squad_men: "4" } },
      fields: [["trials", "100"]],
    });
    assert.deepEqual(
      setting[0]?.rows.map(({ entries }) => entries.slice(1)),
      [
        ["built in", "wall.kd"],
        ["3", "4"],
      ],
    );
  });

  it("finds how far a slider can go, past any gap in the values that are allowed", async () => {
    const game = rules(`${VOLLEY}assert men % 2 == 0, "they come in pairs"\n`);
    const { low, high } = await engine.reach(game, { name: "men", low: 1, high: 9, step: 1 });
    assert.deepEqual([low?.value, high?.value], [2, 8]);
    assert.match(high?.reason ?? "", /in pairs/);
    const long = await engine.reach(wall, { name: "defender.hmg", low: 0, high: 480, step: 1 });
    assert.deepEqual([long.low, long.high?.value], [undefined, 6]);
  });

  it("opens loose files in any encoding, and a file with a mistake to be mended", async () => {
    const { game, notes } = await engine.open([
      file("volley.kd", VOLLEY),
      file("other.kd", VOLLEY),
      file("club.toml", '\ufeffrules = "rules/volley.kd"\r\ntitle = "Café"\r\n', "utf16le"),
    ]);
    assert.deepEqual(Object.keys(game.files ?? {}), ["club.toml", "rules/volley.kd"]);
    assert.match(notes[0]?.message ?? "", /other\.kd is left out/);
    assert.equal((await engine.describe(game)).title, "Café");
    const broken = await engine.open([file("old.kd", "# Café\nx = (", "latin1")]);
    assert.equal(broken.game.files?.["old.kd"], "# Café\nx = (");
    const early = await engine.open([file("club.toml", 'title = \nrules = "firefight.kd"\n')]);
    assert.equal(early.missing, "firefight.kd");
    assert.match((await refusal(engine.open([file("a.xlsx", "PK\x03\x04")]))).message, /workbook/);
  });

  it("links a battle's throws to their lines", async () => {
    const { lines, sentence, tables } = await engine.explain(rules(VOLLEY), [
      ["where", "hits==3"],
      ["dice", ""],
    ]);
    assert.match(sentence, /Trial [\d,]+ of seed 1/i);
    assert.equal(lines.find(({ place }) => place)?.place?.line, 3);
    assert.deepEqual(
      tables[0]?.rows.map(({ entries }) => entries),
      [["Hits", "3"]],
    );
  });

  it("writes an option that takes no value by itself", async () => {
    for (const flag of ["dice", "brief"]) {
      const { commandLine } = await engine.explain(rules(VOLLEY), [[flag, ""]]);
      assert.ok(commandLine.endsWith(` --${flag}`), commandLine);
    }
  });

  it("refuses rules that never end, eat memory or nest too deep, and goes on", async () => {
    const play = (body: string) => rules(`def play():\n${body}\n    return result(n=n)\n`);
    const bad: [Game, RegExp][] = [
      [play("    n = 1\n    while n > 0:\n        n = roll(d6)"), /loop|while|rounds/],
      [play("    n = len([[roll(d6)] * 90000 for i in range(90000)])"), /memory|steps|MiB/],
      [play(`    n = ${"(".repeat(5000)}1${")".repeat(5000)}`), /deep|nest/],
      [
        rules(
          `def f(n):\n    return ${"1 + (".repeat(40)}f(n + 1)${")".repeat(40)}\ndef play():\n    return result(n=f(roll(d6)))\n`,
        ),
        /deep|call/,
      ],
    ];
    for (const [game, cause] of bad) {
      const { message, place } = await refusal(engine.odds(game, [], () => undefined));
      assert.match(message, cause);
      assert.equal(place?.file, "mine.kd");
    }
    assert.equal((await run(wall, ["trials", "10"])).quality, "sampled");
  });

  it("stops a job that would take days, and answers the next", async () => {
    const controller = new AbortController();
    const endless = engine.ask(
      { command: "run", game: wall, fields: [["trials", "1e13"]] },
      { signal: controller.signal, onProgress: () => controller.abort() },
    );
    await assert.rejects(endless, { name: "AbortError" });
    assert.match((await run(wall, ["trials", "10"])).method, /10 trials/);
  });
});
