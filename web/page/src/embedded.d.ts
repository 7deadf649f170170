// Modules that build/page.ts supplies.

/** The engine's WebAssembly module, gzipped, in base64. */
declare module "embedded:wasm" {
  const base64: string;
  export default base64;
}

/** The text of engine/worker.ts, bundled as a classic script. */
declare module "embedded:worker" {
  const source: string;
  export default source;
}
