// The chance in plain words, above every screen.
import type { Answer, Remark } from "../engine/protocol";
import { Menu } from "../forms/Form";
import { entryOf, setRows } from "../forms/part";
import { GIVEN, METRIC, metricChoices } from "../forms/parts";
import { givenIn } from "../state/asking";
import { screen } from "../state/current";
import { describing, description } from "../state/described";
import { mistake, odds } from "../state/odds";
import { anyChanged, resetAll } from "../state/values";
import { Announcer, Answered, Problem, Working } from "../ui/Outcome";
import { makeFair } from "./Ask";

function Chance({ answer }: { answer: Answer }) {
  const question = odds.last.value?.question;
  const asked = question?.fields?.find(([name]) => name === "metric")?.[1];
  // The figures that the answer has in its place are no answer to the menu.
  const fault = answer.notes.find(({ metric }) => metric !== undefined && metric === asked);
  if (fault) return <p class="note">{fault.message}</p>;
  const metric = answer.odds?.metrics[answer.odds.interest];
  if (!metric) return <p>{answer.sentence}</p>;
  const { figure, gloss, fair, role } = metric;
  const given = question && givenIn(question);

  return (
    <>
      <p class="figure-line">
        <strong>{figure.value}</strong>{" "}
        {figure.margin && <span class="margin">{figure.margin}</span>} <span>{gloss}</span>{" "}
        {answer.quality === "exact" && <span class="badge">exact odds</span>}{" "}
      </p>
      {role !== "count" && (
        <div class="row fairness">
          <div class="meter" aria-hidden="true">
            <div style={{ width: `${100 * figure.mean}%` }} />
          </div>
          {fair && <span class="fair">A fair fight</span>}
          {metric.canBeFair && !fair && (
            <button class="link" onClick={makeFair}>
              Make it fair
            </button>
          )}
        </div>
      )}
      {given && (
        <p class="hint">
          Only battles where <code>{given}</code>.{" "}
          {answer.remarks.filter((remark) => remark !== answer.players).join(" ")}
        </p>
      )}
    </>
  );
}

/** The mistake may be in a control that is out of sight. */
function WaysBack({ remark: { field, metric } }: { remark: Remark }) {
  const isGivens = field === "given" || metric !== undefined;
  return (
    <div class="buttons">
      {anyChanged() && !isGivens && <button onClick={resetAll}>Reset every number</button>}
      {entryOf(GIVEN) !== "" && (
        <button onClick={() => setRows(GIVEN, [[""]])}>Count every battle</button>
      )}
    </div>
  );
}

export function Headline() {
  const described = description.value;
  const remark = mistake.value;
  return (
    <section class="headline" aria-label="The odds now">
      <div class="spread">
        {described && (
          <Menu
            label={METRIC.legend}
            choices={metricChoices(described)}
            value={entryOf(METRIC)}
            onPick={(name) => setRows(METRIC, [[name]])}
          />
        )}
        {describing.fresh.value ? (
          <Working job={odds} what="the odds" />
        ) : (
          <Working job={describing} what="the rules" />
        )}
      </div>
      {remark && (
        <Problem remark={remark}>
          {screen.value !== "rules" && <WaysBack remark={remark} />}
        </Problem>
      )}
      <Answered job={odds}>{(answer) => <Chance answer={answer} />}</Answered>
      <Announcer job={odds} />
    </section>
  );
}
