// Sweeps, and the forms of the Ask screen.
import assert from "node:assert/strict";
import { eventually } from "./browser";
import { agreesWithProgram, playEach, sampleWith, TAKEAWAYS } from "./figures";
import { program, type Test } from "./suite";
import { HEADLINE, OUTCOME, type Visitor } from "./visitor";

const MARCH = `miles = param(1, 1, 100000)
pace = param(3, 3, 4)
def play():
    gone = 0
    while gone < miles:
        gone += roll(d(pace))
    return result(just_so=gone == miles)
`;

/** Its table is too short from the sixth value of n on. */
const LATE = `n = param(1, 1, 99)
T = [1, 2, 3, 4, 5]
def play():
    return result(x=T[roll(d(n)) - 1])
`;

/** For each list of values, the number of cells that come before the fault. */
async function sweepIntoFault(visitor: Visitor, finishedOf: Record<string, number>) {
  await visitor.click("Open", "New game");
  await visitor.write(LATE);
  await visitor.find("N, typed");
  await visitor.click("Sweep");
  for (const [values, finished] of Object.entries(finishedOf)) {
    await visitor.fill("Try each value of: Values 1", values);
    await visitor.sees(`That is cell ${finished + 1}, where n = 6`, `${OUTCOME} .problem`);
    await eventually(async () => assert.equal(await visitor.count(".pickable"), finished));
  }
}

export const questionTests: Test[] = [
  {
    name: "sweeps one number or two, goes to a picked cell, and prints an odds card",
    main: true,
    async run(visitor) {
      await visitor.click("Sweep");
      await visitor.fill("Try each value of: Values 1", "1..4");
      await visitor.answered(/from 6\.\d+%.* to 7[45]\.\d+%/, OUTCOME);
      assert.equal(await visitor.count(".pickable"), 4);

      await visitor.click("Add a second number");
      await visitor.choose("Try each value of: Number 2", "Defending HMGs");
      await visitor.fill("Try each value of: Values 2", "0,3,9");
      await visitor.answered("Defending HMGs", OUTCOME);
      // Nine HMGs are more than the defenders can carry, so those cells are skipped.
      await eventually(async () => assert.equal(await visitor.count(".pickable"), 8));
      await visitor.answered("Print an odds card", OUTCOME);
      const where = async () => [
        await visitor.valueOf("Attacking squads, typed"),
        await visitor.valueOf("Defending HMGs, typed"),
      ];
      await visitor.press(() =>
        visitor.page.$(
          "::-p-xpath(//*[local-name()='rect'][starts-with(., 'Attacking squads: 2, Defending HMGs: 3')])",
        ),
      );
      await visitor.answered(/33\.\d+%/);
      assert.deepEqual(await where(), ["2", "3"]);
      await (await visitor.find("Attacker wins. Use the arrow keys")).focus();
      await visitor.keys("ArrowLeft");
      // The exact odds, or the sampled ones on a machine too busy for them.
      await visitor.answered(/37\.03%|36\.95%/);
      await visitor.keys("ArrowDown");
      await visitor.answered(/6[01]\.\d+%/);
      assert.deepEqual(await where(), ["3", "0"]);
      await visitor.click("Curves");
      await visitor.sees("a curve for each value of “Defending HMGs”");
      await agreesWithProgram(visitor, "cells.csv");
    },
  },
  {
    name: "fills a map in as it runs",
    async run(visitor) {
      await visitor.click("Open", "New game");
      await visitor.write(MARCH);
      await visitor.find("Pace, typed");
      await visitor.click("Sweep", "Add a second number");
      // The first four cells take a moment, and the last two far longer than the test waits.
      await visitor.fill("Try each value of: Values 1", "1,2,100000");
      await playEach(visitor, "2M");
      await eventually(async () =>
        assert.equal(await visitor.count(`[data-state="running"] .pickable`), 4),
      );
      await visitor.click("Stop the sweep");
      await visitor.sees("Stopped.", OUTCOME);
      assert.equal(await visitor.count(".pickable"), 4);
    },
  },
  {
    name: "keeps the cells that come before a fault",
    main: true,
    // So many that a worker takes several at once.
    run: (visitor) => sweepIntoFault(visitor, { "1..99": 5, "6..7": 0 }),
  },
  {
    name: "keeps the cells before a fault when workers share each of them",
    prepare: (page) =>
      page.evaluateOnNewDocument(
        `Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 })`,
      ),
    run: (visitor) => sweepIntoFault(visitor, { "4..6": 2 }),
  },
  {
    name: "calls only the first result fair, and keeps typed goals on the way to it",
    async run(visitor) {
      await visitor.click("Open", "New game");
      await visitor.write(
        "need = param(6, 2, 6)\ndef play():\n    return result(win=roll(d6) >= need, rain=roll(d2) == 1)\n",
      );
      await visitor.answered(/16\.\d+%.*Make it fair/s);
      await visitor.choose("What to measure", "Rain");
      await visitor.answered(/(49|50)\.\d+%/);
      assert.doesNotMatch(await visitor.textOf(HEADLINE), /fair/);
      await visitor.click("Sweep");
      await visitor.answered("Print an odds card", OUTCOME);
      assert.equal(await visitor.count(".odds-card .fair"), 0);

      await visitor.click("Ask");
      await visitor.fill("Aim for: Target 1", "40%..60%");
      await visitor.choose("What to measure", "Win");
      await visitor.press(() => visitor.page.$(".fairness button"));
      await visitor.answered("Need = 4", OUTCOME);
      assert.equal(await visitor.valueOf("Aim for: Target 2"), "40%..60%");
      await visitor.fill("Aim for: Target 1", "30%..35%");
      await visitor.press(() => visitor.page.$(".fairness button"));
      assert.equal(await visitor.valueOf("Aim for: Target 1"), "30%..35%");
      await visitor.fill("Need, typed", "4");
      await visitor.answered("A fair fight");
      await visitor.click("Odds");
      await sampleWith(visitor, "100");
      await visitor.answered(/(4[5-9]|5[0-5])[.\d]*%\s+±(9|10).*Make it fair/s);
    },
  },
  {
    name: "keeps a finished answer when the game is renamed",
    async run(visitor) {
      await visitor.click("Ask", "Check");
      await playEach(visitor, "100k");
      await visitor.click("Check them");
      await visitor.answered("All 3 expectations hold", OUTCOME);
      await visitor.click("Rename");
      await visitor.fill("Title", "The long wall", "Enter");
      await visitor.sees("The long wall", "h1");
      await visitor.answered("All 3 expectations hold", OUTCOME);
      await visitor.click(TAKEAWAYS);
      assert.match(await visitor.download("Workbook"), /the-long-wall\.xlsx$/);
    },
  },
  {
    name: "prints the odds card alone",
    async run(visitor) {
      await visitor.click("Sweep", "Add a second number");
      await visitor.fill("Try each value of: Values 1", "2..3");
      await visitor.choose("Try each value of: Number 2", "Defending squads");
      await visitor.fill("Try each value of: Values 2", "1..3");
      await eventually(async () =>
        assert.equal(await visitor.count(`[data-state="done"] .odds-card tbody td`), 6),
      );
      await visitor.page.evaluate(() => (window.print = () => (document.title = "printed")));
      await visitor.click("Print an odds card");
      assert.equal(await visitor.page.title(), "printed");

      await visitor.page.emulateMediaType("print");
      const paper = await visitor.textOf("body");
      const csv = program(
        visitor,
        "killdice sweep wall-game2 --vary attacker.squads=2..3 --vary defender.squads=1..3 --trials 100k --format csv",
      );
      const chances = csv
        .trim()
        .split("\n")
        .slice(1)
        .map((row) => Math.round(100 * Number(row.split(",")[5])));
      assert.match(
        paper,
        new RegExp(["2", ...chances.slice(0, 3), "3", ...chances.slice(3)].join("\\s+")),
      );
      assert.match(paper, /One wall, second game.*Attacker wins: chance in 100/s);
      assert.doesNotMatch(paper, /Turn the numbers|Try each value|Save and share/);
    },
  },
  {
    name: "finds settings for several goals, and drops the answer when the game changes",
    async run(visitor) {
      await visitor.click("Ask");
      await visitor.fill("Choose among: Values 1", "2..4");
      await visitor.choose("Choose among: Number 2", "Defending HMGs");
      await visitor.fill("Choose among: Values 2", "0..6");
      await visitor.fill("Aim for: Target 1", "56%..60%");
      await visitor.click("Add a goal");
      await visitor.choose("Aim for: Measure 2", "Attackers killed");
      await visitor.fill("Aim for: Target 2", "2..2.1", "Enter");
      await visitor.answered(/Attacking squads = 3 and Defending HMGs = 3/, OUTCOME);
      await visitor.sees("Attacking squads 3, Defending HMGs 3", ".frame svg");
      await agreesWithProgram(visitor, "goals.csv");
      await visitor.click("Use the nearest");
      await visitor.answered(/58\.\d+%/);
      await visitor.answered("In use", OUTCOME);

      await visitor.fill("Defending squads, typed", "3");
      await visitor.sees("Something has changed");
      assert.equal(await visitor.count(`${OUTCOME} .answer`), 0);
      await visitor.fill("Choose among: Values 1", "1..four", "Enter");
      await visitor.sees("four", `${OUTCOME} .problem`);
    },
  },
  {
    name: "weighs the assumed rules, and checks expectations",
    async run(visitor) {
      await visitor.click("Ask", "What matters");
      await playEach(visitor, "1000");
      await visitor.click("Weigh them");
      await visitor.answered("The missing rule that matters most is “Targeting”", OUTCOME);
      await visitor.sees(/^\s*.*Targeting/s, ".frame svg");

      await visitor.click("Check");
      await visitor.sees("the attacker has a slight edge");
      await playEach(visitor, "100k");
      await visitor.click("Check them");
      await visitor.answered("All 3 expectations hold", OUTCOME);
      await visitor.click("Add an expectation", "Check them");
      await visitor.answered(/fail\s+Attacker wins\s+[\d.]+% ±[\d.]+\s+45% to 55%/, OUTCOME);
      assert.match(await agreesWithProgram(visitor, "check.csv"), /0\.45,0\.55,fail/);
    },
  },
  {
    name: "finds the best army, and what each unit should cost",
    async run(visitor) {
      await visitor.click("Ask", "Prices");
      await visitor.sees("each side needs a menu of the same units");
      await visitor.openGame("warbands");
      await visitor.click("Ask", "Best army");
      const fixed = /Held fixed.*Red men = 12, Blue men = 11.*No budget is set/;
      await visitor.sees(fixed, "form");
      await playEach(visitor, "5000");
      await visitor.click("Play them all");
      await visitor.answered("best play", OUTCOME);
      await visitor.answered(fixed, OUTCOME);
      await visitor.sees("shields", ".frame svg");
      await agreesWithProgram(visitor, "mix.csv");

      await visitor.click("Prices");
      await playEach(visitor, "5000");
      await visitor.click("Find prices");
      await visitor.answered("shields", OUTCOME);
      await visitor.sees("shields", ".frame svg");
      assert.match(await agreesWithProgram(visitor, "prices.csv"), /^shields,10,/m);
    },
  },
];
