import { signal } from "@preact/signals";
import type { Place } from "../engine/protocol";
import { openings, show } from "../state/current";

/** The file in the editor, if the designer has chosen one. */
export const chosenFile = signal<string | null>(null);
/** A place for the editor to go to, which it clears on arriving. */
export const destination = signal<Place | null>(null);

openings.subscribe(() => (chosenFile.value = null));

export function goToLine(place: Place) {
  chosenFile.value = place.file;
  destination.value = place;
  show("rules");
}
