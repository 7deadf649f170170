// Puts the work on the shelf as it changes, without ever writing over a version that a tab may hold.
//
// The first change after a game is opened makes a new version, and the tab that made it writes its
// further changes there. Whoever opens that version ends its growth, so its maker's next change
// makes yet another. No tab needs to hear from any other, which a frozen one could not.
import { computed, effect, signal, untracked } from "@preact/signals";
import { desk, type Desk, newId } from "./current";
import { discard, keep, type Kept, keptAs, versionsOf } from "./shelf";
import { contentOf } from "./work";

/** The version on the shelf that is on the page, if any is. */
export const shelved = signal<Kept | null>(null);

export type Names = Pick<Kept, "title" | "labels">;

/** The opening in which this tab made the version that it has shelved. */
let madeIn: string | undefined;

function versionFor({ work, family, opening }: Desk, names: Names): Kept {
  const now = Date.now();
  const content = contentOf(work);
  const isSame = (kept: Kept) => kept.family === family && contentOf(kept.work) === content;
  const last = shelved.value && keptAs(shelved.value.id);
  if (last?.growing && madeIn === opening) {
    return { ...last, ...names, work, used: now, changed: isSame(last) ? last.changed : now };
  }
  const twin = last && isSame(last) ? last : versionsOf(family).find(isSame);
  madeIn = twin ? undefined : opening;
  if (!twin) return { id: newId(), family, ...names, work, used: now, changed: now, growing: true };
  const labels = { ...twin.labels, ...names.labels };
  return { ...twin, title: names.title, labels, work, used: now, growing: false };
}

export function keepOnShelf(names: () => Names) {
  const removed = computed(() => desk.value.removed);
  let before: Kept[] = [];
  removed.subscribe((now) => {
    for (const kept of before) if (!now.includes(kept)) keep({ ...kept, growing: false });
    for (const kept of now) if (!before.includes(kept)) discard(kept.id);
    before = now;
  });
  effect(() => {
    const [now, named] = [desk.value, names()];
    untracked(() => {
      const kept = now.keep ? versionFor(now, named) : null;
      if (kept) keep(kept);
      shelved.value = kept;
    });
  });
}
