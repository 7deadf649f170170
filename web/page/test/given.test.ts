// "Count only battles where" holds on every screen, and is said wherever its figures go.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { agreesWithProgram, playEach, sampleWith, TAKEAWAYS, unzipped } from "./figures";
import { program, type Test } from "./suite";
import { OUTCOME, type Visitor } from "./visitor";

const GIVEN = "Count only battles where";
const SAID = "Given not void";

// Of the battles that are not void, 1 in 2 is won at first; of all of them, 1 in 8.
const RAIN = `"""Rain"""
need = param(4, 2, 6)
UNITS = {"levy": 4, "guard": 6}
red = param("levy", choices=list(UNITS))
red_men = param(10, 1, 60)
blue = param("levy", choices=list(UNITS))
blue_men = param(10, 1, 60)
def play():
    void = roll(d4) > 1
    ours, theirs = UNITS[red] * red_men * (7 - need), UNITS[blue] * blue_men * 3
    return result(win=not void and roll(d(ours + theirs)) <= ours, void=void)
`;

async function inTheDry(visitor: Visitor) {
  await visitor.click("Open", "New game");
  await visitor.write(RAIN);
  await visitor.answered(/12\.\d+%/);
  await visitor.click("Odds");
  await sampleWith(visitor, "20k");
  await visitor.fill(GIVEN, "not void");
  await visitor.answered(/(49|50|51)\.\d+%/);
}

/** The page's table is the program's, for a command that has the test. */
async function givenTable(visitor: Visitor, table: string): Promise<string> {
  await visitor.sees(SAID, `${OUTCOME} .figure`);
  assert.equal(await visitor.valueOf(GIVEN), "not void");
  return agreesWithProgram(visitor, table);
}

export const givenTests: Test[] = [
  {
    name: "names the given test on a sweep's figure, its card and its files",
    main: true,
    async run(visitor) {
      await inTheDry(visitor);
      await visitor.click("Sweep");
      await visitor.answered(/from 2[45]\.\d+%.* to 6[123]\.\d+%/, OUTCOME);
      await givenTable(visitor, "cells.csv");
      await visitor.sees(SAID, ".odds-card");
      const svg = readFileSync(await visitor.download("Download “Win, by need” as SVG"), "utf8");
      assert.ok(svg.includes(SAID));
      await visitor.click(TAKEAWAYS);
      const workbook = Object.values(unzipped(await visitor.download("Workbook"))).join();
      assert.match(workbook, /fit “not void”/);

      await visitor.click("Watch");
      for (let battle = 0; battle < 4; battle++) {
        await visitor.answered(new RegExp(`seed ${battle + 1}.*Void\\s+no`, "s"), OUTCOME);
        await visitor.click("Next battle");
      }
    },
  },
  {
    name: "compares, balances and checks only the battles that fit",
    main: true,
    async run(visitor) {
      await inTheDry(visitor);
      await visitor.click("Compare", "Pin this version as A");
      await visitor.fill("Need, typed", "6");
      await visitor.answered(/2[45]\.\d+%.* against (49|50)\.\d+%/, OUTCOME);
      await givenTable(visitor, "compare.csv");

      await visitor.click("Ask", "Choose among: remove 2", "Find settings");
      await visitor.answered(/nearest is Need = 4, at (49|50)\.\d+%/, OUTCOME);
      await givenTable(visitor, "balance.csv");
      await visitor.click("Use the nearest", "Check", "Add an expectation", "Check them");
      await visitor.answered(/pass\s+Win\s+[\d.]+% ±[\d.]+\s+45% to 55%/, OUTCOME);
      await givenTable(visitor, "check.csv");

      await visitor.click("Save and share");
      await visitor.download("my-game.kd");
      await visitor.download("my-game.toml");
      assert.match(program(visitor, "killdice check my-game.toml --format csv"), /pass.*not void/);
      assert.match(program(visitor, "cat my-game.toml"), /^# Count only battles where: not void$/m);
    },
  },
  {
    name: "weighs rules, armies and prices by only the battles that fit",
    async run(visitor) {
      await inTheDry(visitor);
      await visitor.click("Ask", "What matters");
      await playEach(visitor, "2000");
      await visitor.click("Weigh them");
      await visitor.answered("not void", OUTCOME);
      await givenTable(visitor, "sensitivity.csv");

      await visitor.click("Best army", "Play them all");
      await visitor.answered(/guard.*(49|50)\.\d+%/s, OUTCOME);
      await givenTable(visitor, "mix.csv");

      await visitor.click("Prices", "Find prices");
      await visitor.answered("guard", OUTCOME);
      assert.match(await givenTable(visitor, "prices.csv"), /^guard,(14\.[5-9]|15(\.[0-5]|,))/m);
    },
  },
];
