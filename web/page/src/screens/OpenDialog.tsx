import { useRef, useState } from "preact/hooks";
import type { Game } from "../engine/protocol";
import { openFiles } from "../files/open";
import { openNewGame } from "../files/starters";
import { open, workId } from "../state/current";
import { catalogue } from "../state/described";
import { DAMAGED_LINK } from "../state/link";
import { openLink, reopen } from "../state/session";
import { discard, keep, type Kept, shelf } from "../state/shelf";
import { newWork } from "../state/work";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";

interface Closable {
  close: () => void;
}

function Yours({ close }: Closable) {
  const [kept] = useState(shelf);
  const [removed, setRemoved] = useState<Kept[]>([]);
  if (kept.length === 0) return null;
  const toggle = (entry: Kept) => {
    if (removed.includes(entry)) keep(entry);
    else discard(entry.id);
    setRemoved(
      removed.includes(entry) ? removed.filter((other) => other !== entry) : [...removed, entry],
    );
  };
  return (
    <section>
      <h3>Your games</h3>
      {kept.map((entry) => (
        <div class="row" key={entry.id}>
          <button
            class="choice"
            disabled={removed.includes(entry)}
            onClick={() => {
              reopen(entry);
              close();
            }}
          >
            <strong>{entry.title}</strong>{" "}
            {entry.id === workId.value
              ? "Open now"
              : new Date(entry.changed).toLocaleString([], {
                  dateStyle: "medium",
                  timeStyle: "short",
                })}
          </button>
          {entry.id !== workId.value && (
            <button
              class="link"
              aria-label={`${removed.includes(entry) ? "Put back" : "Remove"} ${entry.title}`}
              onClick={() => toggle(entry)}
            >
              {removed.includes(entry) ? "Put back" : "Remove"}
            </button>
          )}
        </div>
      ))}
    </section>
  );
}

function Listed({
  heading,
  games,
  close,
}: Closable & { heading: string; games?: { name: string; title: string; game: Game }[] }) {
  return (
    <section>
      <h3>{heading}</h3>
      <div class="choices">
        {games?.map(({ name, title, game }) => (
          <button
            class="choice"
            key={name}
            onClick={() => {
              open(newWork(game), { keep: false });
              close();
            }}
          >
            <strong>{name}</strong> {title}
          </button>
        ))}
      </div>
    </section>
  );
}

function Elsewhere({ close }: Closable) {
  const chooser = useRef<HTMLInputElement>(null);
  const [link, setLink] = useState("");
  const [damaged, setDamaged] = useState(false);
  const follow = (event: Event) => {
    event.preventDefault();
    void openLink(link).then((opened) => (opened ? close() : setDamaged(true)));
  };
  return (
    <section>
      <div class="buttons">
        <button
          class="primary"
          onClick={() => {
            openNewGame();
            close();
          }}
        >
          <Icon name="add" /> New game
        </button>
        <button onClick={() => chooser.current?.click()}>
          <Icon name="open" /> Open files
        </button>
        <input
          ref={chooser}
          type="file"
          multiple
          hidden
          onChange={(event) => {
            openFiles(event.currentTarget.files);
            close();
          }}
        />
        <form class="row" onSubmit={follow}>
          <input
            type="text"
            required
            aria-label="A link that you were sent"
            placeholder="Paste a link"
            value={link}
            onInput={(event) => setLink(event.currentTarget.value)}
          />
          <button>Open link</button>
        </form>
      </div>
      {damaged && (
        <p class="hint refusal" role="alert">
          {DAMAGED_LINK}
        </p>
      )}
      <p class="hint">
        Choose a scenario (.toml) together with its rules (.kd), or drop them on the page. A game
        that you have changed stays under “Your games”.
      </p>
    </section>
  );
}

export function OpenDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Open a game" onClose={onClose}>
      {(close) => (
        <>
          <Elsewhere close={close} />
          <Yours close={close} />
          <Listed heading="Built in" games={catalogue.value?.builtIns} close={close} />
          <Listed
            heading="Example rules, to play and to change"
            games={catalogue.value?.examples}
            close={close}
          />
        </>
      )}
    </Dialog>
  );
}
