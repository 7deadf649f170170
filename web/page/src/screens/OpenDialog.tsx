import { useState } from "preact/hooks";
import type { Game } from "../engine/protocol";
import { openNewGame } from "../files/starters";
import { open } from "../state/current";
import { catalogue } from "../state/described";
import { DAMAGED_LINK } from "../state/link";
import { openLink } from "../state/session";
import { newWork } from "../state/work";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { FileChooser } from "./MissingFile";
import { YourGames } from "./YourGames";

interface Closable {
  close: () => void;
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
        <FileChooser label="Open files" onChosen={close} />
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
        Choose a scenario (.toml) together with its rules (.kd), or drop them on the page. Each
        version that you leave a game in stays under “Your games”.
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
          <YourGames close={close} />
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
