import { signal } from "@preact/signals";

function matching(query: string) {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => (matches.value = media.matches));
  return matches;
}

export const dark = matching("screen and (prefers-color-scheme: dark)");
/** With no room for the numbers beside the rest, they get a screen of their own. See layout.css. */
export const narrow = matching("screen and (max-width: 860px)");
