import { useEffect, useRef } from "preact/hooks";
import type { Answer, Question } from "../engine/protocol";
import { Findings } from "../figures/Findings";
import { heldFixed } from "../forms/fixed";
import { Parts } from "../forms/Form";
import { entryOf, type Row, rowsOf, setRows } from "../forms/part";
import { METRIC } from "../forms/parts";
import { EVEN, EXPECTATIONS, FORMS, GOALS, MOST_GOALS, TUNE } from "../forms/questions";
import { ask, questionFrom } from "../state/asking";
import { check, MARKED_EXPECTATIONS } from "../state/checking";
import { show, work } from "../state/current";
import { description, playable } from "../state/described";
import { Job } from "../state/job";
import { odds } from "../state/odds";
import { type Asked, QUESTIONS } from "../state/work";
import { Outcome } from "../ui/Outcome";
import { Tabs } from "../ui/Tabs";

function questionOf(command: Asked) {
  const { parts, folded } = FORMS[command];
  return questionFrom(command, [...parts, ...folded]);
}

function jobFor(command: Asked) {
  return new Job<Question & { expectations: Row[] }, Answer>(
    () => {
      const question = questionOf(command);
      return (
        question && { ...question, expectations: command === "check" ? rowsOf(EXPECTATIONS) : [] }
      );
    },
    async ({ expectations, ...question }, options) => {
      if (command === "check") return check(question, expectations, options);
      const fixed = command === "matchups" && heldFixed(question);
      const answer = await ask(question, options);
      return fixed ? { ...answer, sentence: `${answer.sentence} ${fixed}` } : answer;
    },
  );
}

const JOBS = Object.fromEntries(QUESTIONS.map((command) => [command, jobFor(command)])) as Record<
  Asked,
  ReturnType<typeof jobFor>
>;
const SEARCH = {
  useFirst: "Use the nearest",
  ifUnmet: "To get nearer, try more values above, or add another number.",
};

/**
 * Goes to the balance form, and puts an even chance before the goals that are there. It starts the
 * search, unless the designer has typed another target for that chance, which is left to her.
 */
export function makeFair() {
  show("ask", "balance");
  const metric = entryOf(METRIC);
  const goals = rowsOf(GOALS);
  const hasRoom = goals.length < MOST_GOALS;
  if (hasRoom && !goals.some(([name]) => name === metric))
    setRows(GOALS, [[metric, EVEN], ...goals]);
  const isEven = rowsOf(GOALS).some(([name, target]) => name === metric && target === EVEN);
  if (isEven && rowsOf(TUNE).length > 0) JOBS.balance.start();
}

function HeldFixed() {
  const question = questionOf("matchups");
  const fixed = question && heldFixed(question);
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

export function Ask() {
  const { asked } = work.value;
  const { heading, purpose, button, parts, folded, lacks } = FORMS[asked];
  const job = JOBS[asked];
  const described = description.value;
  const lacking = described && lacks(described);
  const first = odds.last.value?.answer.odds?.metrics[0];
  const halfMayBeUnfair =
    asked === "balance" && first !== undefined && first.role !== "count" && !first.canBeFair;
  const nothingToCheck =
    asked === "check" && !described?.expectations.length && rowsOf(EXPECTATIONS).length === 0;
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
        tabs={QUESTIONS.map((id) => ({ id, label: FORMS[id].tab }))}
        chosen={asked}
        onChoose={(asked) => show("ask", asked)}
      />
      <form class="card" onSubmit={submit} key={asked}>
        <h2>{halfMayBeUnfair ? "Which settings meet your goals?" : heading}</h2>
        <p>{lacking || purpose}</p>
        {!lacking && (
          <>
            {asked === "check" && <Written />}
            {halfMayBeUnfair && (
              <p class="hint">
                This game may end with neither side winning, so 50% need not be an even fight. Give
                each side’s win a goal, with the same target.
              </p>
            )}
            <Parts parts={asked === "check" ? [MARKED_EXPECTATIONS] : parts} folded={folded} />
            {asked === "matchups" && <HeldFixed />}
            <div class="buttons">
              <button class="primary" disabled={!playable.value || nothingToCheck}>
                {button}
              </button>
              {outOfDate && <span class="hint">Something has changed since the last answer.</span>}
            </div>
          </>
        )}
      </form>
      <Outcome job={job} what="the question" follows={false} key={`${asked} answer`}>
        {(answer) => <Findings answer={answer} {...(asked === "balance" && SEARCH)} />}
      </Outcome>
    </>
  );
}
