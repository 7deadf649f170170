// Many orders of tabs, changes, reloads and swaps. The page's own modules run here without a
// browser: each load of a tab is a new copy of them, over one storage.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { fileURLToPath } from "node:url";
import { compileFunction } from "node:vm";
import { buildSync } from "esbuild";
import { canonical, contentOf, newWork, type Work } from "../src/state/work";

type Page = typeof import("../src/state/current") &
  typeof import("../src/state/keeper") &
  typeof import("../src/state/shelf") &
  typeof import("../src/state/tab");

const GLOBALS = ["localStorage", "history", "addEventListener", "setTimeout", "Date"];

function compilePage() {
  const contents = ["current", "keeper", "shelf", "tab"].map(
    (name) => `export * from "./${name}";`,
  );
  const resolveDir = fileURLToPath(new URL("../src/state", import.meta.url));
  const { outputFiles } = buildSync({
    stdin: { contents: contents.join(""), resolveDir },
    bundle: true,
    globalName: "page",
    write: false,
  });
  const code = `${outputFiles[0]?.text ?? ""}; return page`;
  return compileFunction(code, GLOBALS) as (...globals: unknown[]) => Page;
}

interface Tab {
  page: Page;
  history: { state: unknown };
  /** What a browser does before it leaves a page, unless it has crashed. */
  unload: () => void;
  /** The game in the page's file. */
  embedded?: Work;
}

class Browser {
  private readonly storage = Object.create({
    getItem: (key: string) => this.storage[key] ?? null,
    setItem: (key: string, text: string) => (this.storage[key] = text),
    removeItem: (key: string) => Reflect.deleteProperty(this.storage, key),
  }) as Record<string, string>;
  private time = 1;

  constructor(private readonly loadPage: ReturnType<typeof compilePage>) {}

  /** No timer ever fires, as if the designer never paused. */
  load(embedded: Work | undefined, state: unknown = null): Tab {
    const history = { state, replaceState: (state: unknown) => (history.state = state) };
    const listeners: (() => void)[] = [];
    const listen = (_: string, listener: () => void) => listeners.push(listener);
    const page = this.loadPage(this.storage, history, listen, () => 0, { now: () => this.time++ });
    page.resume(embedded);
    page.keepOnShelf(() => ({ title: "A game", labels: {} }));
    page.keepInHistory();
    return { page, history, embedded, unload: () => listeners.forEach((listener) => listener()) };
  }
}

const gameOf = (text: string) => newWork({ scenario: "mine.kd", files: { "mine.kd": text } });
const FILES = [undefined, undefined, gameOf("one"), gameOf("another")];
const shown = ({ page }: Tab) => contentOf(page.work.value);

async function tryAnOrder(browser: Browser, seed: number, log: string[]) {
  let state = seed * 7919;
  // Park and Miller's generator.
  const next = () => (state = (state * 48271) % 2147483647);
  const pick = <T>(items: T[]) => items[next() % items.length] as T;

  const tabs = [browser.load(pick(FILES))];
  /** Each version that a tab has moved on from, other than by changing it. */
  const left = new Set<string>();
  const leave = (tab: Tab) => tab.page.desk.value.keep && left.add(shown(tab));

  const undoable = (act: (page: Page, tab: Tab) => void) => async (tab: Tab) => {
    const before = shown(tab);
    act(tab.page, tab);
    const after = shown(tab);
    await Promise.resolve();
    if (after === before || next() % 2 === 0) return;
    tab.page.undo();
    assert.equal(shown(tab), before);
    tab.page.redo();
    assert.equal(shown(tab), after);
  };
  const loadAgain = (tab: Tab, embedded = tab.embedded) => {
    leave(tab);
    const again = browser.load(embedded, tab.history.state);
    tabs[tabs.indexOf(tab)] = again;
    return again;
  };

  const actions: Record<string, (tab: Tab) => unknown> = {
    slide: undoable((page) => page.changeGame({ set: { men: String(next() % 5) } })),
    type: undoable((page) => page.changeGame({ files: { "mine.kd": String(next()) } })),
    rename: undoable((page) => page.changeGame({ title: String(next()), metrics: ["a: 1"] })),
    ask: undoable((page) => page.change({ forms: { seed: [[String(next())]] } })),
    pin: undoable((page) => page.change({ pinned: page.game.value })),
    swap: undoable((page) => {
      const { game, pinned = game } = page.work.value;
      page.swapVersions();
      const expected = { ...pinned, title: game.title, metrics: game.metrics };
      assert.equal(canonical(page.game.value), canonical(expected));
      const now = page.work.value.pinned ?? game;
      assert.deepEqual([now.files, now.set], [game.files, game.set]);
    }),
    reopen: undoable((page, tab) => {
      leave(tab);
      if (page.shelf().length > 0) page.reopen(pick(page.shelf()));
    }),
    link: undoable((page, tab) => {
      leave(tab);
      page.receive(pick(tabs).page.work.value, { keep: true });
    }),
    undo: ({ page }) => page.undo(),
    redo: ({ page }) => page.redo(),
    look: ({ page }) => page.show("compare"),
    newTab: () => tabs.push(browser.load(pick(FILES))),
    duplicate: (tab) => tabs.push(browser.load(tab.embedded, tab.history.state)),
    close(tab) {
      leave(tab);
      tabs.splice(tabs.indexOf(tab), 1);
      if (tabs.length === 0) tabs.push(browser.load(pick(FILES)));
    },
    reload(tab) {
      tab.unload();
      const again = loadAgain(tab);
      assert.equal(shown(again), shown(tab));
      const steps = ({ page }: Tab) => page.past.value.map(({ work }) => contentOf(work));
      assert.deepEqual(steps(again), steps(tab));
    },
    crash: (tab) => loadAgain(tab),
    rewrite(tab) {
      tab.unload();
      const game = gameOf(String(next()));
      assert.equal(shown(loadAgain(tab, game)), contentOf(game));
    },
  };

  for (let step = 0; step < 40; step++) {
    await Promise.resolve(); // or it would be part of the last step of Undo
    const [name, act] = pick(Object.entries(actions));
    const tab = pick(tabs);
    log.push(`${name} in tab ${tabs.indexOf(tab)}`);
    await act(tab);
    const kept = tabs[0]?.page.shelf().map(({ work }) => contentOf(work));
    const onPages = tabs.filter(({ page }) => page.desk.value.keep).map(shown);
    for (const version of [...left, ...onPages]) assert.ok(kept?.includes(version), version);
  }
}

describe("the versions of a game", () => {
  const loadPage = compilePage();

  it("are all kept, in 60 orders of tabs, changes, reloads and swaps", async () => {
    for (let seed = 1; seed <= 60; seed++) {
      const log: string[] = [];
      await tryAnOrder(new Browser(loadPage), seed, log).catch((cause: unknown) => {
        throw new Error(`seed ${seed}: ${log.join(", ")}`, { cause });
      });
    }
  });

  it("number one for each sitting in which the game is changed", () => {
    const browser = new Browser(loadPage);
    const { page } = browser.load(undefined);
    for (const men of ["1", "2", "3"]) page.changeGame({ set: { men } });
    browser.load(undefined).page.show("sweep");
    const later = browser.load(undefined).page;
    for (const men of ["4", "5"]) later.changeGame({ set: { men } });
    assert.deepEqual(
      page.shelf().map(({ work }) => work.game.set.men),
      ["5", "3"],
    );
  });
});
