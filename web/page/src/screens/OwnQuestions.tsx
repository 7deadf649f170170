// The designer's own metrics, and a "given".
import type { TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import { Parts } from "../forms/Form";
import { entryOf, setRows } from "../forms/part";
import { GIVEN, METRIC, SEED } from "../forms/parts";
import { changeGame, game } from "../state/current";
import { description, engine, playable } from "../state/described";
import { remarkOn } from "../state/job";
import { ODDS_TRIALS } from "../state/odds";
import { Fold } from "../ui/answer";
import { Icon } from "../ui/Icon";

/** The names that a test may use. */
export function MetricNames() {
  const names = description.value?.metrics.map(({ name }) => name) ?? [];
  return (
    <details class="hint">
      <summary>Names to use</summary>
      <code>{names.join(", ")}</code>
    </details>
  );
}

/** A test that this game could answer, as an example. */
export function exampleTest(): string {
  const metrics = description.value?.metrics ?? [];
  const count =
    metrics.find(({ featured }) => featured) ?? metrics.find(({ role }) => role === "count");
  return count ? `${count.name} >= 3` : `${metrics[0]?.name ?? ""} == 1`;
}

/** Makes it the metric of interest. Throws if the engine does not understand it. */
async function addMetric(text: string) {
  const after = await (
    await engine()
  ).describe({
    ...game.value,
    set: {},
    metrics: [...(description.value?.game.metrics ?? []), text],
  });
  if (after.dropped[0]) throw new Error(after.dropped[0].remark.message);
  const added = after.metrics.find(
    ({ name }) => !description.value?.metrics.some((old) => old.name === name),
  );
  if (!added) throw new Error("That is counted already.");
  changeGame({ metrics: [...game.value.metrics, text] });
  setRows(METRIC, [[added.name]]);
}

export function OwnQuestions() {
  const [refusal, setRefusal] = useState("");
  const { metrics } = game.value;
  const understood = description.value?.game.metrics ?? [];
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = event.currentTarget;
    const [name = "", formula = ""] = Array.from(form.querySelectorAll("input"), ({ value }) =>
      value.trim(),
    );
    setRefusal("");
    addMetric(`${name.replace(/\s+/g, "_")}: ${formula}`).then(
      () => form.reset(),
      (error: unknown) => setRefusal(remarkOn(error).message),
    );
  };
  const box = { type: "text", required: true, autocapitalize: "off", spellcheck: false } as const;
  return (
    <Fold title="Count something of your own" open={metrics.length > 0 || entryOf(GIVEN) !== ""}>
      <form class="part" onSubmit={submit}>
        <h3>A name, and a test or a sum</h3>
        <div class="row">
          <input {...box} aria-label="Its name" placeholder="costly" />
          <input {...box} class="wide" aria-label="Its test or sum" placeholder={exampleTest()} />
          <button disabled={!playable.value}>Count it</button>
        </div>
        <p class="hint refusal" role="alert">
          {refusal}
        </p>
        <p class="hint">
          A test may be <code>a &gt; b and c == 0</code>, and a sum <code>a - b</code>.
        </p>
        <MetricNames />
      </form>
      {metrics.map((metric) => (
        <div class="row" key={metric}>
          <code>{metric}</code>
          {playable.value && !understood.includes(metric) && (
            <span class="hint refusal">The rules no longer allow this.</span>
          )}
          <button
            class="icon"
            aria-label={`Stop counting ${metric}`}
            onClick={() => changeGame({ metrics: metrics.filter((other) => other !== metric) })}
          >
            <Icon name="close" />
          </button>
        </div>
      ))}
      <Parts parts={[GIVEN]} folded={[ODDS_TRIALS, SEED]} />
    </Fold>
  );
}
