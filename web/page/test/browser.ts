// Starts a real browser, and opens the built page in it from a file.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer, { type Browser, type Page } from "puppeteer-core";

/** A file that the environment must name. */
export function fileFrom(variable: "KILLDICE" | "KILLDICE_PAGE"): string {
  const path = process.env[variable];
  assert.ok(path !== undefined && existsSync(path), `set ${variable}; scripts/test does`);
  return resolve(path);
}

export function onPath(...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  assert.ok(found, `${names.join(" or ")} is not on the PATH; scripts/workbench installs it`);
  return found;
}

/** Long enough for a machine under heavy load. Only a failing test ever waits for it. */
export const PATIENCE_MS = Number(process.env.KILLDICE_PATIENCE_MS ?? 180_000);

export const DESKTOP = { width: 1280, height: 800 };

/** Tabs that share a storage, which is empty at first. */
export interface Context {
  newPage(): Promise<Page>;
  close(): Promise<void>;
}

export function launch(name: "chromium" | "firefox", downloads?: string): Promise<Browser> {
  const common = { timeout: PATIENCE_MS, protocolTimeout: PATIENCE_MS };
  if (name === "firefox") {
    return puppeteer.launch({
      ...common,
      browser: "firefox",
      executablePath: onPath("firefox-esr", "firefox"),
      // Puppeteer sets a viewport with a command that Firefox 140 lacks, so the window is sized.
      defaultViewport: null,
      args: [`--width=${DESKTOP.width}`, `--height=${DESKTOP.height}`],
      extraPrefsFirefox: {
        "browser.download.folderList": 2,
        "browser.download.dir": downloads ?? "",
        // The panel would keep the focus, and a page without it gets no blur events.
        "browser.download.alwaysOpenPanel": false,
      },
    });
  }
  return puppeteer.launch({
    ...common,
    defaultViewport: DESKTOP,
    executablePath: onPath("chromium", "chromium-browser", "google-chrome"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-component-update",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  });
}

/** Tries until `attempt` stops throwing, and throws its last complaint when patience runs out. */
export async function eventually<T>(attempt: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(40);
    }
  }
}
