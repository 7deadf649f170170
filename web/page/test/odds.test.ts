// Beginning, turning the numbers, and seeing the odds.
import assert from "node:assert/strict";
import { eventually } from "./browser";
import { agreesWithProgram, figureOf, sampleWith } from "./figures";
import type { Test } from "./suite";
import { HEADLINE, type Visitor } from "./visitor";

const labelsOfFigures = (visitor: Visitor) =>
  visitor.page.$$eval(".frame", (frames) => frames.map((frame) => frame.ariaLabel).join("\n"));

export const oddsTests: Test[] = [
  {
    name: "opens with an answer, and a dragged slider moves it",
    main: true,
    async run(visitor) {
      await visitor.sees("One wall, second game", "h1");
      await visitor.answered(/5[89]\.\d+%.*about 6 times in 10/s);
      await visitor.sees("Taken in melee", ".frame svg");
      await sampleWith(visitor, "20k");
      await visitor.answered(figureOf(visitor, "wall-game2 --trials 20k"));

      const box = await (await visitor.find("Attacking squads")).boundingBox();
      assert.ok(box);
      const { mouse } = visitor.page;
      await mouse.move(box.x + 0.25 * box.width, box.y + box.height / 2);
      await mouse.down();
      await mouse.move(box.x + 0.55 * box.width, box.y + box.height / 2, { steps: 6 });
      // The button is still down.
      await visitor.answered(figureOf(visitor, "wall-game2 --trials 20k --set attacker.squads=6"));
      await mouse.up();
      assert.equal(await visitor.valueOf("Attacking squads, typed"), "6");

      await visitor.keys("ArrowLeft", "ArrowLeft");
      await visitor.answered(figureOf(visitor, "wall-game2 --trials 20k --set attacker.squads=4"));
      await agreesWithProgram(visitor, "summary.csv");
    },
  },
  {
    name: "has a box, a switch and a menu, which are found, marked and reset",
    async run(visitor) {
      await sampleWith(visitor, "20k");
      await visitor.fill("Defending HMGs, typed", "4");
      await visitor.fill("Find a number", "targeting");
      await visitor.sees(/Targeting\s+assumed/, ".numbers");
      assert.equal(await visitor.count(".control"), 1);
      await visitor.choose("Targeting", "paired");
      await visitor.fill("Find a number", "opening_fire");
      await visitor.press(() => visitor.page.$("[role=switch]"));
      const others = "--set fire.targeting=paired --set grenades.opening_fire=true";
      await visitor.answered(
        figureOf(visitor, `wall-game2 --trials 20k ${others} --set defender.hmg=4`),
      );

      await visitor.fill("Find a number", "");
      await eventually(async () => assert.equal(await visitor.count(".control.changed"), 3));
      await visitor.click("Reset Defending HMGs to 2");
      await visitor.answered(figureOf(visitor, `wall-game2 --trials 20k ${others}`));
      await visitor.click("Reset all");
      await visitor.answered(figureOf(visitor, "wall-game2 --trials 20k"));
      assert.equal(await visitor.count(".control.changed"), 0);
    },
  },
  {
    name: "shows a refused number's cause, and no odds, until it is mended",
    async run(visitor) {
      await visitor.answered(/5[89]\.\d+%/);
      for (const [typed, cause] of [
        ["lots", /lots/],
        ["9", /more than the 6 men/],
      ] as const) {
        await visitor.fill("Defending HMGs, typed", typed);
        await visitor.sees(cause, `${HEADLINE} .problem`);
        assert.equal(await visitor.count(".answer"), 0);
        assert.equal(await visitor.valueOf("Defending HMGs, typed"), typed);
      }
      await visitor.click("Reset every number");
      await visitor.answered(/5[89]\.\d+%/);
    },
  },
  {
    name: "draws a count, also as at least, a barrage's ground and a town's map",
    async run(visitor) {
      await visitor.openGame("mortar-medium");
      await visitor.answered(/6\.4\d+.*on average/s);
      assert.match(await labelsOfFigures(visitor), /Men killed\. .* 6: 26\.\d+%/);
      await visitor.click("At least");
      await eventually(async () => assert.match(await labelsOfFigures(visitor), / 6: 81\.\d+%/));
      await visitor.click("Ranging time");
      await eventually(async () =>
        assert.match(await labelsOfFigures(visitor), /Ranging time.* 2: 86/),
      );
      await visitor.sees(
        /Man 1: 4[67]\..*?%4[67]Man 2.*?%87Man 3.*?%94Man 4.*?%97Man 5.*?%97Man 6.*?%94Man 7.*?%87/,
        ".frame svg",
      );

      await visitor.openGame("town-game2");
      await visitor.sees(/Entry.*Armory/, ".frame svg");
      assert.match(
        await labelsOfFigures(visitor),
        /The town\. The attack goes from house 1 to house 4\. [^.]* 4 to house 7\. House 1.* House 7: 2 squads\.$/m,
      );
    },
  },
  {
    name: "gives exact odds when they are quick",
    async run(visitor) {
      await visitor.openGame("keep-highest");
      // Exact odds are given up after a moment, which a busy machine may use up.
      await eventually(async () => {
        await visitor.answered("12.2");
        if ((await visitor.textOf(HEADLINE)).includes("exact odds")) return;
        await visitor.load();
        assert.fail("the odds were sampled");
      });
      await visitor.answered("12.245");
    },
  },
  {
    name: "counts the designer's own metrics, over the battles that fit a given",
    async run(visitor) {
      await sampleWith(visitor, "20k");
      await visitor.fill("Its name", "margin");
      await visitor.fill("Its test or sum", "attacker_kiled > 2", "Enter");
      await visitor.sees(/attacker_kiled.*attacker_killed/, ".refusal");
      await visitor.fill("Its test or sum", "defender_killed - attacker_killed", "Enter");
      await visitor.answered(/[-−]1\.1\d/);
      await visitor.fill("Count only battles where", "attacker_win");
      await visitor.answered(/Only battles where attacker_win.*5[89]\.\d+%/);
      assert.match(await agreesWithProgram(visitor, "summary.csv"), /,margin,1[12]\d{3},/);
      await visitor.click("Stop counting margin");
      await visitor.answered(/>99/);
    },
  },
  {
    name: "never shows an old answer as the new one, and stops when told to",
    main: true,
    async run(visitor) {
      await visitor.click("Sweep");
      await visitor.answered("Attacker wins", ".outcome");
      await visitor.click("More options");
      await visitor.fill("Battles for each", "1e12");
      await visitor.click("Stop the sweep");
      await visitor.sees("Stopped.", ".outcome");
      assert.equal(await visitor.count(".outcome .sentence"), 0);

      await visitor.click("Odds");
      await sampleWith(visitor, "1e12");
      await visitor.sees("%", `${HEADLINE} [data-state="running"]`);
      // Look in the very frame that follows a change.
      const states = await visitor.page.evaluate(async () => {
        const slider = document.querySelector("input[type=range]") as HTMLInputElement;
        slider.stepUp();
        slider.dispatchEvent(new Event("input"));
        await Promise.resolve();
        await Promise.resolve();
        return Array.from(document.querySelectorAll(".answer"), (answer) => answer.ariaBusy);
      });
      assert.deepEqual(states, ["true", "true", "true"]);
      await visitor.click("Stop the odds");
      await visitor.sees("Stopped.", HEADLINE);
      await visitor.fill("Battles to play", "20k");
      await visitor.answered(figureOf(visitor, "wall-game2 --trials 20k --set attacker.squads=4"));
    },
  },
];
