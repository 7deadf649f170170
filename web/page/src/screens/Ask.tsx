import { useEffect, useRef } from "preact/hooks";
import { Findings } from "../figures/Findings";
import { heldFixed } from "../forms/fixed";
import { Parts } from "../forms/Form";
import { EVEN, EXPECTATIONS, MOST_GOALS } from "../forms/goals";
import { entryOf, rowsOf, setRows, variedBy } from "../forms/part";
import { METRIC } from "../forms/parts";
import { type Form, forms, hasExpectations, lackOf, shownForm } from "../forms/questions";
import { MARKED_EXPECTATIONS } from "../state/checking";
import { show } from "../state/current";
import { description, loadCatalogue, playable } from "../state/described";
import { odds } from "../state/odds";
import { type FormJob, questionOf, shownJob } from "../state/questions";
import { Outcome } from "../ui/Outcome";
import { Tabs } from "../ui/Tabs";

const SEARCH = {
  useFirst: "Use the nearest",
  ifUnmet: "To get nearer, try more values above, or add another number.",
};

/**
 * Goes to the form that has goals, and puts an even chance before those that are there. It starts
 * the search, unless the designer has typed another target for that chance, which is left to her.
 */
function searchForEven() {
  const form = forms.value.find(({ goals }) => goals);
  if (!form?.goals) return;
  show("ask", form.command);
  const metric = entryOf(METRIC);
  const rows = rowsOf(form.goals);
  if (rows.length < MOST_GOALS && !rows.some(([name]) => name === metric))
    setRows(form.goals, [[metric, EVEN], ...rows]);
  const isEven = rowsOf(form.goals).some(([name, target]) => name === metric && target === EVEN);
  if (isEven && variedBy(form.parts).length > 0) shownJob.value?.start();
}

export const makeFair = () => void loadCatalogue().then(searchForEven);

function HeldFixed({ form }: { form: Form }) {
  const question = questionOf(form);
  const fixed = question && heldFixed(form, question);
  return fixed ? <p class="hint">{fixed}</p> : null;
}

function Written() {
  const names = description.value?.expectations ?? [];
  if (names.length === 0) return null;
  return (
    <div class="part">
      <h3>The scenario expects that</h3>
      <ul>
        {names.map((name, at) => (
          <li key={at}>{name}</li>
        ))}
      </ul>
    </div>
  );
}

function Asked({ form, job }: { form: Form; job: FormJob }) {
  const { command, heading, purpose, button, parts, folded, goals } = form;
  const described = description.value;
  const lacking = described && lackOf(form, described);
  const first = odds.last.value?.answer.odds?.metrics[0];
  const halfMayBeUnfair =
    goals && first !== undefined && first.role !== "count" && !first.canBeFair;
  const nothingToCheck =
    hasExpectations(form) && !described?.expectations.length && rowsOf(EXPECTATIONS).length === 0;
  const outOfDate = job.last.value !== null && !job.fresh.value && job.state.value === "unasked";
  const finished = ["done", "failed"].includes(job.state.value);
  const awaited = useRef(false);
  // The answer is below the form, and may be out of sight.
  useEffect(() => {
    if (finished && awaited.current) {
      document
        .querySelector(".outcome :is(.verdict, .problem)")
        ?.scrollIntoView({ block: "nearest" });
    }
    awaited.current = job.state.value === "running";
  });
  const submit = (event: Event) => {
    event.preventDefault();
    job.start();
  };
  return (
    <>
      <Tabs
        label="Questions"
        style="pills"
        tabs={forms.value.map(({ command, tab }) => ({ id: command, label: tab }))}
        chosen={command}
        onChoose={(asked) => show("ask", asked)}
      />
      <form class="card" onSubmit={submit} key={command}>
        <h2>{halfMayBeUnfair ? "Which settings meet your goals?" : heading}</h2>
        <p>{lacking || purpose}</p>
        {!lacking && (
          <>
            {hasExpectations(form) && <Written />}
            {halfMayBeUnfair && (
              <p class="hint">
                This game may end with neither side winning, so 50% need not be an even fight. Give
                each side’s win a goal, with the same target.
              </p>
            )}
            <Parts
              parts={parts.map((part) => (part === EXPECTATIONS ? MARKED_EXPECTATIONS : part))}
              folded={folded}
            />
            <HeldFixed form={form} />
            <div class="buttons">
              <button class="primary" disabled={!playable.value || nothingToCheck}>
                {button}
              </button>
              {outOfDate && <span class="hint">Something has changed since the last answer.</span>}
            </div>
          </>
        )}
      </form>
      <Outcome job={job} what="the question" follows={false} key={`${command} answer`}>
        {(answer) => <Findings answer={answer} {...(goals && SEARCH)} />}
      </Outcome>
    </>
  );
}

export function Ask() {
  // The page asks for the catalogue only after its first odds, which may be slow.
  useEffect(() => void loadCatalogue(), []);
  const [form, job] = [shownForm.value, shownJob.value];
  return form && job ? <Asked form={form} job={job} /> : null;
}
