import { effect, signal, untracked } from "@preact/signals";
import type { Place } from "../engine/protocol";
import { game, openings, show } from "../state/current";
import { own } from "../state/work";

/** The file in the editor, if the designer has chosen one. */
export const chosenFile = signal<string | null>(null);
/** A place for the editor to go to, which it clears on arriving. */
export const destination = signal<Place | null>(null);

// The file that was last changed is shown, be it by typing or by Undo. Otherwise a scenario that is
// mended would give way to its rules file under the cursor.
let before = { opening: "", files: {} as Record<string, string> };
effect(() => {
  const now = { opening: openings.value, files: game.value.files };
  const changed = Object.keys({ ...before.files, ...now.files }).filter(
    (name) => own(now.files, name) !== own(before.files, name),
  );
  untracked(() => {
    if (now.opening !== before.opening) chosenFile.value = null;
    else if (changed.length === 1) chosenFile.value = changed[0] ?? null;
  });
  before = now;
});

export function goToLine(place: Place) {
  chosenFile.value = place.file;
  destination.value = place;
  show("rules");
}
