// What is typed in the boxes: the designer's own metrics, labels, and mistakes that stop nothing else.
import assert from "node:assert/strict";
import { eventually } from "./browser";
import { figureOf, playEach, sampleWith } from "./figures";
import { program, type Test } from "./suite";
import { HEADLINE, OUTCOME, type Visitor } from "./visitor";

async function count(visitor: Visitor, name: string, formula: string) {
  await visitor.fill("Its name", name);
  await visitor.fill("Its test or sum", formula, "Enter");
}

/** Waits until these, and no other boxes, are marked as refused. */
const marked = (visitor: Visitor, ...labels: string[]) =>
  eventually(async () => {
    const found = await visitor.page.$$eval('[aria-invalid="true"]', (boxes) =>
      boxes.map((box) => box.getAttribute("aria-label")),
    );
    assert.deepEqual(found, labels);
  });

export const boxTests: Test[] = [
  {
    name: "has one metric for a name in any case, which can be counted again or edited",
    main: true,
    async run(visitor) {
      await sampleWith(visitor, "20k");
      await count(visitor, "margin", "attacker_win + 10");
      await visitor.answered(/10\.5\d/);
      await count(visitor, "Margin", "attacker_win + 20");
      await visitor.answered(/20\.5\d/);
      await count(visitor, "wide", "MARGIN > 30");
      await visitor.answered(/<0\.0\d+%/);
      await count(visitor, "margin", "attacker_win + 30");
      await visitor.answered(/30\.5\d/);
      assert.equal(await visitor.count('[aria-label^="Stop counting"]'), 2);
      await visitor.choose("What to measure", "wide");
      await visitor.answered(/5[89]\.\d+%/);

      await visitor.fill("The test or sum for margin", "attacker_win + 40", "Enter");
      await visitor.answered(/>99/);
      await visitor.fill("The test or sum for wide", "margin >", "Enter");
      await marked(visitor, "The test or sum for wide");
      await visitor.sees(/margin\s+40\.5\d/, ".counts");
    },
  },
  {
    name: "marks a ratio that divides by zero, and goes on with the rest",
    main: true,
    async run(visitor) {
      await sampleWith(visitor, "20k");
      await count(visitor, "ratio", "attacker_killed // defender_killed");
      await visitor.answered("“ratio” is not counted");
      assert.doesNotMatch(await visitor.textOf(`${HEADLINE} .answer`), /%/);
      await marked(visitor, "The test or sum for ratio");
      await visitor.sees("Attackers killed", ".counts");
      await count(visitor, "dear", "ratio > 1");
      await visitor.answered("“dear” is not counted: it needs “ratio”");
      await visitor.click("Sweep");
      await visitor.sees("divides by zero", `${OUTCOME} .problem`);
      await visitor.choose("What to measure", "Attacker wins");
      await visitor.answered(figureOf(visitor, "wall-game2 --trials 20k"));
      await visitor.answered(/Attacker wins: from.*“ratio” is not counted/s, OUTCOME);

      // It is sound in the battles that are counted, but the program plays them all.
      await visitor.click("Odds");
      await visitor.fill("Count only battles where", "defender_killed > 0");
      await visitor.sees("ratio", ".counts");
      await marked(visitor);
      await visitor.click("Save and share");
      await visitor.sees("“ratio” is not counted", "dialog");
      await visitor.download("wall-game2.toml");
      assert.match(program(visitor, "killdice run wall-game2.toml --trials 20k"), /Attacker wins/);
      assert.match(program(visitor, "cat wall-game2.toml"), /^# ratio: attacker_killed \/\//m);
    },
  },
  {
    name: "marks a bad seed, number of battles, test or expectation",
    async run(visitor) {
      await sampleWith(visitor, "20k");
      await visitor.fill("Seed", "lucky");
      await marked(visitor, "Seed");
      await visitor.answered(figureOf(visitor, "wall-game2 --trials 20k"));
      await visitor.sees("The seed is not used: 'lucky'", ".note");
      await visitor.fill("Defending HMGs, typed", "3");
      await visitor.fill("Count only battles where", "1 // defender_killed > 0");
      await marked(visitor, "Count only battles where", "Seed");
      await visitor.sees("divides by zero", `${HEADLINE} .problem`);
      assert.doesNotMatch(await visitor.textOf(HEADLINE), /Reset every number/);
      await visitor.click("Count every battle", "Reset all");
      await visitor.fill("Battles to play", "lots");
      await marked(visitor, "Battles to play", "Seed");
      await visitor.answered(/5[89]\.\d+%/);
      await visitor.fill("Seed", "2");
      await visitor.fill("Battles to play", "20k");
      await marked(visitor);
      await visitor.answered(figureOf(visitor, "wall-game2 --trials 20k --seed 2"));

      await visitor.click("Ask", "Check", "Add an expectation", "Add an expectation");
      await visitor.fill("I expect: To 1", "65%");
      await visitor.fill("I expect: From 2", "most");
      await marked(visitor, "I expect: From 2", "I expect: To 2");
      await playEach(visitor, "100k");
      await visitor.click("Check them");
      await visitor.answered(/All 4 expectations hold.*is not checked: .*'most'/s, OUTCOME);
      await visitor.click("Save and share");
      await visitor.sees(/is not checked: .*'most'/, "dialog");
      await visitor.download("wall-game2.toml");
      assert.match(program(visitor, "killdice check wall-game2.toml --trials 100k"), /All 4/);
      assert.match(program(visitor, "cat wall-game2.toml"), /^# between = \["most","55%"\]/m);
    },
  },
  {
    name: "words its messages in its own labels",
    async run(visitor) {
      await visitor.fill("Defending HMGs, typed", "9");
      await visitor.sees(
        /“Defending HMGs” = 9 .* raise “Defending squads”/,
        `${HEADLINE} .problem`,
      );
      await visitor.click("Reset all", "Sweep");
      await visitor.choose("Try each value of: Number 1", "Defending HMGs");
      await visitor.fill("Try each value of: Values 1", "6..7");
      await visitor.answered(/skipped; in cell 2, “Defending HMGs” = 7/, OUTCOME);
      await visitor.click("Cells that were skipped");
      assert.doesNotMatch(await visitor.textOf(OUTCOME), /defender\./);
    },
  },
  {
    name: "reads its own labels and ranges in its boxes",
    async run(visitor) {
      await sampleWith(visitor, "20k");
      await count(visitor, "cheap", "Attacker wins and Attackers killed < 100");
      await visitor.find("Stop counting cheap");
      await visitor.answered(figureOf(visitor, "wall-game2 --trials 20k"));
      await visitor.fill("Count only battles where", "Attacker wins");
      await visitor.answered(/>99/);
      await visitor.fill("Count only battles where", "");
      await visitor.click("Watch");
      await visitor.fill("Find a battle where", "not Attacker wins");
      await visitor.answered(/Attacker wins\s+no/, OUTCOME);
      await visitor.click("Ask");
      await playEach(visitor, "5000");
      await visitor.fill("Aim for: Target 1", "45% to 55%", "Enter");
      await visitor.answered(/45% to 55%|45% and 55%/, OUTCOME);
    },
  },
];
