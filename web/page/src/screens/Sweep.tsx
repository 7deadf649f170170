import { useState } from "preact/hooks";
import type { Answer, Question, Sweep as Cells, SweepCell, WordedTable } from "../engine/protocol";
import { Figure } from "../figures/Figure";
import { cellInWords, curves, heatMap } from "../figures/sweep";
import { Parts } from "../forms/Form";
import { rowsOf } from "../forms/part";
import { axes, axisRow, GIVEN, METRIC, only, SEED, trials, worthTrying } from "../forms/parts";
import { ask, questionFrom, REST_MS } from "../state/asking";
import { screen } from "../state/current";
import { Job } from "../state/job";
import { setValues, standsAt } from "../state/values";
import { own } from "../state/work";
import { Sentence, Tables, Takeaways } from "../ui/answer";
import { withLabels } from "../state/labels";
import { Outcome } from "../ui/Outcome";
import { Tabs } from "../ui/Tabs";
import { OddsCard } from "./OddsCard";

/** The scenario's own [vary] table if the form can show it, and otherwise the first force. */
const VARY = axes(
  "vary",
  "Try each value of",
  { id: "sweep", least: 1, most: 2, add: "Add a second number" },
  (game) => {
    const written = game.vary
      .map((text) => text.split(/=(.*)/s, 2))
      .filter(([name]) => game.parameters.some((parameter) => parameter.name === name));
    return written.length > 0 ? written.slice(0, 2) : worthTrying(game).slice(0, 1).map(axisRow);
  },
);
const OPTIONS = [trials("sweep-trials", "Battles for each", "100k"), SEED, GIVEN, only("sweep")];

const sweeping = new Job<Question, { sentence: string; sweep?: Cells; answer?: Answer }>(
  () => (rowsOf(VARY).length > 0 ? questionFrom("sweep", [VARY, METRIC, ...OPTIONS]) : null),
  async (question, options, show) => {
    const answer = await ask(question, {
      ...options,
      onSweep: (sweep) => show({ sentence: "", sweep }),
    });
    return { ...answer, answer };
  },
).follow(() => screen.value === "sweep", REST_MS);

const VIEWS = [
  { id: "map", label: "Map" },
  { id: "curves", label: "Curves" },
];
const ARROWS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function Chart({ sweep }: { sweep: Cells }) {
  const [view, setView] = useState("map");
  const [first, second] = sweep.axes;
  if (!first || (sweep.cells.length === 0 && sweeping.state.value === "failed")) return null;
  const here = sweep.cells.find(({ set }) => standsAt(set));
  const pick = ({ set }: SweepCell) => setValues(set);
  const asMap = second && view === "map";
  const step = (event: KeyboardEvent) => {
    const [across, down] = own(ARROWS, event.key) ?? [];
    if (across === undefined || down === undefined) return;
    event.preventDefault();
    const move = asMap ? [down, across] : [across, down];
    const wanted = here?.steps.map((at, axis) => at + (move[axis] ?? 0)).join();
    const next = here ? sweep.cells.find(({ steps }) => steps.join() === wanted) : sweep.cells[0];
    if (next) pick(next);
  };
  const note = [
    `Pick a ${asMap ? "square" : "dot"}, or use the arrow keys, to set the numbers to it.`,
    asMap && "The bluer a square is, the higher.",
    asMap &&
      sweep.cells.some(({ fair }) => fair) &&
      `Dashes mark a fair fight (${sweep.fairRange}).`,
    !asMap && second && `There is a curve for each value of “${second.heading}”.`,
  ];
  return (
    <Figure
      title={sweep.heading}
      draw={
        asMap
          ? heatMap({ ...sweep, here, pick }, first, second)
          : curves({ ...sweep, here, pick }, first, second)
      }
      inWords={`Use the arrow keys to move. ${here ? cellInWords(here) : ""}`}
      note={note.filter(Boolean).join(" ")}
      onKeyDown={step}
    >
      {second && (
        <Tabs label="Draw it as" style="pills" tabs={VIEWS} chosen={view} onChoose={setView} />
      )}
    </Figure>
  );
}

/** The table of skipped cells quotes the engine's messages. */
const withReasonsLabelled = (table: WordedTable) => ({
  ...table,
  rows: table.rows.map((row) =>
    row.map((text, column) => (table.headings[column] === "Reason" ? withLabels(text) : text)),
  ),
});

export function Sweep() {
  return (
    <>
      <section class="card">
        <h2>How do the odds move with a number?</h2>
        {rowsOf(VARY).length > 0 ? (
          <Parts parts={[VARY]} folded={OPTIONS} />
        ) : (
          <p>These rules have no number to try. Each param line makes one.</p>
        )}
      </section>
      <Outcome job={sweeping} what="the sweep" outlivesFault>
        {({ sweep, answer }) => (
          <>
            {sweep && <Chart sweep={sweep} />}
            {sweep && answer && (
              <>
                <Sentence answer={answer}>
                  <button onClick={() => print()}>Print an odds card</button>
                </Sentence>
                <OddsCard sweep={sweep} answer={answer} />
                <Tables tables={answer.worded.map(withReasonsLabelled)} folded />
                <Takeaways answer={answer} />
              </>
            )}
          </>
        )}
      </Outcome>
    </>
  );
}
