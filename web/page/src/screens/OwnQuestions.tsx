// The designer's own metrics, and a "given".
import { batch } from "@preact/signals";
import type { TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import { Parts } from "../forms/Form";
import { entryOf, setRows } from "../forms/part";
import { GIVEN, METRIC, SEED } from "../forms/parts";
import { changeGame, game } from "../state/current";
import { description, playable } from "../state/described";
import { remarkOn } from "../state/job";
import { formulaOf, nameOf, replaceMetric, withMetric } from "../state/metrics";
import { faultOf, ODDS_TRIALS } from "../state/odds";
import { Fold } from "../ui/answer";
import { Icon } from "../ui/Icon";
import { TextBox } from "../ui/TextBox";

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
  const first =
    metrics.find(({ featured }) => featured) ?? metrics.find(({ role }) => role === "count");
  return first ? `${first.name} >= 3` : `${metrics[0]?.name ?? ""} == 1`;
}

/** Makes it the metric of interest. Throws if the engine does not understand it. */
async function count(typedName: string, formula: string) {
  const { name, metrics } = await withMetric(typedName.replace(/\s+/g, "_"), formula);
  batch(() => {
    changeGame({ metrics });
    setRows(METRIC, [[name]]);
  });
}

/** Why the metric at this place in the game's list is not counted, if it is not. */
function refusalAt(at: number): string | undefined {
  const { metrics } = game.value;
  const metric = metrics[at] ?? "";
  const name = nameOf(metric);
  const described = playable.value && description.value;
  if (!described) return undefined;
  const dropped = described.dropped.find((dropped) => dropped.name === metric);
  if (dropped) return dropped.remark.message;
  const holds =
    described.metrics.some((counted) => counted.name === name) &&
    !metrics.slice(at + 1).some((later) => nameOf(later) === name);
  return holds ? faultOf(name)?.message : "A later line has this name, and is counted instead.";
}

function OwnMetric({ metric, at }: { metric: string; at: number }) {
  const name = nameOf(metric);
  const refusal = refusalAt(at);
  return (
    <div class="part">
      <div class="row">
        <code>{name}:</code>
        <TextBox
          label={`The test or sum for ${name}`}
          value={formulaOf(metric)}
          aria-invalid={refusal !== undefined}
          onEnter={(formula) => replaceMetric(at, `${name}: ${formula.trim()}`)}
        />
        <button class="icon" aria-label={`Stop counting ${name}`} onClick={() => replaceMetric(at)}>
          <Icon name="close" />
        </button>
      </div>
      {refusal && <p class="hint refusal">{refusal}</p>}
    </div>
  );
}

export function OwnQuestions() {
  const [refusal, setRefusal] = useState("");
  const { metrics } = game.value;
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = event.currentTarget;
    const [name = "", formula = ""] = Array.from(form.querySelectorAll("input"), ({ value }) =>
      value.trim(),
    );
    setRefusal("");
    count(name, formula).then(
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
      {metrics.map((metric, at) => (
        <OwnMetric key={at} metric={metric} at={at} />
      ))}
      <Parts parts={[GIVEN]} folded={[ODDS_TRIALS, SEED]} />
    </Fold>
  );
}
