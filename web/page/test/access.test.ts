// Every screen, for a screen reader, a keyboard and a phone.
import assert from "node:assert/strict";
import type { Test } from "./suite";
import { HEADLINE, OUTCOME, type Visitor } from "./visitor";

async function checkEveryScreen(visitor: Visitor) {
  const check = async () => {
    await visitor.checkAccess();
    const overflow = await visitor.page.evaluate(
      () => document.documentElement.scrollWidth - innerWidth,
    );
    assert.ok(overflow <= 0, `the page is ${overflow} pixels too wide`);
  };
  const checkAnswered = async (text: string) => {
    await visitor.answered("%");
    await visitor.answered(text, OUTCOME);
    await check();
  };
  await visitor.click("Count something of your own", "Download the tables");
  await visitor.answered("%");
  await check();
  await visitor.click("Sweep", "Add a second number");
  await checkAnswered("Print an odds card");
  await visitor.click(
    "Compare",
    "Pin this version as A",
    "Ask",

    "Find settings",
  );
  await checkAnswered("The nearest");
  await visitor.click("Use the nearest", "Compare");
  await checkAnswered("B minus A");
  await visitor.click("Rules", "Edit all of its rules");
  await visitor.enterEditor();
  await visitor.click("Watch");
  await checkAnswered("Trial 1");
  await visitor.click("Rules");
  await visitor.enterEditor();
  await visitor.page.keyboard.type("?");
  await visitor.sees("wall.kd, line", `${HEADLINE} .problem`);
  await check();
  for (const dialog of ["Open", "Save and share"]) {
    await visitor.click(dialog);
    await visitor.find("Close");
    await check();
    await visitor.keys("Escape");
  }
}

export const accessTests: Test[] = [
  { name: "has no serious fault of access on any screen", run: checkEveryScreen },
  {
    name: "fits a phone, in the dark",
    async prepare(page) {
      await page.setViewport({ width: 360, height: 740 });
      await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    },
    async run(visitor) {
      await visitor.click("Numbers");
      await visitor.fill("Defending HMGs, typed", "0");
      await visitor.answered(/6[01]\.\d+%/);
      await visitor.checkAccess();
      const desk = await visitor.page.evaluate(
        () => getComputedStyle(document.body).backgroundColor,
      );
      assert.equal(desk, "rgb(23, 22, 20)");
      await visitor.click("Odds");
      await checkEveryScreen(visitor);
    },
  },
  {
    name: "works by the keyboard alone",
    async run(visitor) {
      const tabTo = async (label: string) => {
        for (let presses = 0; presses < 200; presses++) {
          await visitor.keys("Tab");
          const reached = await visitor.page.evaluate((label) => {
            const { ariaLabel, textContent } = document.activeElement as HTMLElement;
            return (
              document.activeElement !== document.body &&
              (ariaLabel ?? textContent).trim().startsWith(label)
            );
          }, label);
          if (reached) return;
        }
        assert.fail(`Tab never reaches ${label}`);
      };
      await visitor.answered(/5[89]\.\d+%/);
      await tabTo("Open");
      await visitor.keys("Enter");
      await tabTo("firefight");
      await visitor.keys("Enter");
      await visitor.answered(/39\.\d+%/);
      await tabTo("Rifles, typed");
      await visitor.keys("Tab", "End");
      await visitor.answered(/58\.\d+%/);
      await tabTo("Rules");
      await visitor.keys("Space");
      await tabTo("The text of");
      // The editor is no trap.
      await visitor.keys("Escape");
      await tabTo("Licences");
      await visitor.keys("Enter");
      await visitor.sees("Permission is hereby granted", "dialog");
    },
  },
];
