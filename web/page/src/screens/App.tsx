import { useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { openings, screen, show } from "../state/current";
import { catalogue } from "../state/described";
import { remarkOn } from "../state/job";
import { narrow } from "../state/media";
import { SCREENS, type Screen } from "../state/work";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Outcome";
import { Tabs } from "../ui/Tabs";
import { Ask } from "./Ask";
import { Compare } from "./Compare";
import { Header } from "./Header";
import { Headline } from "./Headline";
import { MissingFile } from "./MissingFile";
import { Notices } from "./Notices";
import { Numbers } from "./Numbers";
import { Odds } from "./Odds";
import { Rules } from "./Rules";
import { Sweep } from "./Sweep";
import { Watch } from "./Watch";

const VIEWS = {
  odds: Odds,
  numbers: Numbers,
  rules: Rules,
  compare: Compare,
  sweep: Sweep,
  ask: Ask,
  watch: Watch,
};
const labelOf = (id: Screen) => id.charAt(0).toUpperCase() + id.slice(1);

/** If a screen cannot be drawn, the rest of the page still works, and the game can be saved. */
function Guarded({ id }: { id: Screen }) {
  const [error] = useErrorBoundary((error) => console.error(error)) as [unknown, unknown];
  useLayoutEffect(() => {
    for (const scroller of document.querySelectorAll("html, .stage")) scroller.scrollTo(0, 0);
  }, []);
  const View = VIEWS[id];
  return (
    <div class={`screen ${id}-screen`}>
      {error ? <Problem remark={remarkOn(error)} /> : <View />}
    </div>
  );
}

function Footer() {
  const [licences, setLicences] = useState(false);
  return (
    <footer class="hint">
      killdice {catalogue.value?.version} plays every battle on this device, and sends nothing
      anywhere.{" "}
      <button class="link" onClick={() => setLicences(true)}>
        Licences
      </button>
      {licences && (
        <Dialog title="Licences of the libraries in this page" onClose={() => setLicences(false)}>
          {() => <pre class="licences">{document.getElementById("notices")?.textContent}</pre>}
        </Dialog>
      )}
    </footer>
  );
}

export function App() {
  const offered = SCREENS.filter((id) => narrow.value || id !== "numbers");
  const shown = offered.includes(screen.value) ? screen.value : "odds";
  return (
    <>
      <Header />
      <main>
        {!narrow.value && <Numbers />}
        <div class="stage">
          <Notices />
          <div class="top">
            <Headline />
            <Tabs
              label="Screens"
              style="screens"
              tabs={offered.map((id) => ({ id, label: labelOf(id) }))}
              chosen={shown}
              onChoose={show}
            />
          </div>
          <Guarded id={shown} key={`${shown} ${openings.value}`} />
          <Footer />
        </div>
      </main>
      <MissingFile />
    </>
  );
}
