// Asks for a file that those being opened need.
import { useRef } from "preact/hooks";
import { incomplete, openAsItIs, openFiles, openLoose } from "../files/open";
import { catalogue } from "../state/described";
import { own } from "../state/work";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";

export function FileChooser({ label, onChosen }: { label: string; onChosen?: () => void }) {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => chooser.current?.click()}>
        <Icon name="open" /> {label}
      </button>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          openFiles(currentTarget.files);
          currentTarget.value = "";
          onChosen?.();
        }}
      />
    </>
  );
}

export function MissingFile() {
  const waiting = incomplete.value;
  if (!waiting) return null;
  const { game, missing } = waiting;
  const example = catalogue.value?.examples.find(({ game }) => game.scenario === missing);
  const text = own(example?.game.files, missing);
  const useExample = () => [{ name: missing, bytes: new TextEncoder().encode(text) }];
  return (
    <Dialog title={`${game.scenario} needs ${missing}`} onClose={() => (incomplete.value = null)}>
      {() => (
        <>
          <p>A browser can read only the files that you give it. Choose it, or drop it here.</p>
          <div class="buttons">
            <FileChooser label={`Choose ${missing}`} />
            {example && (
              <button onClick={() => void openLoose(useExample)}>
                Use killdice's example of that name
              </button>
            )}
            {catalogue.value && !example && (
              <button onClick={() => openAsItIs(waiting)}>Open it without, to edit</button>
            )}
          </div>
        </>
      )}
    </Dialog>
  );
}
