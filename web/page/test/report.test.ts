// The report's page, which is no part of the workbench but needs a browser too.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page, PaperFormat } from "puppeteer-core";
import { fileIn, program, type Test } from "./suite";
import type { Visitor } from "./visitor";

const TITLE = "</title><img src=x> $5 & $6";
const AWKWARD = [
  "<script>alert(1)</script>",
  String.raw`$\frac{1}{$ & $2$`,
  "=1+1",
  "'tis",
  "NA",
  "007",
  "_under --> ]]>",
  'é "軍", x',
];

/** Opens a copy under another name, as when it has been sent to someone. Gives its address. */
async function openReport(visitor: Visitor, width: number): Promise<string> {
  const report = readFileSync(join(visitor.folder, "out", "report.html"));
  const address = pathToFileURL(fileIn(visitor, "sent/report.html", report)).href;
  await visitor.page.setViewport({ width, height: 800 });
  await visitor.page.goto(address);
  return address;
}

const textOf = (page: Page) => page.evaluate(() => document.body.innerText);
const widthOf = (page: Page) => page.evaluate(() => document.documentElement.scrollWidth);

function unfold(page: Page): Promise<void> {
  return page.$$eval("details", (folds) => {
    for (const fold of folds) fold.open = true;
  });
}

async function sheets(page: Page, format: PaperFormat): Promise<number> {
  const printed = Buffer.from(await page.pdf({ format })).toString("latin1");
  return printed.match(/\/Type \/Page\b/g)?.length ?? 0;
}

/** For each figure, the share of its pixels that are not white. */
function inked(page: Page): Promise<{ name: string; share: number }[]> {
  return page.$$eval("figure > img", (images) =>
    images.map((image) => {
      const { width, height } = image;
      const pen = new OffscreenCanvas(width, height).getContext("2d");
      pen?.drawImage(image, 0, 0, width, height);
      const pixels = new Uint32Array(pen?.getImageData(0, 0, width, height).data.buffer ?? []);
      const marked = pixels.filter((pixel) => pixel !== 0 && pixel !== 0xffffffff);
      return { name: image.parentElement?.id ?? "", share: marked.length / pixels.length };
    }),
  );
}

export const reportTests: Test[] = [
  {
    name: "a report draws every figure with no network, and keeps text as text",
    async run(visitor) {
      const { page, folder } = visitor;
      const cases = AWKWARD.map((label, index) => `"${label.replaceAll('"', '""')}",${index + 1}`);
      fileIn(visitor, "cases.csv", ["label,target.men", ...cases].join("\n"));
      fileIn(visitor, "mine.toml", `kind = 'barrage'\ntitle = '${TITLE}'\n`);
      const command = "killdice sweep mine.toml --cells cases.csv --trials 500 --out out";
      program(visitor, `${command} --report`);

      await page.goto("about:blank"); // so that the workbench asks for nothing more
      const asked: string[] = [];
      page.on("request", (request) => asked.push(request.url()));
      await page.setOfflineMode(true);
      const address = await openReport(visitor, 360);
      assert.ok(!(await textOf(page)).includes("(save.air_inner)"));
      await unfold(page);
      const figures = await inked(page);
      const names = figures.map(({ name }) => name);
      assert.deepEqual(names, ["curve", "shift-killed", "ground", "other-curves"]);
      for (const { name, share } of figures) assert.ok(share > 0.02 && share < 0.9, name);
      assert.deepEqual(
        readdirSync(join(folder, "out", "figures")).sort(),
        names.flatMap((name) => [`${name}.png`, `${name}.svg`]).sort(),
      );
      assert.equal(await page.title(), TITLE);
      assert.equal(await page.$("script, :not(figure) > img"), null);
      assert.ok((await widthOf(page)) <= 360);
      assert.deepEqual(
        asked.filter((url) => !url.startsWith("data:")),
        [address],
      );

      const text = await textOf(page);
      for (const label of [...AWKWARD, "(save.air_inner)"]) assert.ok(text.includes(label), label);
      assert.ok(!text.includes("(heavy.outer)"));
      const parts = [TITLE, "Men killed: from", "Forces", "Changed from the defaults"];
      let last = -1;
      for (const part of [...parts, "Every cell", "Assumed", "(template.layout)", command]) {
        assert.ok(text.indexOf(part) > last, part);
        last = text.indexOf(part);
      }
    },
  },
  {
    name: "a run's report prints on two sheets, and what is opened is printed too",
    async run(visitor) {
      const { page } = visitor;
      const words = 'title = "The mill"\ndescription = "Four squads rush it."';
      const changes = 'attacker.squads = 4\nfire.targeting = "paired"';
      fileIn(visitor, "mine.toml", `kind = "assault"\n${words}\n${changes}\n`);
      program(visitor, "killdice run mine.toml --trials 200 --out out --report");
      const width = 680; // A4, less its margins
      await openReport(visitor, width);
      assert.deepEqual([await sheets(page, "a4"), await sheets(page, "letter")], [2, 2]);
      await page.emulateMediaType("print");
      const text = await textOf(page);
      assert.ok(text.includes("Assumed rules") && text.includes("only named here"));
      assert.ok(!text.includes("Open any"));
      await unfold(page);
      assert.ok(!(await textOf(page)).includes("only named here"));
      assert.ok((await widthOf(page)) <= width);
      assert.ok((await sheets(page, "a4")) > 4);
    },
  },
];
