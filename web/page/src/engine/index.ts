// Starts the engine that is embedded in the page.
import source from "embedded:worker";
import type { Engine } from "./client";
import { startOnWorkers } from "./workers";

/**
 * A module of one function, `try  i32.const 0  i8x16.splat  drop  catch_all  end`. It is valid only
 * where there are both vectors and exceptions.
 */
// prettier-ignore
const PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0,
  10, 13, 1, 11, 0, 6, 64, 65, 0, 253, 15, 26, 25, 11, 11,
];

/** What to tell the user of a browser that cannot run the engine; otherwise null. */
export function whatIsMissing(): string | null {
  const missing = ["WebAssembly", "Worker", "DecompressionStream"].find((name) => !(name in self));
  if (missing === undefined && WebAssembly.validate(new Uint8Array(PROBE))) return null;
  return (
    `This browser lacks ${missing ?? "WebAssembly's vectors or exceptions"}, which the workbench ` +
    "needs. Open the page in Chrome or Edge 111, Firefox 115, Safari 16.4, or a later one."
  );
}

export function startEngine(): Promise<Engine> {
  // As data beside the script, it need not be parsed or hashed with it.
  const wasm = document.getElementById("engine")?.textContent ?? "";
  // With two, trials go on while one tries for exact odds.
  return startOnWorkers(wasm, source, Math.max(2, navigator.hardwareConcurrency || 0));
}
