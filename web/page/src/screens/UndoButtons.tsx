// The one Undo and Redo, and their keys.
import { useEffect, useState } from "preact/hooks";
import { desk, type Desk, future, past, redo, undo } from "../state/current";
import { description } from "../state/described";
import { whatSetsApart } from "../state/differences";

/** Where a step leads: "Defending HMGs = 4". */
function destinationOf(step: Desk): string {
  const now = desk.value;
  if (step.opening !== now.opening) return step.work.game.title ?? step.work.game.scenario;
  if (step.removed !== now.removed) return "the list of your games as it was";
  const labels = description.value?.parameters.map(({ name, heading }) => [name, heading] as const);
  return whatSetsApart(step.work, now.work, Object.fromEntries(labels ?? []))
    .slice(0, 3)
    .join("; ");
}

const WAYS = {
  Undo: { steps: past, go: undo, keys: "Ctrl+Z", path: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3" },
  Redo: {
    steps: future,
    go: redo,
    keys: "Ctrl+Y",
    path: "M15 14l5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  },
};
type Way = keyof typeof WAYS;

function wayOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): Way | undefined {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  // A keyboard with another alphabet has them where an English one does.
  const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (letter === "Z") return shiftKey ? "Redo" : "Undo";
  return letter === "Y" && ctrlKey ? "Redo" : undefined;
}

/** Text that is half typed in a box is no change yet, so there the keys are left to the browser. */
function listenForKeys(take: (way: Way) => void): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let halfTyped = false;
  const inBox = ({ target }: Event) =>
    target instanceof HTMLInputElement && ["text", "search"].includes(target.type);
  const takeOver = (event: Event, way?: Way) => {
    if (!way || halfTyped) return;
    event.preventDefault();
    take(way);
  };
  addEventListener("input", (event) => (halfTyped = inBox(event)), options);
  addEventListener("focusin", () => (halfTyped = false), options);
  addEventListener("focusout", () => (halfTyped = false), options);
  addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Enter" || event.key === "Escape") halfTyped = false;
      takeOver(event, wayOf(event));
    },
    options,
  );
  // The browser's Edit menu, and a phone's gesture.
  const MENU: Record<string, Way> = { historyUndo: "Undo", historyRedo: "Redo" };
  addEventListener("beforeinput", (event) => takeOver(event, MENU[event.inputType]), options);
  return () => listening.abort();
}

export function UndoButtons() {
  const [said, setSaid] = useState("");
  const take = (way: Way) => {
    const [step] = WAYS[way].steps.value;
    if (step) setSaid(`${way}: ${destinationOf(step)}`);
    WAYS[way].go();
  };
  useEffect(() => listenForKeys(take), []);
  return (
    <span class="undoing">
      {(["Undo", "Redo"] as const).map((way) => {
        const { steps, keys, path } = WAYS[way];
        const [step] = steps.value;
        return (
          <button
            key={way}
            aria-label={way}
            title={step && `${way} (${keys}), to: ${destinationOf(step)}`}
            disabled={!step}
            onClick={() => take(way)}
          >
            <svg class="picture" viewBox="0 0 24 24" aria-hidden="true">
              <path d={path} />
            </svg>
            {way === "Undo" && way}
          </button>
        );
      })}
      <span class="unseen" role="status">
        {said}
      </span>
    </span>
  );
}
