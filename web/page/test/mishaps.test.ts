// What must leave the page working and the designer's text safe.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";

import { TAKEAWAYS, unzipped } from "./figures";
import type { Test } from "./suite";
import { EDITOR, HEADLINE, OUTCOME, PAGE, type Visitor } from "./visitor";

const COIN = `"""Heads"""\ndef play():\n    return result(heads=roll(d4) == 1)  # keep me\n`;

async function writeCoin(visitor: Visitor) {
  await visitor.click("Open", "New game");
  await visitor.write(COIN);
  await visitor.answered(/2[45]\.\d+%/);
}

const withoutStorage = (how: string, prepare: Test["prepare"]): Test => ({
  name: `keeps the text and warns, when storage is ${how}`,
  prepare,
  async run(visitor) {
    await writeCoin(visitor);
    await visitor.sees("storage is full or forbidden", ".notice");
    await visitor.openGame("mortar-light");
    await visitor.click("Open", "Heads");
    await visitor.sees("# keep me", EDITOR);
    await visitor.load();
    await visitor.sees("# keep me", EDITOR);
    await visitor.click("Save and share");
    assert.equal(readFileSync(await visitor.download("my-game.kd"), "utf8"), COIN);
  },
});

export const mishapTests: Test[] = [
  {
    name: "survives rules that never end or eat memory",
    main: true,
    async run(visitor) {
      await visitor.click("Open", "New game");
      const endless =
        "def play():\n    n = 0\n    while roll(d6) > 0:\n        n = 1\n    return result(n=n)\n";
      await visitor.write(endless);
      await visitor.sees(/line 3.*100,000/s, `${HEADLINE} .problem`);
      const greedy =
        "HOARD = [[0] * 100000 for i in range(100000)]\ndef play():\n    return result(n=len(HOARD))\n";
      await visitor.write(greedy);
      await visitor.sees(/line 1.*(memory|steps)/s, `${HEADLINE} .problem`);

      await visitor.load();
      await visitor.sees("HOARD = [[0] * 100000", EDITOR);
      await visitor.sees(/memory|steps/, `${HEADLINE} .problem`);
      await visitor.click("Save and share");
      assert.equal(readFileSync(await visitor.download("my-game.kd"), "utf8"), greedy);
      await visitor.click("Close");
      await visitor.write(COIN);
      await visitor.answered(/2[45]\.\d+%/);
    },
  },
  {
    name: "says that a link is damaged, and keeps the work that was open",
    async run(visitor) {
      await writeCoin(visitor);
      const link = new URL(await visitor.link(), PAGE).href;
      const packed = (text: string) => `${PAGE}#game=${deflateSync(text).toString("base64url")}`;
      const damaged = [
        link.slice(0, -9),
        link.slice(0, -40) + (link.at(-40) === "A" ? "B" : "A") + link.slice(-39),
        `${PAGE}#game=%%%`,
        packed(`{"game":{"scenario":"a.kd","files":{"a.kd":7}}}`),
        packed(`{"game":{"scenario":"${"a".repeat(20_000_000)}"}}`),
      ];
      for (const address of damaged) {
        await visitor.page.evaluate((address) => (location.href = address), address);
        await visitor.sees("That link is damaged", ".notice");
        await visitor.click("Dismiss");
        await visitor.sees("# keep me", EDITOR);
      }
      await visitor.load("about:blank");
      await visitor.load(link.slice(0, -9));
      await visitor.sees("That link is damaged", ".notice");
      await visitor.sees("# keep me", EDITOR);

      await visitor.page.goto(packed(`{"game":{"scenario":"no-such-game"}}`));
      await visitor.sees("no-such-game", `${HEADLINE} .problem`);
      await visitor.click("Open", "Heads");
      await visitor.answered(/2[45]\.\d+%/);
    },
  },
  withoutStorage("full", (page) =>
    page.evaluateOnNewDocument(() => {
      for (let size = 2 ** 22, key = localStorage.length; size >= 1;) {
        try {
          localStorage.setItem(String(key++), "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    }),
  ),
  withoutStorage("forbidden", (page) =>
    page.evaluateOnNewDocument(
      `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("No", "SecurityError"); } })`,
    ),
  ),
  {
    name: "keeps markup and formulas as text, on the page and in all that it writes",
    main: true,
    async run(visitor) {
      const markup = "=1+1 </script><!--<script><img src=x onerror=alert(1)> &amp; $& ]]>";
      await visitor.click("Open", "New game");
      await visitor.write(
        `"""${markup}\n\n${markup}"""\n` +
          `prototype = param("=2+2", choices=["=2+2", "<img src=x>"], help="${markup}")\n` +
          `def play():\n    print("${markup}")\n    return result(hit=roll(d4) > 1 and prototype == "=2+2" or roll(d2) == 1)\n`,
      );
      await visitor.sees(markup, "h1");
      await visitor.choose("Prototype", "<img src=x>");
      await visitor.answered(/(49|50)\.\d+%/);
      assert.equal(await visitor.page.title(), `${markup} · killdice`);
      await visitor.click("Watch");
      await visitor.answered(markup, OUTCOME);
      await visitor.click("Sweep");
      await visitor.answered("<img src=x>", OUTCOME);
      assert.equal(await visitor.count("#app :is(img, script)"), 0);

      const svg = readFileSync(
        await visitor.download("Download “Hit, by prototype” as SVG"),
        "utf8",
      );
      assert.match(svg, /&lt;img src=x onerror/);
      assert.doesNotMatch(svg, /<img|<script/);
      await visitor.click(TAKEAWAYS);
      assert.match(readFileSync(await visitor.download("cells.csv"), "utf8"), /,'=2\+2,/);
      const workbook = Object.values(unzipped(await visitor.download("Workbook"))).join();
      assert.match(workbook, /<t[^>]*>=1\+1 &lt;\/script.*<t[^>]*>=2\+2</s);
      assert.doesNotMatch(workbook, /<f>|<img/);

      await visitor.click("Save and share");
      await visitor.load(
        pathToFileURL(await visitor.download("1-1-script-script-img-src.html")).href,
      );
      await visitor.sees(markup, "h1");
      await visitor.answered(/(49|50)\.\d+%/);
      assert.equal(await visitor.count("img"), 0);
    },
  },
  {
    name: "tells a browser that lacks what it needs",
    prepare: (page) => page.evaluateOnNewDocument("delete window.DecompressionStream"),
    run: (visitor) => visitor.sees(/^This browser/, ".unable"),
  },
];
