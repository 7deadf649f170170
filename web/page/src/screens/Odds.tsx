import type { Answer, MetricOdds } from "../engine/protocol";
import { Figure } from "../figures/Figure";
import { bars, rowsInWords } from "../figures/rows";
import { groundFrom, mapOf } from "../figures/scenery";
import { description } from "../state/described";
import { odds } from "../state/odds";
import { Notes, Takeaways } from "../ui/answer";
import { Answered } from "../ui/Outcome";
import { Counts } from "./Counts";
import { OwnQuestions } from "./OwnQuestions";

function Chances({ title, metrics }: { title: string; metrics: MetricOdds[] }) {
  if (metrics.length === 0) return null;
  const rows = metrics.map(({ heading, figure: { mean, value, margin } }) => ({
    label: heading,
    text: `${value} ${margin}`.trim(),
    mean,
  }));
  return <Figure title={title} draw={bars(rows)} inWords={rowsInWords(rows)} />;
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
          note="Arrows are the attacker's route. Squads are the defenders who start in each house."
        />
      )}
    </>
  );
}

function Figures({ answer }: { answer: Answer }) {
  const metrics = answer.odds?.metrics ?? [];
  const interest = metrics[answer.odds?.interest ?? 0];
  const having = (role: MetricOdds["role"]) => metrics.filter((metric) => metric.role === role);
  const endings = having("ending");
  const chances = having("chance");
  return (
    <>
      <Notes notes={answer.notes} />
      <div class="pair">
        <Chances title="How it ends" metrics={endings} />
        <Counts key={interest?.name} counts={having("count")} interest={interest} />
        <Scenery answer={answer} />
        {/* The headline has said it, if it is the only one. */}
        {chances.some((chance) => chance !== interest) && (
          <Chances title={endings.length > 0 ? "Other chances" : "The chances"} metrics={chances} />
        )}
      </div>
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
