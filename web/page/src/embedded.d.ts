// Modules that build/page.ts supplies.

/** The text of engine/worker.ts, bundled as a classic script. */
declare module "embedded:worker" {
  const source: string;
  export default source;
}
