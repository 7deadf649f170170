// The worker of src/engine/worker.ts, for Node.
import { parentPort } from "node:worker_threads";
import { serve } from "../../src/engine/module";

parentPort?.on(
  "message",
  serve((message) => parentPort?.postMessage(message)),
);
