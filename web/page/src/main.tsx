import { effect } from "@preact/signals";
import { render } from "preact";
import { whatIsMissing } from "./engine";
import { acceptDrops } from "./files/open";
import { App } from "./screens/App";
import { engine, loadCatalogue, ready, title } from "./state/described";
import { remarkOn } from "./state/job";
import { mistake, odds } from "./state/odds";
import { startSession } from "./state/session";

const app = document.getElementById("app") as HTMLElement;

const LONGEST_WAIT_MS = 2000;

/** Ends at the first answer or mistake, or without one if the rules are slow. */
function firstAnswer(): Promise<void> {
  return new Promise((resolve) => {
    const stop = effect(() => {
      if (odds.last.value || mistake.value) resolve();
    });
    setTimeout(() => {
      stop();
      resolve();
    }, LONGEST_WAIT_MS);
  });
}

async function start() {
  const missing = whatIsMissing();
  if (missing !== null) throw new Error(missing);
  const started = engine();
  await startSession();
  await started;
  ready.value = true;
  app.replaceChildren();
  render(<App />, app);
  acceptDrops();
  title.subscribe((text) => (document.title = `${text} · killdice`));
  // It reads every example, and on two cores would hold up that answer.
  await firstAnswer();
  await loadCatalogue();
}

start().catch((error: unknown) => {
  app.replaceChildren();
  const message = Object.assign(document.createElement("p"), { className: "unable" });
  message.textContent = remarkOn(error).message;
  app.append(message);
});
