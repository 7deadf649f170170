import { render } from "preact";
import { whatIsMissing } from "./engine";
import { acceptDrops } from "./files/open";
import { App } from "./screens/App";
import { catalogue, engine, ready, title } from "./state/described";
import { remarkOn } from "./state/job";
import { startSession } from "./state/session";

const app = document.getElementById("app") as HTMLElement;

async function start() {
  const missing = whatIsMissing();
  if (missing !== null) throw new Error(missing);
  const started = engine();
  await startSession();
  ready.value = true;
  app.replaceChildren();
  render(<App />, app);
  acceptDrops();
  title.subscribe((text) => (document.title = `${text} · killdice`));
  catalogue.value = await (await started).catalogue();
}

start().catch((error: unknown) => {
  app.replaceChildren();
  const message = Object.assign(document.createElement("p"), { className: "unable" });
  message.textContent = remarkOn(error).message;
  app.append(message);
});
