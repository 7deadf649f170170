// The shelf: each game's versions, and what tells them apart.
import { useState } from "preact/hooks";
import { desk, setRemoved } from "../state/current";
import { whatSetsApart } from "../state/differences";
import { shelved } from "../state/keeper";
import { type Kept, shelf } from "../state/shelf";
import { reopen } from "../state/tab";

/** Any more are folded away. */
const VERSIONS_IN_VIEW = 3;
const MOST_DIFFERENCES = 4;

/** What it has that the versions next to it in time do not. */
function marksOf(kept: Kept, versions: Kept[]): string {
  const at = versions.indexOf(kept);
  const marks = [at + 1, at - 1, at + 2, at - 2].flatMap((near) => {
    const other = versions[near];
    return other ? whatSetsApart(kept.work, other.work, { ...other.labels, ...kept.labels }) : [];
  });
  return [...new Set(marks)].slice(0, MOST_DIFFERENCES).join(" · ");
}

const isOpen = ({ id }: Kept) => id === shelved.value?.id;
const isRemoved = ({ id }: Kept) => desk.value.removed.some((kept) => kept.id === id);

function remove(versions: Kept[]) {
  const more = versions.filter((kept) => !isOpen(kept) && !isRemoved(kept));
  if (more.length > 0) setRemoved([...desk.value.removed, ...more]);
}

function Game({ versions, close }: { versions: Kept[]; close: () => void }) {
  const row = (kept: Kept) => {
    const action = isRemoved(kept) ? "Put back" : "Remove";
    const putBack = () => setRemoved(desk.value.removed.filter(({ id }) => id !== kept.id));
    return (
      <div class="row" key={kept.id}>
        <button
          class="choice"
          disabled={isRemoved(kept)}
          onClick={() => {
            if (!isOpen(kept)) reopen(kept);
            close();
          }}
        >
          <strong>{kept.title}</strong> <span class="marks">{marksOf(kept, versions)}</span>{" "}
          {isOpen(kept)
            ? "Open now"
            : new Date(kept.changed).toLocaleString([], {
                dateStyle: "medium",
                timeStyle: "short",
              })}
        </button>
        {!isOpen(kept) && (
          <button
            class="link"
            aria-label={`${action} ${kept.title}`}
            onClick={() => (isRemoved(kept) ? putBack() : remove([kept]))}
          >
            {action}
          </button>
        )}
      </div>
    );
  };
  const earlier = versions.slice(VERSIONS_IN_VIEW);
  return (
    <div class="versions">
      {versions.slice(0, VERSIONS_IN_VIEW).map(row)}
      {earlier.length > 0 && (
        <details>
          <summary>Earlier versions ({earlier.length})</summary>
          {earlier.map(row)}
          <button class="link" onClick={() => remove(earlier)}>
            Remove these earlier versions
          </button>
        </details>
      )}
    </div>
  );
}

export function YourGames({ close }: { close: () => void }) {
  // What is removed stays in the list while it is shown, to be put back.
  const [kept] = useState(shelf);
  if (kept.length === 0) return null;
  return (
    <section>
      <h3>Your games</h3>
      {[...new Set(kept.map(({ family }) => family))].map((family) => (
        <Game key={family} versions={kept.filter((one) => one.family === family)} close={close} />
      ))}
    </section>
  );
}
