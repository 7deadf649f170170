import { useState } from "preact/hooks";
import type { Chart } from "../engine/document";
import type { Answer, Question } from "../engine/protocol";
import { Figure } from "../figures/Figure";
import { FoldedFigures } from "../figures/Findings";
import { hasValue, spotsOf } from "../figures/spots";
import { Parts } from "../forms/Form";
import { rowsOf } from "../forms/part";
import { axes, axisRow, GIVEN, METRIC, only, SEED, trials, worthTrying } from "../forms/parts";
import { ask, questionFrom, REST_MS } from "../state/asking";
import { screen } from "../state/current";
import { Job } from "../state/job";
import { Sentence, Tables, Takeaways } from "../ui/answer";
import { Outcome } from "../ui/Outcome";
import { Tabs } from "../ui/Tabs";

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

const sweeping = new Job<Question, { sentence: string; figures: Chart[]; answer?: Answer }>(
  () => (rowsOf(VARY).length > 0 ? questionFrom("sweep", [VARY, METRIC, ...OPTIONS]) : null),
  async (question, options, show) => {
    const answer = await ask(question, {
      ...options,
      onSweep: (figures) => show({ sentence: "", figures }),
    });
    return { ...answer, answer };
  },
).follow(() => screen.value === "sweep", REST_MS);

/** The charts of the metric of interest, by name. Two numbers have both of the first two. */
const VIEWS = [
  { id: "heat-map", label: "Map" },
  { id: "curves", label: "Curves" },
  { id: "curve", label: "Curve" },
];
const CARD = "odds-card";

function Means({ figures }: { figures: Chart[] }) {
  const [chosen, choose] = useState("");
  const tabs = VIEWS.filter(({ id }) => figures.some(({ name }) => name === id));
  const view = tabs.find(({ id }) => id === chosen) ?? tabs[0];
  const chart = figures.find(({ name }) => name === view?.id);
  const failedAtOnce =
    sweeping.state.value === "failed" &&
    !chart?.panels.some(({ drawing }) => spotsOf(drawing).some(hasValue));
  return chart && !failedAtOnce ? (
    <Figure chart={chart}>
      {tabs.length > 1 && (
        <Tabs label="Draw it as" style="pills" tabs={tabs} chosen={chart.name} onChoose={choose} />
      )}
    </Figure>
  ) : null;
}

function Finished({ answer }: { answer: Answer }) {
  const card = answer.figures.find(({ name }) => name === CARD);
  const others = answer.figures.filter(
    (chart) => chart !== card && !VIEWS.some(({ id }) => id === chart.name),
  );
  return (
    <>
      <Sentence answer={answer}>
        {card && <button onClick={() => print()}>Print an odds card</button>}
      </Sentence>
      {card && (
        <div class="odds-card">
          <Figure chart={{ ...card, caption: answer.method }}>{answer.changes}</Figure>
        </div>
      )}
      <FoldedFigures charts={others} />
      <Tables tables={answer.tables} folded />
      <Takeaways answer={answer} />
    </>
  );
}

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
        {({ figures, answer }) => (
          <>
            <Means figures={figures} />
            {answer && <Finished answer={answer} />}
          </>
        )}
      </Outcome>
    </>
  );
}
