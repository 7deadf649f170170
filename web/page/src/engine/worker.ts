// The script of each of the page's workers.
import type { ToWorker } from "./calls";
import { serve } from "./module";

const receive = serve((message) => postMessage(message));
addEventListener("message", (event: MessageEvent<ToWorker>) => receive(event.data));
