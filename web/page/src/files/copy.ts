// A copy of the page with a game in it, which is also what `killdice workbench SCENARIO` writes.
import { EDITION, readWork, type Work } from "../state/work";

// Taken before anything is drawn, so that it is the page as it was built.
const pristine = document.documentElement.cloneNode(true) as HTMLElement;
const opening = pristine.querySelector("#opening") as HTMLScriptElement;
const embedded = opening.text;

/** Undefined if the page holds no game, and null if it holds a damaged one. */
export function embeddedWork(): Work | null | undefined {
  if (embedded === "null") return undefined;
  try {
    // The program writes only a game, which is of the same release as the page.
    return readWork({ edition: EDITION, ...JSON.parse(embedded) });
  } catch {
    return null;
  }
}

export function pageHolding(work: Work): string {
  // With no "<" in it, no text of the designer's can end the element.
  opening.text = JSON.stringify(work).replaceAll("<", "\\u003c");
  return `<!doctype html>\n${pristine.outerHTML}\n`;
}
