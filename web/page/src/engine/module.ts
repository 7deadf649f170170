// One instance of the WebAssembly module, and the little that it needs of the outside world.
import type { FromWorker, Reply, ToWorker } from "./calls";

/** Those of web/engine/port/exports.cpp. */
interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  request_room(bytes: number): number;
  reply(): number;
}

/** The crash of an instance whose compiled rules the interpreter has contradicted. */
export const WRONG_ODDS = "its odds failed their check";

const NANOSECONDS_PER_MS = 1e6;

async function instantiate(module: WebAssembly.Module, post: (message: FromWorker) => void) {
  // A view is made afresh each time, since memory that grows moves to a new buffer.
  const bytes = () => new Uint8Array(wasm.memory.buffer);
  const numbers = () => new DataView(wasm.memory.buffer);
  const text = (start: number, end: number) =>
    new TextDecoder().decode(bytes().subarray(start, end));
  const supplied: Record<string, (...args: never[]) => unknown> = {
    progress(purpose: number, length: number, share: number) {
      post({ progress: { purpose: text(purpose, purpose + length), share } });
    },
    clock_time_get(_clock: number, _precision: bigint, out: number) {
      numbers().setBigUint64(out, BigInt(Math.round(performance.now() * NANOSECONDS_PER_MS)), true);
      return 0;
    },
    environ_sizes_get(count: number, size: number) {
      numbers().setUint32(count, 0, true);
      numbers().setUint32(size, 0, true);
      return 0;
    },
    proc_exit() {
      throw new Error("it gave up");
    },
  };
  // The rest need not do anything: there is no environment to read, and growth needs no notice.
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = supplied[name] ?? (() => 0);
  }
  const wasm = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  wasm._initialize();

  return (request: string) => {
    const encoded = new TextEncoder().encode(request);
    const room = wasm.request_room(encoded.length);
    bytes().set(encoded, room);
    const start = wasm.reply();
    if (start === 0) {
      post({ crash: WRONG_ODDS });
      return;
    }
    const reply = JSON.parse(text(start, bytes().indexOf(0, start))) as Reply;
    post({ reply, memoryBytes: wasm.memory.buffer.byteLength });
  };
}

/** What a worker does with each message that it gets. */
export function serve(post: (message: FromWorker) => void): (message: ToWorker) => void {
  let instance: ReturnType<typeof instantiate>;
  return (message) => {
    if (typeof message !== "string") instance = instantiate(message, post);
    instance
      .then((answer) => {
        if (typeof message === "string") answer(message);
      })
      .catch((error: unknown) => post({ crash: String(error) }));
  };
}
