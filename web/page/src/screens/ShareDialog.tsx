import { useEffect, useState } from "preact/hooks";
import { pageHolding } from "../files/copy";
import { stemOf, zipOf } from "../files/download";
import { scenarioFiles } from "../files/scenario";
import { bytesOf, isWorkbook } from "../files/sheets";
import { EXPECTATIONS } from "../forms/goals";
import { rowsOf } from "../forms/part";
import { work } from "../state/current";
import { playable, title } from "../state/described";
import { linkTo } from "../state/link";
import { DownloadButton } from "../ui/answer";
import { Copyable } from "../ui/Copyable";
import { Dialog } from "../ui/Dialog";

/** What a promise gives: undefined until it does, and null if it fails. */
function useResult<T>(make: () => Promise<T> | null, inputs: unknown[]) {
  const [result, setResult] = useState<T | null>();
  useEffect(() => {
    let wanted = true;
    void Promise.resolve(make())
      .catch(() => null)
      .then((made) => wanted && setResult(made));
    return () => (wanted = false);
  }, inputs);
  return result;
}

function Files({ stem }: { stem: string }) {
  const game = playable.value && { ...playable.value, title: work.value.game.title };
  const saved = useResult(
    () => game && scenarioFiles(game, rowsOf(EXPECTATIONS)),
    [JSON.stringify(game)],
  );
  if (saved === undefined) return null;
  // Rules with a mistake in them make no scenario, but their text can always be saved.
  const files = saved?.files ?? work.value.game.files;
  return (
    <>
      <div class="buttons">
        {Object.entries(files).map(([name, text]) => (
          <DownloadButton key={name} name={name} make={() => bytesOf(name, text)} />
        ))}
        {Object.keys(files).length > 1 && (
          <DownloadButton
            name={`${stem}.zip`}
            label="All of them, zipped"
            make={() => zipOf(files)}
          />
        )}
      </div>
      <p class="hint">
        {saved
          ? "The scenario (.toml) holds your numbers. This page and the killdice program both open these files."
          : "Your numbers can be saved as a scenario once the game's mistake is mended."}
      </p>
      {Object.keys(files)
        .filter(isWorkbook)
        .map((name) => (
          <p class="hint" key={name}>
            This {name} has only the values that the rules read, with no formulas and no other tabs.
            Do not save it over your own.
          </p>
        ))}
      {saved?.left.map((text) => (
        <p class="hint" key={text}>
          {text}
        </p>
      ))}
    </>
  );
}

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const link = useResult(() => linkTo(location.href, work.value), [work.value]);
  const stem = stemOf(title.value);
  return (
    <Dialog title="Save and share" onClose={onClose}>
      {() => (
        <>
          <section>
            <h3>A link</h3>
            <Copyable label="Link to this game" text={link ?? ""} button="Copy link" primary />
            <p class="hint">
              The whole game is in the link itself; nothing is uploaded.{" "}
              {location.protocol === "file:" &&
                "As this page is a file on your computer, the link has no address: a friend pastes it into their own workbench, under Open. If they have none, send the copy below."}
            </p>
          </section>
          <section>
            <h3>A copy of this page</h3>
            <DownloadButton name={`${stem}.html`} make={() => pageHolding(work.value)} />
            <p class="hint">
              One file with your game in it. It opens in any recent browser, with no network.
            </p>
          </section>
          <section>
            <h3>The scenario and its rules</h3>
            <Files stem={stem} />
          </section>
        </>
      )}
    </Dialog>
  );
}
