// The engine in WebAssembly gives the program's files, by the command that it shows.
import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { connect } from "../../src/engine/client";
import type { Document } from "../../src/engine/document";
import type { Answer, Field, Game, Question } from "../../src/engine/protocol";
import { resultsOf, spawn } from "./node";

const HOUSE_RULE = `include("wall.kd")\nGRENADE = 4\n`;
const PERCENTAGES = [
  "fire.spot_chance",
  "fire.assault_chance",
  "reaction.loser",
  "reaction.per_man_lost",
  "reaction.fall_back_above",
];
const FEW: Field = ["trials", "20001"];

/** Their figures are only counted, or divided once. The others' go through each C library's own maths. */
const SAME_TO_THE_BYTE = ["cells.csv", "distributions.csv", "men.csv"];
/** A share of the figure, or of 1 for a smaller one, which may be a difference of chances. */
const TOLERANCE = 1e-11;

const wordsOf = ({ sentence, method, setting, tables, remarks }: Document) => ({
  sentence,
  method,
  remarks,
  tables: [...setting, ...tables].map(({ rows, ...rest }) => ({
    ...rest,
    rows: rows.map(({ entries }) => entries),
  })),
});

function assertSameInProgram(answer: Answer) {
  const { files: tables, commandLine, commandFiles } = answer;
  assert.ok(tables.length > 0);
  const [brief = "", ...files] = resultsOf(commandLine, commandFiles, [
    "brief.json",
    ...tables.map((table) => table.name),
  ]);
  const saved = JSON.parse(brief) as Document;
  // The Odds screen has lists of its own in place of a run's tables.
  assert.deepEqual(wordsOf(answer), wordsOf(answer.odds ? { ...saved, tables: [] } : saved));
  for (const [index, { name, csv }] of tables.entries()) {
    const [ours, theirs] = [csv.split(/[,\n]/), files[index]?.split(/[,\n]/) ?? []];
    assert.equal(ours.length, theirs.length, name);
    for (const [place, entry] of ours.entries()) {
      const [a, b] = [parseFloat(entry), Number(theirs[place])];
      const near =
        !SAME_TO_THE_BYTE.includes(name) && Math.abs(a - b) < TOLERANCE * Math.max(1, Math.abs(b));
      assert.ok(entry === theirs[place] || near, `${name}: ${entry} is not ${theirs[place] ?? ""}`);
    }
  }
}

describe("the engine agrees with the program", () => {
  const engine = connect(spawn, 3);
  after(() => engine.close());
  const wall: Game = { scenario: "wall-game2", set: { "defender.hmg": "3" } };
  const house: Game = { scenario: "my rule's.kd", files: { "my rule's.kd": HOUSE_RULE } };
  const edited: Game = { ...house, files: { "my rule's.kd": HOUSE_RULE.replace("4", "5") } };
  const warbands: Game = { scenario: "w.kd", files: { "w.kd": 'include("warbands.kd")' } };
  const questions: Record<string, Question> = {
    "a run in parts": { command: "run", game: wall, fields: [["seed", "18446744073709551615"]] },
    "a run with fewer blocks than parts": { command: "run", game: wall, fields: [["trials", "3"]] },
    "a run to a precision": { command: "run", game: wall, fields: [["precision", "0.5%"]] },
    "a town": { command: "run", game: { scenario: "town-game2" }, fields: [FEW] },
    "the reference engine": { command: "run", game: wall, fields: [FEW, ["engine", "reference"]] },
    "a barrage's exact odds": {
      command: "run",
      game: { scenario: "mortar-light" },
      fields: [["engine", "exact"]],
    },
    "a rules file with a test": {
      command: "run",
      game: house,
      fields: [FEW, ["metric", "attacker_killed>=2"]],
    },
    "a sweep with skipped cells": {
      command: "sweep",
      game: wall,
      fields: [FEW, ["vary", "defender.hmg=0..7"], ["vary", "attacker.squads=1..7"]],
    },
    "a sweep of two cells in parts": {
      command: "sweep",
      game: { scenario: "mortar-medium" },
      fields: [
        ["trials", "100k"],
        ["vary", "target.spacing=0.5,1.25"],
      ],
    },
    "a comparison of two texts of one file": {
      command: "compare",
      pinned: house,
      game: edited,
      fields: [FEW],
    },
    balance: {
      command: "balance",
      game: wall,
      fields: [FEW, ["tune", "attacker.squads=1..6"], ["target", "attacker_win=50%"]],
    },
    sensitivity: { command: "sensitivity", game: wall, fields: [["trials", "512"]] },
    "a sweep of its own metric, given a test, with cells left out": {
      command: "sweep",
      game: { ...house, metrics: ["margin: defender_killed - attacker_killed"] },
      fields: [
        FEW,
        ["metric", "margin"],
        ["given", "attacker_win"],
        ["vary", "attacker_squads=1..5"],
        ["only", "attacker_squads != 2"],
      ],
    },
    "a run in parts, given a test": {
      command: "run",
      game: { scenario: "mortar-light" },
      fields: [["given", "killed >= 4"]],
    },
    "a sample of more combinations than 32 bits can number": {
      command: "sensitivity",
      game: wall,
      fields: [["trials", "64"], ...PERCENTAGES.map((name): Field => ["vary", `${name}=0..100`])],
    },
    matchups: {
      command: "matchups",
      game: warbands,
      fields: [FEW, ["ours", "red=all"], ["theirs", "blue=all"]],
    },
    price: {
      command: "price",
      game: warbands,
      fields: [
        ["trials", "2001"],
        ["ours", "red,red_men"],
        ["theirs", "blue,blue_men"],
        ["base", "shields=8"],
        ["budget", "120"],
      ],
    },
    check: { command: "check", game: wall, fields: [FEW] },
  };
  for (const [name, question] of Object.entries(questions)) {
    it(`on ${name}`, async () => assertSameInProgram(await engine.ask(question)));
  }

  it("on each answer on the way from rough to exact", async () => {
    const shown: Answer[] = [];
    const { examples } = await engine.catalogue();
    const morale = examples.find((example) => example.name === "morale");
    assert.ok(morale);
    const last = await engine.odds(morale.game, [], (answer) => shown.push(answer));
    assert.equal(shown[0]?.quality, "rough");
    assert.notEqual(last.quality, "rough");
    assert.equal(shown.at(-1), last);
    await engine.odds(morale.game, [["trials", "20k"]], (answer) => shown.push(answer));
    shown.forEach(assertSameInProgram);
  });

  it("that the vector engine has played a sweep that was shared out", async () => {
    const fields: Field[] = [FEW, ["vary", "attacker_squads=1..3"]];
    assert.deepEqual((await engine.ask({ command: "sweep", game: house, fields })).notes, []);
  });

  it("on every example", async () => {
    const { examples } = await engine.catalogue();
    assert.ok(examples.length > 0);
    for (const { game } of examples) {
      const fields: Field[] = [["trials", "2001"]];
      if (JSON.stringify(game).includes("choose(")) fields.push(["practice", "2001"]);
      assertSameInProgram(await engine.ask({ command: "run", game, fields }));
    }
  });

  it("on a game that was saved as files", async () => {
    for (const game of [
      { ...wall, metrics: ["rout: attacker_fell_back >= 3"] },
      { ...house, set: { defender_hmg: "4" }, title: 'A "b" <c>' },
    ]) {
      const { files } = await engine.ask({ command: "run", game, fields: [FEW] });
      const saved = await engine.save(game);
      const line = `killdice run "${saved.scenario}" --trials ${FEW[1]}`;
      assert.deepEqual(resultsOf(line, saved.files, ["cells.csv"]), [files[0]?.csv]);
    }
  });
});
