// Makes the workbench's one HTML file: npm run build -- --engine DIR --out FILE
// DIR holds the engine, killdice.wasm, and the licences of its libraries, notices.txt.
import { createHash } from "node:crypto";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import { packageNotices } from "./notices";

const root = fileURLToPath(new URL("..", import.meta.url));
const { engine, out } = parseArgs({
  options: { engine: { type: "string" }, out: { type: "string" } },
}).values;
if (engine === undefined || out === undefined) {
  console.error("usage: npm run build -- --engine DIR --out FILE");
  process.exit(2);
}

/** Supplies the modules that src/embedded.d.ts declares. */
function embedded(modules: Record<string, esbuild.OnLoadResult>): esbuild.Plugin {
  return {
    name: "embedded",
    setup(build) {
      build.onResolve({ filter: /^embedded:/ }, ({ path }) => ({ path, namespace: "embedded" }));
      build.onLoad({ filter: /./, namespace: "embedded" }, ({ path }) => modules[path]);
    },
  };
}

async function bundle(entry: string, modules: Record<string, esbuild.OnLoadResult> = {}) {
  const result = await esbuild.build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    target: ["chrome111", "firefox115", "safari16.4"],
    legalComments: "none",
    metafile: true,
    write: false,
    plugins: [embedded(modules)],
  });
  if (result.warnings.length > 0) throw new Error(`${entry} has warnings`);
  const text = result.outputFiles.map((file) => file.text).join("");
  return { text, inputs: Object.keys(result.metafile.inputs) };
}

const fromEngine = (name: string) => readFileSync(join(resolve(engine), name));
const worker = await bundle("src/engine/worker.ts");
const style = await bundle("src/styles/index.css");
const main = await bundle("src/main.tsx", {
  "embedded:worker": { contents: worker.text, loader: "text" },
});

// Inside a script element "<!--" changes how its end is found. esbuild sees to "</script" itself.
const script = main.text.replaceAll("<!--", "\\x3c!--");
const notices = [packageNotices(root, main.inputs), fromEngine("notices.txt")].join("\n\n");
const parts: Record<string, string> = {
  style: style.text,
  engine: gzipSync(fromEngine("killdice.wasm"), { level: 9 }).toString("base64"),
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  notices: notices.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
const template = readFileSync(join(root, "src/page.html"), "utf8");
const page = template.replace(
  /%(style|engine|script|hash|notices)%/g,
  (_, name: string) => parts[name] ?? "",
);
writeFileSync(`${out}.partial`, page);
renameSync(`${out}.partial`, out);
