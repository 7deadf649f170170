// What designers stored with earlier releases. The fixtures were made with those releases' pages.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { type Filled, readForm } from "./forms";
import type { Test } from "./suite";
import { EDITOR, HEADLINE, PAGE, type Visitor } from "./visitor";

interface Stored {
  link: string;
  storage: Record<string, string>;
  /** The tab's history entry. */
  history: string;
  /** What that release showed and asked, if every form was filled in. */
  forms?: Filled[];
}

const STORED = JSON.parse(
  readFileSync(new URL("data/release-1.1.0.json", import.meta.url), "utf8"),
) as Record<"builtIn" | "houseRule" | "refused" | "d66" | "builtInForms" | "rulesForms", Stored>;

const inLink = (link: string) =>
  JSON.parse(inflateSync(Buffer.from(link.split("=")[1] ?? "", "base64url")).toString()) as object;

type NewTab = () => Promise<Visitor>;

/** Each way for stored work to come back, into a browser that holds nothing else. */
const WAYS: Record<string, (stored: Stored, tab: Visitor, newTab: NewTab) => Promise<Visitor>> = {
  async "a link"({ link }, tab) {
    await tab.load("about:blank");
    await tab.load(link.replace(/.*#/, `${PAGE}#`));
    return tab;
  },
  async "a kept game"({ storage }, tab, newTab) {
    await tab.page.evaluate((storage) => void Object.assign(localStorage, storage), storage);
    return newTab();
  },
  async "a tab that is reloaded"({ history: state }, tab) {
    await tab.page.evaluate((state) => {
      history.replaceState(state, "");
      history.replaceState = () => undefined;
    }, state);
    await tab.load();
    return tab;
  },
};

const opensWhole = ([way, bringBack]: [string, (typeof WAYS)[string]]): Test => ({
  name: `opens ${way} of release 1.1.0 whole, and says what has changed`,
  async run(first, newTab) {
    let visitor = first;
    const open = async (stored: Stored) => {
      await visitor.sees("killdice", "footer");
      await visitor.page.evaluate(() => localStorage.clear());
      visitor = await bringBack(stored, visitor, newTab);
    };

    await open(STORED.builtIn);
    await visitor.sees("The orchard wall", "h1");
    await visitor.answered("attacker_killed >= 1");
    assert.equal(await visitor.valueOf("Defending HMGs, typed"), "4");
    assert.equal(await visitor.valueOf("I expect: From 1"), "-3");
    assert.deepEqual(inLink(await visitor.link()), { ...inLink(STORED.builtIn.link), edition: 2 });

    for (const stored of [STORED.builtInForms, STORED.rulesForms]) {
      await open(stored);
      await visitor.sees("Choose among", "form");
      await visitor.answered("%");
      assert.deepEqual(inLink(await visitor.link()), { ...inLink(stored.link), edition: 2 });
    }

    await open(STORED.houseRule);
    await visitor.answered(/70\.[2-5]\d%/);
    await visitor.sees("# Dave's idea", EDITOR);
    assert.equal(await visitor.count(".notice"), 0);

    await open(STORED.refused);
    await visitor.sees("chance(50)", `${HEADLINE} .problem`);
    await visitor.sees("return result(heads=chance(0.5))", ".cm-activeLine");
    assert.equal(await visitor.count(".cm-lintRange-error"), 1);

    await open(STORED.d66);
    await visitor.answered(/22\.\d+%/);
    await visitor.load();
    await visitor.sees(/odds have changed.*d\(66\)/, ".notice");
    await visitor.click("Dismiss");
    await visitor.load();
    await visitor.answered(/22\.\d+%/);
    assert.equal(await visitor.count(".notice"), 0);
  },
});

const asksTheSame = (name: "builtInForms" | "rulesForms", game: string): Test => ({
  name: `asks what release 1.1.0 asked, from every form that it filled in for ${game}`,
  async run(visitor) {
    const { link, forms } = STORED[name];
    await visitor.load("about:blank");
    await visitor.load(link.replace(/.*#/, `${PAGE}#`));
    for (const then of forms ?? assert.fail()) {
      const now = await readForm(visitor, then.way, then.ask);
      // That release had this box on the Odds screen alone.
      assert.deepEqual(now.entries, { ...then.entries, "Count only battles where": "" });
      assert.equal(now.commandLine, then.commandLine);
    }
  },
});

/**
 * Links have these fingerprints in place of the files. A release that changes one of the files must
 * keep its former text in the page, for the links that were made before.
 */
const STOCK = {
  town: { "town.kd": { stock: "w91t9plut1h5" }, "wall.kd": { stock: "2dadf2kmyuphm" } },
  barrage: { "barrage.kd": { stock: "2kugr2qgexert" } },
};

export const formerTests: Test[] = [
  ...Object.entries(WAYS).map(opensWhole),
  asksTheSame("builtInForms", "a built-in game"),
  asksTheSame("rulesForms", "a rules file"),
  {
    name: "makes a short link to a built-in game's rules, which have not changed",
    async run(visitor) {
      for (const [name, files] of Object.entries(STOCK)) {
        await visitor.openGame(name);
        const link = await visitor.link();
        assert.ok(link.length < 300, link);
        assert.deepEqual((inLink(link) as { game: { files: object } }).game.files, files);
        await visitor.openGame("mortar-light");
        await visitor.click("Open");
        await visitor.paste("A link that you were sent", link);
        await visitor.click("Open link", "Rules");
        await visitor.sees("param(", EDITOR);
        assert.equal(await visitor.count(".notice"), 0);
      }
    },
  },
];
