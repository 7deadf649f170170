import { useState } from "preact/hooks";
import type { Answer, MetricOdds } from "../engine/protocol";
import { Figure } from "../figures/Figure";
import { Bars } from "../figures/RowFigures";
import { groundFrom, mapOf } from "../figures/scenery";
import { description } from "../state/described";
import { odds } from "../state/odds";
import { Notes, Takeaways } from "../ui/answer";
import { Answered } from "../ui/Outcome";
import { Counts, Distribution } from "./Counts";
import { OwnQuestions } from "./OwnQuestions";

function Chances({ title, metrics }: { title: string; metrics: MetricOdds[] }) {
  const rows = metrics.map(({ heading, figure: { mean, value, margin } }) => ({
    label: heading,
    text: `${value} ${margin}`.trim(),
    mean,
  }));
  return <Bars title={title} rows={rows} />;
}

function Scenery({
  answer: {
    scenery: { ground, town },
    odds,
  },
}: {
  answer: Answer;
}) {
  const men = odds?.items ?? [];
  return (
    <>
      {ground && (
        <Figure
          title="The table from above"
          draw={groundFrom(ground, men)}
          inWords={`Each man's chance of being killed: ${men.map(({ chance }) => chance.value).join(", ")}.`}
          note="Squares are the men, with the chance in 100 that each is killed. Dots are where bombs land, the larger the likelier. The rings are one bomb's inner and outer burst, and green is cover."
        />
      )}
      {town && (
        <Figure
          title="The town"
          draw={mapOf(town)}
          inWords={`${town.houses.length} houses. The attacker goes by ${town.route.join(", ")}.`}
          note="Arrows are the attacker's route. Under each house's number are the defending squads that start there."
        />
      )}
    </>
  );
}

function Figures({ answer }: { answer: Answer }) {
  // A count stays chosen until there is another metric of interest.
  const [chosen, setChosen] = useState<{ name: string; under?: string }>();
  const metrics = answer.odds?.metrics ?? [];
  const interest = metrics[answer.odds?.interest ?? 0];
  const having = (role: MetricOdds["role"]) => metrics.filter((metric) => metric.role === role);
  const endings = having("ending");
  // The endings and the headline say all that this one would.
  const chances = having("chance").filter((chance) => endings.length === 0 || chance !== interest);
  const counts = having("count");
  const drawn =
    counts.find(({ name }) => chosen?.name === name && chosen.under === interest?.name) ??
    counts.find((count) => count === interest) ??
    counts.find(({ featured }) => featured) ??
    counts[0];
  const columns = [
    <div class="column" key="lists">
      <Chances title="How it ends" metrics={endings} />
      <Chances title={endings.length > 0 ? "Other chances" : "The chances"} metrics={chances} />
      {drawn && (
        <Counts
          counts={counts}
          drawn={drawn}
          onChoose={(name) => setChosen({ name, under: interest?.name })}
        />
      )}
    </div>,
    <div class="column" key="figures">
      {drawn && <Distribution count={drawn} />}
      <Scenery answer={answer} />
    </div>,
  ];
  return (
    <>
      <Notes notes={answer.notes} />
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
