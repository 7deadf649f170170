// WebKitGTK's driver on a display of its own, and the W3C WebDriver protocol that it speaks.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { eventually, onPath, PATIENCE_MS } from "./browser";

/** Gives a command's value, or throws its error. */
export type Command = <T>(path: string, body?: object, method?: string) => Promise<T>;

export interface Driver {
  /** Starts a browser with an empty storage. The paths of its commands are within its session. */
  session(): Promise<Command>;
  close(): Promise<void>;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

const commandsAt =
  (address: string): Command =>
  async <T>(path: string, body?: object, method = body ? "POST" : "GET") => {
    const response = await fetch(address + path, { method, body: JSON.stringify(body) });
    const { value } = (await response.json()) as { value: T };
    if (!response.ok) throw new Error(`WebDriver's ${path}: ${JSON.stringify(value)}`);
    return value;
  };

export async function startDriver(): Promise<Driver> {
  const port = await freePort();
  const driver = spawn(
    onPath("xvfb-run"),
    [
      "--auto-servernum",
      "-s",
      "-screen 0 1400x1000x24",
      onPath("WebKitWebDriver"),
      `--port=${port}`,
    ],
    // In a process group of their own, so that the display and the browser end with the driver.
    {
      detached: true,
      stdio: "ignore",
      env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    },
  );
  const ended = once(driver, "exit");
  const end = () =>
    driver.pid !== undefined && driver.exitCode === null && process.kill(-driver.pid);
  process.once("exit", end);
  const address = `http://127.0.0.1:${port}`;
  const command = commandsAt(address);
  await eventually(() => command("/status"));
  return {
    async session() {
      const timeouts = { script: PATIENCE_MS, pageLoad: PATIENCE_MS };
      const { sessionId } = await command<{ sessionId: string }>("/session", {
        capabilities: { alwaysMatch: { timeouts } },
      });
      return commandsAt(`${address}/session/${sessionId}`);
    },
    async close() {
      process.off("exit", end);
      end();
      await ended;
    },
  };
}
