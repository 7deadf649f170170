// Writing rules, comparing versions, and watching a battle.
import assert from "node:assert/strict";

import { agreesWithProgram } from "./figures";
import { program, type Test } from "./suite";
import { EDITOR, HEADLINE, OUTCOME, PAGE } from "./visitor";

export const SUGGESTION =
  ".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]";

export const rulesTests: Test[] = [
  {
    name: "has an editor with colours, completion and mistakes in place, whose params make controls",
    main: true,
    async run(visitor) {
      await visitor.click("Open", "New game");
      await visitor.answered(/34\.\d+%/);
      await visitor.sees("pool(men, d6).at_least(5)", ".guide");
      await visitor.sees("d6", ".code-die");
      await visitor.sees("return", ".code-keyword");

      // The words to complete come with the version.
      await visitor.sees(/killdice \d\S* plays/);
      const { keyboard } = visitor.page;
      await visitor.enterEditor();
      await visitor.control("a");
      await keyboard.type("luck = param(30, 0, 100)\nsure = True");
      await visitor.sees(/^True/, SUGGESTION);
      await keyboard.type("\ndef play():\nreturn result(win=chan");
      await visitor.sees(/^chance/, SUGGESTION);

      await visitor.keys("Enter");
      await keyboard.type("lcuk");
      await visitor.sees(/line 4.*lcuk.*luck/s, `${HEADLINE} .problem`);
      await visitor.sees(/^lcuk$/, ".cm-lintRange-error");
      assert.equal(await visitor.count(".answer"), 0);

      await visitor.keys("Backspace", "Backspace", "Backspace");
      await keyboard.type("uck");
      await visitor.answered(/(29\.9|30\.0)\d*%/);
      assert.equal(await visitor.count(".cm-lintRange-error"), 0);
      assert.equal(await visitor.count(".control"), 1);
      await visitor.fill("Luck, typed", "75");
      await visitor.answered(/(74\.9|75\.0)\d*%/);
    },
  },
  {
    name: "compares a pinned version with a changed number, and with a changed rule",
    main: true,
    async run(visitor) {
      await visitor.click("Compare", "Pin this version as A");
      await visitor.answered("A is pinned", OUTCOME);
      await visitor.fill("Defending HMGs, typed", "4");
      await visitor.answered(/points lower in B.*Defending HMGs\s+2\s+4/is, OUTCOME);
      await visitor.sees("Held in melee", ".frame svg");
      await agreesWithProgram(visitor, "compare.csv");
      await visitor.click("Swap A and B");
      await visitor.answered(/points higher in B.*Defending HMGs\s+4\s+2/is, OUTCOME);

      const rules = (needed: number) =>
        `def play():\n    return result(hit=roll(d4) >= ${needed})\n`;
      await visitor.click("Open", "New game");
      await visitor.write(rules(4));
      await visitor.answered(/2[45]\.\d+%/);
      await visitor.click("Compare", "Pin this version as A", "Rules");
      await visitor.write(rules(2));
      await visitor.click("Compare");
      await visitor.answered(/is (49|50)\.\d+ ±\S+ points higher in B/i, OUTCOME);
      await agreesWithProgram(visitor, "compare.csv");
    },
  },
  {
    name: "tells the next battle, or one that fits a test, and goes to its lines",
    async run(visitor) {
      await visitor.click("Watch", "Next battle");
      await visitor.answered("Trial 2 of seed 1", OUTCOME);
      const told = program(visitor, "killdice explain wall-game2 --trial 2").replace(/\s+/g, " ");
      const lines = (await visitor.textOf(".story span")).split("\n");
      assert.ok(lines.length > 10);
      for (const line of lines) assert.ok(told.includes(line.replace(/\s+/g, " ")), line);

      await visitor.openGame("firefight");
      await visitor.click("Watch");
      await visitor.fill("Find a battle where", "turns >= 5", "Enter");
      await visitor.answered("Turn 5:", OUTCOME);
      const first = await visitor.textOf(".story");
      await visitor.click("Next battle");
      await visitor.answered(/seed 2.*Turn 5:/s, OUTCOME);
      assert.notEqual(await visitor.textOf(".story"), first);
      await visitor.choose("Show", "Every throw");
      await visitor.click("firefight.kd:21");
      await visitor.sees("given = pool(ours.men, d6)", ".cm-activeLine");
    },
  },
  {
    name: "takes a newcomer to a fair scenario with a house rule, sent as a link",
    main: true,
    async run(visitor, newTab) {
      await visitor.fill("Defending HMGs, typed", "1");
      await visitor.click("Rules", "Add a house rule");
      await visitor.sees("My house rule", "h1");
      await visitor.answered(/(59\.9|60\.0)\d*%/);

      await visitor.click("Change a rule", "wins melee");
      await visitor.sees("def wins_melee(chargers, holders):", EDITOR);
      await visitor.page.keyboard.type("\nif chance(booby_trap): return False");
      await visitor.sees("booby_trap", `${HEADLINE} .problem`);
      await visitor.control("End");
      await visitor.page.keyboard.type("booby_trap = param(0, 0, 100)");
      await visitor.find("Booby trap, typed");
      await visitor.answered(/(59\.9|60\.0)\d*%/);

      await visitor.click("Make it fair");
      await visitor.answered(/^(?!No ).*within 2 points of 50%/, OUTCOME);
      await visitor.click("Use the nearest");
      await visitor.answered("A fair fight");
      const trap = await visitor.valueOf("Booby trap, typed");
      assert.equal(trap, "20");
      await visitor.click("Rename");
      await visitor.page.keyboard.type("Mind the door\n");
      const link = await visitor.link();

      await visitor.page.evaluate(() => localStorage.clear());
      const friend = await newTab();
      await friend.load("about:blank");
      await friend.load(new URL(link, PAGE).href);
      await friend.sees("Mind the door", "h1");
      await friend.answered("A fair fight");
      assert.equal(await friend.valueOf("Booby trap, typed"), trap);
      await friend.click("Rules");
      await friend.sees("if chance(booby_trap): return False", EDITOR);
    },
  },
];
