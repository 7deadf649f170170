// The engine on a browser's workers. The module is compiled once, and posted to each.
import type { FromWorker, ToWorker } from "./calls";
import { connect } from "./client";
import type { Engine } from "./protocol";

async function compile(wasm: string): Promise<WebAssembly.Module> {
  const letters = atob(wasm);
  const packed = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; ++i) packed[i] = letters.charCodeAt(i);
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

/** `wasm` is the module, gzipped, in base64, and `source` the script of worker.ts. */
export async function startOnWorkers(
  wasm: string,
  source: string,
  workers: number,
): Promise<Engine> {
  const module = await compile(wasm);
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const spawn = (receive: (message: FromWorker) => void) => {
    const worker = new Worker(address);
    const post = (message: ToWorker) => worker.postMessage(message);
    worker.onmessage = (event: MessageEvent<FromWorker>) => receive(event.data);
    worker.onerror = worker.onmessageerror = () => receive({ crash: "a worker could not run" });
    post(module);
    return { post, end: () => worker.terminate() };
  };
  return connect(spawn, workers);
}
