// The page's engine on Node's threads, and the program to hold it to.
import { execFileSync } from "node:child_process";
import { setMaxListeners } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { buildSync } from "esbuild";
import type { Spawn } from "../../src/engine/pool";
import { fileFrom } from "../browser";

// Each of a sweep's many shares listens for one stop, which Node would take for a leak.
setMaxListeners(0);

const program = fileFrom("KILLDICE");

/** scripts/workbench leaves the module in a folder beside the page. */
export const MODULE = join(dirname(fileFrom("KILLDICE_PAGE")), "wasm", "killdice.wasm");
const script = buildSync({
  entryPoints: [fileURLToPath(new URL("thread.ts", import.meta.url))],
  bundle: true,
  platform: "node",
  write: false,
})
  .outputFiles.map((file) => file.text)
  .join("");

export function spawnerOf(bytes: BufferSource): Spawn {
  const compiled = new WebAssembly.Module(bytes);
  return (receive) => {
    const worker = new Worker(script, { eval: true, execArgv: [] }).on("message", receive);
    worker.postMessage(compiled);
    return { post: (request) => worker.postMessage(request), end: () => void worker.terminate() };
  };
}

export const spawn = spawnerOf(readFileSync(MODULE));

/**
 * Runs a command line in a new folder that has these files, and reads the results named. Among them
 * is brief.json, the document that the program makes of the saved folder.
 */
export function resultsOf(line: string, files: Record<string, string>, names: string[]): string[] {
  const folder = mkdtempSync(join(tmpdir(), "killdice-"));
  try {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    // Status 1 is a check that did not pass, or a search that found nothing.
    const shell = `killdice() { "$0" "$@"; }; ${line} --out out --quiet; [ $? -le 1 ]`;
    execFileSync("sh", ["-c", shell, program], { cwd: folder, stdio: "pipe" });
    const brief = execFileSync(program, ["report", "out", "--brief"], {
      cwd: folder,
      maxBuffer: 1e8,
    });
    writeFileSync(join(folder, "out", "brief.json"), brief);
    return names.map((name) => readFileSync(join(folder, "out", name), "utf8"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
