import { useState } from "preact/hooks";
import type { Answer } from "../engine/protocol";
import { Figure } from "../figures/Figure";
import { isSheet } from "../files/sheets";
import { description } from "../state/described";
import { odds } from "../state/odds";
import { Notes, Table, Takeaways } from "../ui/answer";
import { Answered } from "../ui/Outcome";
import { Counts } from "./Counts";
import { OwnQuestions } from "./OwnQuestions";

function Figures({ answer }: { answer: Answer }) {
  const { odds, figures, notes, setting, changes, players } = answer;
  // A count stays chosen until there is another metric of interest.
  const [chosen, setChosen] = useState<{ name: string; under?: string }>();
  const interest = odds?.metrics[odds.interest];
  const named = (wanted: string) => figures.find(({ name }) => name === wanted);
  const counts = (odds?.metrics ?? [])
    .filter(({ role }) => role === "count")
    .map((count) => ({ ...count, distribution: named(count.chart) }));
  const drawable = counts.filter(({ distribution }) => distribution);
  const drawn =
    drawable.find(({ name }) => chosen?.name === name && chosen.under === interest?.name) ??
    drawable.find(({ name }) => name === interest?.name) ??
    drawable.find(({ featured }) => featured) ??
    drawable[0];
  const endings = named("endings");
  const others = figures.filter(
    (chart) => chart !== endings && !counts.some(({ distribution }) => distribution === chart),
  );
  const columns = [
    <div class="column" key="lists">
      {endings && <Figure chart={endings} />}
      {counts.length > 0 && (
        <Counts
          counts={counts}
          drawn={drawn}
          onChoose={(name) => setChosen({ name, under: interest?.name })}
        />
      )}
    </div>,
    <div class="column" key="figures">
      {drawn?.distribution && <Figure chart={drawn.distribution} />}
      {others.map((chart) => (
        <Figure key={chart.name} chart={chart} />
      ))}
    </div>,
  ];
  return (
    <>
      {players && <p class="hint">{players}</p>}
      <Notes notes={notes} />
      {setting.map((table) => (
        <section class="card" key={table.title}>
          <Table table={table} />
        </section>
      ))}
      {changes && Object.keys(description.value?.game.files ?? {}).some(isSheet) && (
        <p class="hint">{changes}</p>
      )}
      <div class="pair">{interest?.role === "count" ? columns.reverse() : columns}</div>
    </>
  );
}

export function Odds() {
  const about = description.value?.description;
  return (
    <>
      {about && <p class="about">{about}</p>}
      <Answered job={odds}>{(answer) => <Figures answer={answer} />}</Answered>
      <OwnQuestions />
      <Answered job={odds}>{(answer) => <Takeaways answer={answer} />}</Answered>
    </>
  );
}
