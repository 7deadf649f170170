// The engine on a browser's workers. The module is compiled once, and posted to each.
import type { FromWorker, ToWorker } from "./calls";
import { connect, type Engine } from "./client";
import type { Spawn } from "./pool";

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
  let latest = compile(wasm);
  await latest;
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const spawn: Spawn = (receive, afresh) => {
    if (afresh) latest = compile(wasm);
    const worker = new Worker(address);
    const send = (message: ToWorker) => worker.postMessage(message);
    const fail = () => receive({ crash: "a worker could not run" });
    worker.onmessage = (event: MessageEvent<FromWorker>) => receive(event.data);
    worker.onerror = worker.onmessageerror = fail;
    const sent = latest.then(send);
    return {
      post: (request) => void sent.then(() => send(request)).catch(fail),
      end: () => worker.terminate(),
    };
  };
  return connect(spawn, workers);
}
