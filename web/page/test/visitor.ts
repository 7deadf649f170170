// Someone at the page, who finds things by their labels and uses the real mouse and keyboard.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import type { ElementHandle, KeyInput, Page } from "puppeteer-core";
import { eventually, fileFrom, PATIENCE_MS } from "./browser";

export const PAGE = pathToFileURL(fileFrom("KILLDICE_PAGE")).href;
export const EDITOR = ".cm-content";
export const HEADLINE = ".headline";
export const OUTCOME = ".outcome";

declare global {
  interface Window {
    axe: typeof axe;
    pressLanded: boolean;
  }
}

export class Visitor {
  /** Errors in the console, and requests to the network. */
  readonly faults: string[] = [];

  constructor(
    readonly page: Page,
    /** For the test's own files. */
    readonly folder: string,
    private readonly downloads: string,
  ) {
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => {
      if (message.type() === "error") this.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(file|blob|data):/.test(request.url())) this.faults.push(`asked for ${request.url()}`);
    });
    page.on("dialog", (dialog) => {
      if (dialog.type() !== "beforeunload") this.faults.push(`a dialog said ${dialog.message()}`);
      void dialog.accept();
    });
  }

  /** The visible control whose label is this, or failing that starts with it. */
  find(label: string): Promise<ElementHandle<HTMLElement>> {
    return eventually(async () => {
      const found = await this.page.evaluateHandle((label) => {
        const within = document.querySelector("dialog[open]") ?? document;
        const labelled = ["button, input, select, [tabindex]", "summary"]
          .flatMap((kind) => Array.from(within.querySelectorAll<HTMLInputElement>(kind)))
          .filter((control) => control.checkVisibility() && !control.disabled)
          .map((control) => ({
            control,
            text:
              control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).textContent,
          }));
        const best =
          labelled.find(({ text }) => text.trim() === label) ??
          labelled.find(({ text }) => text.trim().startsWith(label));
        return best?.control;
      }, label);
      assert.ok(found.asElement(), `nothing on the page is labelled “${label}”`);
      return found as ElementHandle<HTMLElement>;
    });
  }

  /** Answers arrive and move things, so a press that misses is swallowed and tried again. */
  async press(locate: () => Promise<ElementHandle | null>) {
    await eventually(async () => {
      const target = await locate();
      assert.ok(target, "there is nothing to press");
      const { x, y, width, height } = await target.evaluate((element) => {
        element.scrollIntoView({ block: "center" });
        window.pressLanded = false;
        const done = new AbortController();
        for (const type of ["pointerdown", "mousedown", "click"]) {
          const options = { capture: true, signal: done.signal };
          addEventListener(
            type,
            (event) => {
              const hit = element.contains(event.target as Node);
              // A figure's marks answer to the press itself, and are then drawn again.
              if (hit && (type === "click" || element instanceof SVGElement))
                window.pressLanded = true;
              if (hit) return;
              event.preventDefault();
              event.stopPropagation();
            },
            options,
          );
        }
        addEventListener("pressed", () => done.abort(), { once: true });
        return element.getBoundingClientRect().toJSON() as DOMRect;
      });
      await this.page.mouse.click(x + width / 2, y + height / 2);
      const landed = await this.page.evaluate(
        () => dispatchEvent(new Event("pressed")) && window.pressLanded,
      );
      assert.ok(landed, "the press keeps missing");
    });
  }

  async click(...labels: string[]) {
    for (const label of labels) await this.press(() => this.find(label));
  }

  async keys(...keys: KeyInput[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async control(key: KeyInput) {
    await this.page.keyboard.down("Control");
    await this.keys(key);
    await this.page.keyboard.up("Control");
  }

  /** Types over what a box holds, and leaves it by Tab or by Enter. */
  async fill(label: string, text: string, last: KeyInput = "Tab") {
    await this.click(label);
    await this.control("a");
    await this.keys("Backspace");
    await this.page.keyboard.type(text);
    await this.keys(last);
  }

  async choose(label: string, option: string) {
    const menu = await this.find(label);
    const value = await eventually(async () => {
      const options = await menu.$$eval("option", (all) =>
        all.map(({ text, value }) => ({ text, value })),
      );
      return (
        options.find(({ text }) => text.startsWith(option)) ??
        assert.fail(`no “${option}” in ${label}`)
      ).value;
    });
    await menu.select(value);
  }

  async valueOf(label: string): Promise<string> {
    return (await this.find(label)).evaluate((box) => (box as HTMLInputElement).value);
  }

  /** Puts text in a box all at once. */
  async paste(label: string, text: string) {
    await this.click(label);
    await this.page.evaluate((text) => {
      (document.activeElement as HTMLInputElement).value = text;
      document.activeElement?.dispatchEvent(new Event("input"));
    }, text);
  }

  enterEditor() {
    return this.press(() => this.page.$(".cm-editor"));
  }

  /** Pastes over all that the editor holds. */
  async write(text: string) {
    await this.enterEditor();
    await this.control("a");
    await this.page.evaluate((text) => {
      const paste = new ClipboardEvent("paste", {
        clipboardData: new DataTransfer(),
        bubbles: true,
      });
      paste.clipboardData?.setData("text/plain", text);
      document.activeElement?.dispatchEvent(paste);
    }, text);
  }

  textOf(selector: string): Promise<string> {
    return this.page.evaluate(
      (selector) =>
        Array.from(document.querySelectorAll<HTMLElement>(selector), (element) =>
          element instanceof SVGElement ? element.textContent : element.innerText,
        ).join("\n"),
      selector,
    );
  }

  async sees(expected: string | RegExp, selector = "#app") {
    await eventually(async () => {
      const text = await this.textOf(selector);
      const found = typeof expected === "string" ? text.includes(expected) : expected.test(text);
      assert.ok(found, `${String(expected)} is not in ${selector}:\n${text.slice(0, 1500)}`);
    });
  }

  /** Waits for the finished answer to the present question to say this. */
  answered(expected: string | RegExp, where = HEADLINE) {
    return this.sees(expected, `${where} .answer[data-state="done"]`);
  }

  count(selector: string): Promise<number> {
    return this.page.evaluate((selector) => document.querySelectorAll(selector).length, selector);
  }

  /**
   * Loads an address, or this one again. The page notes its work in the history as it is left, which
   * Firefox's driver takes for the end of the journey, so this waits for a new document itself.
   */
  async load(address?: string) {
    const began = () => this.page.evaluate(() => performance.timeOrigin);
    const before = await began();
    await (address === undefined ? this.page.reload() : this.page.goto(address));
    await eventually(async () => assert.notEqual(await began(), before));
  }

  async openGame(name: string) {
    await this.click("Open", `${name} `);
  }

  async openFiles(...paths: string[]) {
    await this.click("Open");
    const chooser = await eventually(
      async () => (await this.page.$("input[type=file]")) ?? assert.fail(),
    );
    await chooser.uploadFile(...paths);
  }

  async link(): Promise<string> {
    await this.click("Save and share", "Copy link");
    const link = await this.valueOf("Link to this game");
    await this.click("Close");
    return link;
  }

  /** Clicks, waits for the file, and gives its path in the test's folder. */
  async download(label: string): Promise<string> {
    await this.click(label);
    return eventually(async () => {
      // WebKit hands a file over only when the page is asked something.
      await this.count("a");
      const names = existsSync(this.downloads) ? readdirSync(this.downloads) : [];
      const [name = ""] = names;
      assert.ok(
        names.length === 1 && !/^\.|\.(crdownload|part)$/.test(name),
        `downloads: ${names.join()}`,
      );
      assert.notEqual(readFileSync(join(this.downloads, name)).length, 0);
      renameSync(join(this.downloads, name), join(this.folder, name));
      return join(this.folder, name);
    });
  }

  /** Fails on any fault of access that axe calls serious or critical. */
  async checkAccess() {
    if (!(await this.page.evaluate(() => "axe" in window))) await this.page.evaluate(axe.source);
    const faults = await this.page.evaluate(async () => {
      const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
      return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    });
    assert.deepEqual(faults, []);
  }
}
