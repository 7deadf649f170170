// Runs tests in a browser, each with a page and a storage of its own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, describe, it } from "node:test";
import type { Page } from "puppeteer-core";
import { type Context, fileFrom, launch } from "./browser";
import { PAGE, Visitor } from "./visitor";
import { startDriver } from "./webdriver";
import { tabsOf } from "./webkit";

export interface Test {
  name: string;
  /** The main tests are run in Firefox and WebKit too, so they use only what webkit.ts supplies. */
  main?: boolean;
  /** Called before the page is opened. */
  prepare?: (page: Page) => Promise<unknown>;
  run: (visitor: Visitor, newTab: () => Promise<Visitor>) => Promise<void>;
}

type BrowserName = "chromium" | "firefox" | "webkit";

interface Browser {
  newContext(): Promise<Context>;
  close(): Promise<void>;
}

async function start(name: BrowserName, downloads: string): Promise<Browser> {
  if (name === "webkit") {
    const driver = await startDriver();
    return {
      newContext: async () => tabsOf(await driver.session(), downloads),
      close: () => driver.close(),
    };
  }
  const browser = await launch(name, downloads);
  const downloadBehavior = { policy: "allow", downloadPath: downloads } as const;
  return {
    newContext: () => browser.createBrowserContext(name === "chromium" ? { downloadBehavior } : {}),
    close: () => browser.close(),
  };
}

export function inBrowser(name: BrowserName, tests: Test[]) {
  describe(name, () => {
    const scratch = mkdtempSync(join(tmpdir(), "killdice-"));
    const downloads = join(scratch, "downloads");
    let browser: Promise<Browser> | undefined;
    after(async () => {
      await (await browser)?.close();
      rmSync(scratch, { recursive: true });
    });

    for (const test of tests) {
      it(test.name, async () => {
        browser ??= start(name, downloads);
        const context = await (await browser).newContext();
        const folder = mkdtempSync(join(scratch, "test-"));
        const visitors: Visitor[] = [];
        const newTab = async () => {
          const visitor = new Visitor(await context.newPage(), folder, downloads);
          visitors.push(visitor);
          await test.prepare?.(visitor.page);
          await visitor.page.goto(PAGE);
          return visitor;
        };
        try {
          await test.run(await newTab(), newTab);
          assert.deepEqual(
            visitors.flatMap(({ faults }) => faults),
            [],
          );
        } finally {
          await context.close();
          rmSync(downloads, { recursive: true, force: true });
        }
      });
    }
  });
}

/** What a command line prints in the test's folder, with the program as `killdice`. */
export function program({ folder }: Visitor, commandLine: string): string {
  const env = { ...process.env, KILLDICE: fileFrom("KILLDICE") };
  const script = `killdice() { "$KILLDICE" "$@" --quiet; }; ${commandLine}`;
  return execFileSync("bash", ["-c", script], { cwd: folder, env, encoding: "utf8" });
}

export function fileIn({ folder }: Visitor, name: string, content: string | Uint8Array): string {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}
