// Figures, on the page and as files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { eventually } from "./browser";
import { playEach, TAKEAWAYS, unzipped } from "./figures";
import type { Test } from "./suite";
import { OUTCOME, type Visitor } from "./visitor";

/** Where these shapes are on the screen, and what they say. */
const boxesOf = (visitor: Visitor, selector: string) =>
  visitor.page.$$eval(selector, (shapes) =>
    shapes.map((shape) => ({
      ...(shape.getBoundingClientRect().toJSON() as Record<
        "left" | "right" | "top" | "bottom",
        number
      >),
      text: shape.textContent,
    })),
  );

async function sweepSquadsAndGuns(visitor: Visitor) {
  await visitor.click("Sweep", "Add a second number");
  await playEach(visitor, "2000");
  await visitor.fill("Try each value of: Values 1", "1..8");
  await visitor.choose("Try each value of: Number 2", "Defending HMGs");
  await visitor.fill("Try each value of: Values 2", "0..6");
  await eventually(async () =>
    assert.equal(await visitor.count(`[data-state="done"] .pickable`), 56),
  );
}

export const drawingTests: Test[] = [
  {
    name: "picks a cell of the map by a tap, and not by a finger that scrolls",
    prepare: (page) => page.setViewport({ width: 1100, height: 600, hasTouch: true }),
    async run(visitor) {
      await sweepSquadsAndGuns(visitor);
      const { touchscreen } = visitor.page;
      const middleOfCell = async () => {
        const { left, top } = (await boxesOf(visitor, ".pickable"))[36] ?? assert.fail();
        return [left + 10, top + 10] as const;
      };
      await visitor.page.$eval(".frame", (frame) => frame.scrollIntoView({ block: "end" }));
      const [x, y] = await middleOfCell();
      await touchscreen.touchStart(x, y);
      for (const up of [20, 40, 60]) await touchscreen.touchMove(x, y - up);
      await touchscreen.touchEnd();
      await eventually(async () => assert.ok((await middleOfCell())[1] < y));
      await visitor.page.mouse.click(...(await middleOfCell()), { button: "right" });
      assert.equal(await visitor.count(".control.changed"), 0);

      // A tap on a page that is still moving only stops it.
      await eventually(async () => {
        await visitor.page.$eval(".frame", (frame) => frame.scrollIntoView({ block: "end" }));
        await touchscreen.tap(...(await middleOfCell()));
        assert.equal(await visitor.valueOf("Attacking squads, typed"), "6");
      });
      assert.equal(await visitor.valueOf("Defending HMGs, typed"), "1");
    },
  },
  {
    name: "draws the 50% line between the squares on either side of it",
    async run(visitor) {
      await sweepSquadsAndGuns(visitor);
      // Two squads lose more often than not, and three win, whatever the guns.
      const squares = await boxesOf(visitor, ".pickable");
      const [line] = await boxesOf(visitor, '.frame path[pointer-events="none"]');
      const [above, below, last] = [squares[7], squares[14], squares[20]];
      assert.ok(line && above && below && last);
      assert.ok(above.bottom <= line.top && line.bottom <= below.top);
      assert.ok(line.left <= below.left && last.right <= line.right);
    },
  },
  {
    name: "goes to the row of a figure that is pressed, and on by the arrow keys",
    async run(visitor) {
      await visitor.click("Sweep");
      await playEach(visitor, "2000");
      await visitor.fill("Try each value of: Values 1", "4..6");
      await visitor.answered("Attacking squads: 6", OUTCOME);
      await visitor.click("How the fights end");
      await visitor.press(() => visitor.page.$(".fold .pickable"));
      assert.equal(await visitor.valueOf("Attacking squads, typed"), "4");
      await (await visitor.find("How the fights end. Use the arrow keys")).focus();
      await visitor.keys("ArrowDown");
      assert.equal(await visitor.valueOf("Attacking squads, typed"), "5");
    },
  },
  {
    name: "keeps the labels of seven curves apart",
    async run(visitor) {
      await sweepSquadsAndGuns(visitor);
      await visitor.click("Curves");
      await visitor.sees("a curve for each value");
      const labels = await boxesOf(visitor, '.frame [aria-label="text"] text');
      assert.deepEqual(
        labels
          .map(({ text }) => text)
          .sort()
          .join(""),
        "0123456",
      );
      const [frame] = await boxesOf(visitor, ".frame svg");
      let above = { top: (frame?.top ?? NaN) - 11 };
      for (const label of labels.sort((a, b) => a.top - b.top)) {
        assert.ok(label.top >= above.top + 11, `${label.text} is on another label, or cut off`);
        above = label;
      }
    },
  },
  {
    name: "draws an open goal's band to the edge, and all that was changed in a downloaded figure",
    async run(visitor) {
      const changes = {
        "Attacking HMGs": "2",
        "Attacking grenades a squad": "2",
        "Supporting squads": "2",
        "Defending HMGs": "1",
        "Defending grenades a squad": "1",
      };
      for (const [label, value] of Object.entries(changes))
        await visitor.fill(`${label}, typed`, value);
      await visitor.click("Ask");
      await playEach(visitor, "5000");
      await visitor.fill("Aim for: Target 1", "45%..", "Enter");
      await visitor.answered("at least 45%", OUTCOME);
      const [band] = await boxesOf(visitor, '.frame [stroke-width="16"] line');
      const dots = await boxesOf(visitor, '.frame [aria-label="dot"] path');
      assert.ok(band && dots.length > 0);
      assert.ok(dots.every(({ left, right }) => band.left < left && right < band.right));

      const path = await visitor.download("Download “The settings nearest the target” as SVG");
      const words = readFileSync(path, "utf8").replace(/(<[^>]*>)+/g, " ");
      for (const [label, value] of Object.entries(changes)) {
        assert.ok(words.includes(`${label} = ${value}`), words);
      }
    },
  },
  {
    name: "writes names that every object has into the workbook",
    async run(visitor) {
      await visitor.click("Open", "New game");
      await visitor.write(
        `valueOf = param("toString", choices=["toString", "__proto__"])\n` +
          `def play():\n    n = roll(d4)\n` +
          `    return result(constructor=n == 1, __proto__=n + len([valueOf]), hasOwnProperty=n)\n`,
      );
      await visitor.answered(/2[45]\.\d+%/);
      await visitor.click("Sweep");
      await visitor.answered("Print an odds card", OUTCOME);
      await visitor.click(TAKEAWAYS);
      const parts = unzipped(await visitor.download("Workbook"));
      const texts = Array.from(
        (parts["xl/sharedStrings.xml"] ?? "").matchAll(/<t[^>]*>(.*?)<\/t>/gs),
        ([, text]) => text,
      );
      const cells = Array.from(
        Object.values(parts)
          .join()
          .matchAll(/t="s"[^>]*><v>(.*?)<\/v>/gs),
        ([, index]) => texts[Number(index)] ?? assert.fail(`a cell holds ${index}`),
      );
      for (const name of ["valueOf", "toString", "__proto__", "constructor", "hasOwnProperty"]) {
        assert.ok(cells.includes(name), name);
      }
    },
  },
];
