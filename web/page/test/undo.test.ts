// Taking changes back, and the actions that must lose nothing.
import assert from "node:assert/strict";
import { eventually } from "./browser";
import { fileIn, type Test } from "./suite";
import { EDITOR, HEADLINE, OUTCOME, type Visitor } from "./visitor";

const HMGS = "Defending HMGs, typed";
const GIVEN = "Count only battles where";

const holds = (visitor: Visitor, label: string, text: string) =>
  eventually(async () => assert.equal(await visitor.valueOf(label), text));

async function rename(visitor: Visitor, title: string) {
  await visitor.click("Rename");
  await visitor.page.keyboard.type(`${title}\n`);
  await visitor.sees(title, "h1");
}

/** Drags a slider from its left end to its right, in several moves. */
async function dragAcross(visitor: Visitor, label: string) {
  const box = (await (await visitor.find(label)).boundingBox()) ?? assert.fail();
  const { mouse } = visitor.page;
  const y = box.y + box.height / 2;
  await mouse.move(box.x + 2, y);
  await mouse.down();
  for (const part of [0.2, 0.4, 0.7, 1]) await mouse.move(box.x + part * box.width, y);
  await mouse.up();
}

export const undoTests: Test[] = [
  {
    name: "takes back a change of any sort, with the button or the keys, and after a reload",
    main: true,
    async run(visitor) {
      await visitor.fill(HMGS, "4");
      await rename(visitor, "The orchard");
      await visitor.click("Compare", "Pin this version as A", "Reset all", "Rules");
      await visitor.click("Add a house rule");
      await visitor.sees("My house rule", EDITOR);
      await visitor.write("# all gone");
      await visitor.openGame("mortar-light");
      await visitor.sees("A light mortar", "h1");
      await visitor.load();

      await visitor.click("Undo");
      await visitor.sees("# all gone", EDITOR);
      await visitor.enterEditor();
      await visitor.control("z");
      await visitor.sees("My house rule", EDITOR);
      await visitor.control("z");
      await visitor.sees("This game is built in");
      await visitor.control("z");
      await holds(visitor, HMGS, "4");
      await visitor.click("Undo");
      await visitor.sees("Did a change do anything?");
      await visitor.click("Undo");
      await visitor.sees("One wall", "h1");
      await visitor.click("Undo");
      await holds(visitor, HMGS, "2");
      assert.equal(await visitor.count("[aria-label=Undo]:disabled"), 1);

      await visitor.control("y");
      await holds(visitor, HMGS, "4");
      await visitor.click("Redo", "Redo", "Redo", "Redo", "Redo");
      await visitor.sees("# all gone", EDITOR);
    },
  },
  {
    name: "takes back a whole drag, which stops short of values that are refused",
    async run(visitor) {
      await dragAcross(visitor, "Defending HMGs");
      await holds(visitor, HMGS, "6");
      await visitor.sees(/It goes no further: .*“Defending HMGs”/, ".numbers");
      await visitor.answered("%");
      await visitor.click("Undo");
      await holds(visitor, HMGS, "2");

      await visitor.fill("Defending squads, typed", "3");
      await dragAcross(visitor, "Defending HMGs");
      await holds(visitor, HMGS, "9");

      // In a box that is half typed, the keys are the browser's.
      await visitor.fill(HMGS, "1", "End");
      await visitor.control("z");
      await visitor.keys("Escape");
      await holds(visitor, HMGS, "9");

      await visitor.openGame("wall");
      await visitor.answered("%");
      await dragAcross(visitor, "Defender hmg");
      await holds(visitor, "Defender hmg, typed", "6");
      await visitor.sees("more HMGs than men", ".numbers");
    },
  },
  {
    name: "takes back the removal of a game",
    async run(visitor) {
      await rename(visitor, "The orchard");
      await visitor.openGame("mortar-light");
      await visitor.click("Open", "Remove The orchard", "Close", "Open");
      assert.doesNotMatch(await visitor.textOf("dialog"), /The orchard/);
      await visitor.click("Close", "Undo", "Open", "The orchard");
      await visitor.sees("The orchard", "h1");
    },
  },
  {
    name: "loses nothing to a swap or to a house rule",
    async run(visitor) {
      await visitor.click("Compare", "Pin this version as A", "Odds");
      await visitor.fill(HMGS, "4");
      await rename(visitor, "The orchard");
      await visitor.click("Count something of your own");
      await visitor.fill("Its name", "lead");
      await visitor.fill("Its test or sum", "defender_killed - attacker_killed", "Enter");
      await visitor.answered(/\d/);
      await visitor.fill(GIVEN, "attacker_killed >= 1");
      await visitor.click("More options");
      await visitor.fill("Seed", "7");
      await visitor.click("Sweep");
      await visitor.choose("Try each value of: Number 1", "Defending grenades");
      await visitor.fill("Try each value of: Values 1", "0,3");
      await visitor.click("Ask", "Check", "Add an expectation");
      await visitor.fill("I expect: From 1", "-3");

      await visitor.click("Compare", "Swap A and B");
      await holds(visitor, HMGS, "2");
      await visitor.answered(/lead.*Defending HMGs\s+4\s+2/s, OUTCOME);
      await visitor.sees("attacker_killed >= 1", OUTCOME);
      await visitor.click("Rules", "Add a house rule");
      await visitor.sees("My house rule", EDITOR);

      await visitor.sees("The orchard", "h1");
      await holds(visitor, "What to measure", "lead");
      await visitor.click("Compare");
      await visitor.answered(/built in.*4\s+2/s, OUTCOME);
      await visitor.click("Ask");
      await visitor.sees("the attacker has a slight edge");
      await holds(visitor, "I expect: From 1", "-3");
      await visitor.click("Sweep", "More options");
      await holds(visitor, "Try each value of: Number 1", "defender_grenades");
      await holds(visitor, "Try each value of: Values 1", "0,3");
      await holds(visitor, "Seed", "7");
      await holds(visitor, GIVEN, "attacker_killed >= 1");
    },
  },
  {
    name: "takes the designer's own scenario into a house rule, comments and all",
    async run(visitor) {
      const scenario = `# For Tuesday
kind = "assault"
title = "Club night"
[defender]
hmg = 3  # Dave insists
[melee]
ties = "defender"
[[expect]]
name = "still close"
metric = "attacker_win"
between = [0.4, 0.6]
`;
      await visitor.openFiles(fileIn(visitor, "club.toml", scenario));
      await visitor.sees("Club night", "h1");
      await visitor.click("Rules", "Add a house rule");
      await visitor.sees("Line 8 of club.toml is now a comment", ".notice");
      await holds(visitor, "Defender hmg, typed", "3");
      await visitor.sees("Club night", "h1");
      await visitor.click("club.toml");
      await visitor.sees(/house-rule\.kd.*For Tuesday.*Dave insists.*# ties.*\nname/s, EDITOR);
    },
  },
  {
    name: "lets the later of a slider and a default hold",
    async run(visitor) {
      const rules = (usual: number) =>
        `need = param(${usual}, 1, 4)\ndef play():\n    return result(hit=roll(d4) >= need)\n`;
      fileIn(visitor, "shot.kd", rules(4));
      await visitor.openFiles(
        fileIn(visitor, "shot.toml", 'rules = "shot.kd"\nneed = 3\n'),
        `${visitor.folder}/shot.kd`,
      );
      await holds(visitor, "Need, typed", "3");
      await visitor.click("Rules");
      await visitor.write(rules(2));
      await visitor.answered(/7[45][.%]/);

      await visitor.click("Open", "New game");
      await visitor.write(rules(4));
      await visitor.fill("Need, typed", "3");
      await visitor.write(`${rules(4)}# no change to the default\n`);
      await visitor.answered(/(49|50)[.%]/);
      await visitor.write(rules(2));
      await visitor.answered(/7[45][.%]/);
      await holds(visitor, "Need, typed", "2");
      await visitor.click("Undo");
      await holds(visitor, "Need, typed", "3");
      await visitor.sees("param(4, 1, 4)", EDITOR);
    },
  },
  {
    name: "keeps a finished answer when the game is renamed",
    async run(visitor) {
      await visitor.click("Ask", "Check", "Check them");
      await visitor.answered("expectations", OUTCOME);
      await rename(visitor, "The orchard");
      await visitor.answered("%", HEADLINE);
      await visitor.answered("expectations", OUTCOME);
    },
  },
];
