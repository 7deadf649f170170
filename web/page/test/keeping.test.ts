// Opening files, keeping work, and taking it away.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { figureOf, sampleWith, TAKEAWAYS, unzipped } from "./figures";
import { fileIn, program, type Test } from "./suite";
import { EDITOR } from "./visitor";

const RULES = `"""Café raid"""\nshots = param(4, 1, 9)\ndef play():\n    return result(hit=pool(shots, d6).at_least(6) > 0)\n`;

const SCENARIO = `rules = "raid.kd"\ntitle = "Two shots"\nshots = 2\n`;

export const keepingTests: Test[] = [
  {
    name: "opens a scenario with its rules, chosen or dropped, as Windows saves them",
    async run(visitor) {
      const scenario = fileIn(visitor, "raid.toml", SCENARIO);
      const rules = fileIn(
        visitor,
        "raid.kd",
        Buffer.from(`\ufeff${RULES.replaceAll("\n", "\r\n")}`, "utf16le"),
      );
      await visitor.openFiles(rules, scenario);
      await visitor.sees("Two shots", "h1");
      await visitor.answered(/30\.\d+%/);

      const devTools = await visitor.page.createCDPSession();
      const drop = async (...files: string[]) => {
        const data = { items: [], files, dragOperationsMask: 1 };
        for (const type of ["dragEnter", "dragOver", "drop"] as const) {
          await devTools.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data });
        }
      };
      await drop(rules);
      await visitor.sees("Café raid", "h1");
      await visitor.answered(/51\.\d+%/);

      await drop(
        fileIn(visitor, "photo.png", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 1, 2, 0xff])),
      );
      await visitor.sees(/Nothing was opened.*photo\.png/, ".notice");
      await visitor.sees("Café raid", "h1");

      const notes = fileIn(visitor, "notes.txt", "Dave cheats at raid.kd");
      await drop(notes);
      await visitor.sees(/Nothing was opened.*notes\.txt/, ".notice");
      for (const text of [RULES, `${RULES}def (`]) {
        await drop(fileIn(visitor, "raid.kd", text), notes, `${visitor.folder}/photo.png`);
        await visitor.sees(/notes\.txt is left out.*photo\.png is left out/s, ".notice");
        await visitor.click("Dismiss", "Rules");
        await visitor.sees(/^raid\.kd$/, "[aria-label=Files]");
      }
    },
  },
  {
    name: "asks for a rules file that was not given, though an example has its name",
    async run(visitor) {
      const scenario = fileIn(visitor, "club.toml", 'rules = "firefight.kd"\n');
      await visitor.openFiles(scenario);
      await visitor.sees("club.toml needs firefight.kd", "dialog");
      await visitor.sees("One wall", "h1");
      const chooser = (await visitor.page.$("input[type=file]")) ?? assert.fail();
      await chooser.uploadFile(fileIn(visitor, "firefight.kd", RULES));
      await visitor.sees("Café raid", "h1");

      await visitor.openFiles(scenario);
      await visitor.click("Use killdice's example", "Rules");
      await visitor.sees("pool(ours.men, d6)", EDITOR);
    },
  },
  {
    name: "saves a scenario with its comments and its given, and names no folder in a link",
    async run(visitor) {
      const commented = `# For Tuesday\n${SCENARIO.trim()}  # Dave insists\n`;
      const rules = fileIn(visitor, "raid.kd", RULES);
      await visitor.openFiles(fileIn(visitor, "raid.toml", commented), rules);
      await visitor.fill("Shots, typed", "3");
      await visitor.click("Save and share");
      const saved = readFileSync(await visitor.download("raid.toml"), "utf8");
      assert.equal(saved, commented.replace("shots = 2", "shots = 3"));
      await visitor.click("Close", "Count something of your own");
      await visitor.fill("Count only battles where", "hit");
      await visitor.answered("100%");
      const link = await visitor.link();
      assert.match(link, /^workbench\.html#game=[\w-]+$/);

      await visitor.click("Save and share");
      const scenario = await visitor.download("raid.toml");
      await visitor.click("Close");
      await visitor.openGame("mortar-light");
      await visitor.openFiles(scenario, rules);
      await visitor.sees("Two shots", "h1");
      await visitor.answered(/100%.*Only battles where hit/s);
    },
  },
  {
    name: "keeps both versions of a game that is in two tabs, and tells them apart",
    main: true,
    async run(visitor, newTab) {
      await visitor.fill("Defending HMGs, typed", "1");
      const other = await newTab();
      await other.fill("Defending HMGs, typed", "5");
      await visitor.page.close();
      await other.click("Open");
      await other.sees(/Defending HMGs = 5\s+Open now.*Defending HMGs = 1/s, "dialog");
      await other.press(() => other.page.$(".versions .row + .row .choice"));
      assert.equal(await other.valueOf("Defending HMGs, typed"), "1");
    },
  },
  {
    name: "keeps work through a reload, and when something else is opened",
    main: true,
    async run(visitor, newTab) {
      await visitor.click("Open", "New game");
      await visitor.write(RULES);
      await visitor.sees("Café raid", "h1");
      await visitor.fill("Shots, typed", "2");
      await visitor.answered(/30\.\d+%/);
      await visitor.load();
      await visitor.sees("pool(shots, d6).at_least(6)", EDITOR);
      await visitor.answered(/30\.\d+%/);

      await visitor.openGame("mortar-light");
      await visitor.sees("A light mortar", "h1");
      await visitor.click("Open", "Remove Café raid", "Put back Café raid", "Café raid");
      await visitor.answered(/30\.\d+%/);

      // Two tabs that change one game make two games.
      const other = await newTab();
      await other.fill("Shots, typed", "1");
      await other.answered(/16\.\d+%/);
      await visitor.page.bringToFront();
      await visitor.fill("Shots, typed", "3");
      await visitor.answered(/42\.\d+%/);
      await visitor.click("Open");
      await visitor.sees(/Café raid.*Café raid/s, "dialog");
    },
  },
  {
    name: "gives the program's figures from saved files, a link and a copy of the page",
    main: true,
    async run(visitor) {
      await visitor.openGame("wall-sandbags");
      await visitor.fill("Sandbags, typed", "10");
      await sampleWith(visitor, "20k");
      const link = await visitor.link();
      await visitor.click("Save and share");
      const copy = await visitor.download("a-house-rule-over-the-wall.html");
      await visitor.download("wall.kd");
      await visitor.download("wall-sandbags.kd");
      const scenario = basename(await visitor.download("wall-sandbags.toml"));
      const figure = figureOf(visitor, `${scenario} --trials 20k`);
      assert.equal(figure, figureOf(visitor, "wall-sandbags.kd --set sandbags=10 --trials 20k"));
      await visitor.click("Close");
      await visitor.answered(figure);

      await visitor.openGame("mortar-light");
      await visitor.page.evaluate(() => localStorage.clear());
      await visitor.click("Open");
      // As a mail program might pass it on.
      await visitor.paste("A link that you were sent", `<${link.replace(/.{70}/g, "$& ")}>.`);
      await visitor.click("Open link");
      await visitor.answered(figure);

      await visitor.load(pathToFileURL(copy).href);
      await visitor.sees("sandbags for the defenders", "h1");
      await visitor.answered(figure);
    },
  },
  {
    name: "opens on the game that the program wrote into it",
    async run(visitor) {
      fileIn(visitor, "raid.kd", RULES);
      fileIn(visitor, "raid.toml", SCENARIO);
      program(visitor, "killdice workbench raid.toml --out club.html");
      await visitor.load(pathToFileURL(`${visitor.folder}/club.html`).href);
      await visitor.sees("Two shots", "h1");
      await visitor.answered(/30\.\d+%/);

      // Opened afresh, it offers what was done to it since.
      const address = pathToFileURL(`${visitor.folder}/club.html`).href;
      await visitor.fill("Shots, typed", "1");
      await visitor.load("about:blank");
      await visitor.load(address);
      await visitor.answered(/30\.\d+%/);
      await visitor.click("Go to your latest version");
      await visitor.answered(/16\.\d+%/);

      // Written again, it is the new game that a reload shows.
      fileIn(visitor, "raid.toml", SCENARIO.replace("shots = 2", "shots = 3"));
      program(visitor, "killdice workbench raid.toml --out club.html --force");
      await visitor.load();
      await visitor.answered(/42\.\d+%/);
      await visitor.click("Undo");
      await visitor.answered(/16\.\d+%/);
      await visitor.page.evaluate(() => localStorage.clear());

      const page = readFileSync(`${visitor.folder}/club.html`, "utf8");
      const damaged = fileIn(visitor, "torn.html", page.replace(/(id="opening".*?>)\{/, "$1"));
      await visitor.load(pathToFileURL(damaged).href);
      await visitor.sees("The game in this file is damaged", ".notice");
      await visitor.answered("about 6 times in 10");
    },
  },
  {
    name: "downloads a workbook and figures, and carries its libraries' licences",
    main: true,
    async run(visitor) {
      await sampleWith(visitor, "20k");
      await visitor.fill("Defending HMGs, typed", "4");
      const figure = figureOf(visitor, "wall-game2 --set defender.hmg=4 --trials 20k");
      await visitor.answered(figure);
      const svg = readFileSync(
        await visitor.download("Download “How the fights end” as SVG"),
        "utf8",
      );
      assert.match(
        svg,
        /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg".*One wall.*Defending HMGs = 4.*Taken by fire/s,
      );
      const png = readFileSync(await visitor.download("Download “How the fights end” as PNG"));
      assert.equal(png.toString("latin1", 1, 4), "PNG");
      assert.equal(png.readUInt32BE(16), 1520);

      await visitor.click(TAKEAWAYS);
      const workbook = unzipped(await visitor.download("Workbook"));
      const [, first = ""] = readFileSync(await visitor.download("cells.csv"), "utf8").split("\n");
      assert.match(workbook["xl/workbook.xml"] ?? "", /name="answer".*name="cells"/s);
      assert.ok(workbook["xl/sharedStrings.xml"]?.includes(figure));
      assert.ok(
        Object.values(workbook)
          .join()
          .includes(`<v>${first.split(",")[3] ?? ""}</v>`),
      );

      await visitor.click("Licences");
      await visitor.sees(/@codemirror\/view.*Permission is hereby granted.*Highway/is, "dialog");
    },
  },
];
