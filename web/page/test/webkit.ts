// Puppeteer cannot drive WebKit, so this is as much of its Page as the main tests use, on WebDriver.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "puppeteer-core";
import { type Context, DESKTOP } from "./browser";
import type { Command } from "./webdriver";

type Script = string | ((...args: never[]) => unknown);

/** What the page has done since it was last asked, of which WebDriver tells nothing. */
interface Events {
  errors: string[];
  files: { name: string; bytes: number[] }[];
}

declare global {
  interface Window {
    unheard?: Events;
  }
}

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

// prettier-ignore
const KEYS: Record<string, string> = {
  Backspace: "\ue003", Tab: "\ue004", Enter: "\ue006", "\n": "\ue006", Shift: "\ue008",
  Control: "\ue009", Escape: "\ue00c", Space: "\ue00d", End: "\ue010", Home: "\ue011",
  ArrowLeft: "\ue012", ArrowUp: "\ue013", ArrowRight: "\ue014", ArrowDown: "\ue015",
  Delete: "\ue017",
};

/** Runs in the page. A download is taken from its link, since this browser would ask where to put it. */
function takeEvents(): Events {
  if (!window.unheard) {
    const unheard: Events = (window.unheard = { errors: [], files: [] });
    addEventListener("error", ({ message }) => unheard.errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => unheard.errors.push(String(reason)));
    addEventListener("securitypolicyviolation", ({ blockedURI }) =>
      unheard.errors.push(blockedURI),
    );
    console.error = (...parts) => unheard.errors.push(parts.join(" "));
    const blobs = new Map<string, Blob>();
    const addressOf = URL.createObjectURL.bind(URL);
    URL.createObjectURL = (blob: Blob) => {
      const address = addressOf(blob);
      blobs.set(address, blob);
      return address;
    };
    HTMLAnchorElement.prototype.click = function () {
      void blobs
        .get(this.href)
        ?.arrayBuffer()
        .then((all) =>
          unheard.files.push({ name: this.download, bytes: [...new Uint8Array(all)] }),
        );
    };
  }
  return { errors: window.unheard.errors.splice(0), files: window.unheard.files.splice(0) };
}

class Handle {
  constructor(
    private readonly tab: Tab,
    private readonly reference: { [ELEMENT]: string } | null,
  ) {}

  toJSON = () => this.reference;
  asElement = () => this.reference && this;
  evaluate = (script: Script, ...args: unknown[]) => this.tab.evaluate(script, this, ...args);
  $$eval = (selector: string, script: Script, ...args: unknown[]) =>
    this.evaluate(onAll(script), selector, ...args);
  focus = () => this.evaluate((element: HTMLElement) => element.focus());
  boundingBox = () =>
    this.evaluate((element: Element) => element.getBoundingClientRect().toJSON() as unknown);
  select = (value: string) =>
    this.evaluate((menu: HTMLSelectElement, value: string) => {
      menu.value = value;
      for (const type of ["input", "change"])
        menu.dispatchEvent(new Event(type, { bubbles: true }));
    }, value);
  uploadFile = (...paths: string[]) =>
    this.tab.command(`/element/${this.reference?.[ELEMENT] ?? ""}/value`, {
      text: paths.join("\n"),
    });
}

const onAll = (script: Script) =>
  `(root, selector, ...args) => (${String(script)})([...(root ?? document).querySelectorAll(selector)], ...args)`;

const keyOf = (type: "keyDown" | "keyUp", key: string) => ({ type, value: KEYS[key] ?? key });
const BUTTON_DOWN = { type: "pointerDown", button: 0 };
const BUTTON_UP = { type: "pointerUp", button: 0 };
const moveTo = (x: number, y: number) => ({
  type: "pointerMove",
  x: Math.round(x),
  y: Math.round(y),
});

class Tab {
  private onError?: (error: string) => void;

  constructor(
    readonly command: Command,
    private readonly downloads: string,
  ) {}

  /** The session has its own time limits. */
  setDefaultTimeout = () => undefined;

  /** Every fault that is heard of counts as an error of the page. */
  on(event: string, listener: (error: string) => void) {
    if (event === "pageerror") this.onError = listener;
  }

  async evaluate<T>(script: Script, ...args: unknown[]): Promise<T> {
    // The compiler of the tests wraps functions in calls of `__name`.
    const [{ errors, files }, value] = await this.command<[Events, T]>("/execute/sync", {
      script: `const __name = (named) => named;
        const events = (${String(takeEvents)})();
        return Promise.resolve((${String(script)})(...arguments)).then((value) => [events, value]);`,
      args,
    });
    for (const error of errors) this.onError?.(error);
    for (const { name, bytes } of files) {
      mkdirSync(this.downloads, { recursive: true });
      writeFileSync(join(this.downloads, name), Uint8Array.from(bytes));
    }
    return value;
  }

  evaluateHandle = async (script: Script, ...args: unknown[]) =>
    new Handle(this, await this.evaluate(script, ...args));

  $ = async (selector: string) => {
    const find = (selector: string) => {
      const path = /^::-p-xpath\((.*)\)$/.exec(selector)?.[1];
      return path
        ? document.evaluate(path, document).iterateNext()
        : document.querySelector(selector);
    };
    return (await this.evaluateHandle(find, selector)).asElement();
  };
  $eval = async (selector: string, script: Script, ...args: unknown[]) =>
    this.evaluate(script, await this.$(selector), ...args);
  $$eval = (selector: string, script: Script, ...args: unknown[]) =>
    this.evaluate(onAll(script), null, selector, ...args);

  title = () => this.command("/title");
  goto = (url: string) => this.navigate("/url", { url });
  reload = () => this.navigate("/refresh", {});
  /** Any command does that. */
  bringToFront = () => this.title();
  close = () => this.command("/window", undefined, "DELETE");

  keyboard = {
    down: (key: string) => this.act("key", [keyOf("keyDown", key)]),
    up: (key: string) => this.act("key", [keyOf("keyUp", key)]),
    press: (key: string) => this.strike([key]),
    type: (text: string) => this.strike(Array.from(text)),
  };

  mouse = {
    move: (x: number, y: number) => this.act("pointer", [moveTo(x, y)]),
    down: () => this.act("pointer", [BUTTON_DOWN]),
    up: () => this.act("pointer", [BUTTON_UP]),
    click: (x: number, y: number) => this.act("pointer", [moveTo(x, y), BUTTON_DOWN, BUTTON_UP]),
  };

  private async navigate(path: string, body: object) {
    await this.command(path, body);
    await this.evaluate(() => "it listens from now on");
  }

  private act(type: "key" | "pointer", actions: object[]) {
    return this.command("/actions", { actions: [{ type, id: type, actions }] });
  }

  private strike(keys: string[]) {
    return this.act(
      "key",
      keys.flatMap((key) => [keyOf("keyDown", key), keyOf("keyUp", key)]),
    );
  }
}

/** The tabs of one session. */
export function tabsOf(session: Command, downloads: string): Context {
  let inFront: string | undefined;
  return {
    async newPage() {
      const handle =
        inFront === undefined
          ? (inFront = await session<string>("/window"))
          : (await session<{ handle: string }>("/window/new", { type: "window" })).handle;
      const command: Command = async (...request) => {
        if (inFront !== handle) await session("/window", { handle: (inFront = handle) });
        return session(...request);
      };
      await command("/window/rect", DESKTOP);
      return new Tab(command, downloads) as unknown as Page;
    },
    close: () => session("", undefined, "DELETE"),
  };
}
