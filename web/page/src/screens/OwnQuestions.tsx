// The designer's own metrics, and a "given".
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
  const asked = playable.value;
  if (!asked) throw new Error("Mend the rules first.");
  const after = await (
    await engine()
  ).describe({ ...asked, set: {}, metrics: [...(asked.metrics ?? []), text] });
  if (after.dropped[0]) throw new Error(after.dropped[0].remark.message);
  const added = after.metrics.find(
    ({ name }) => !description.value?.metrics.some((old) => old.name === name),
  );
  if (!added) throw new Error("That is counted already.");
  changeGame({ metrics: [...game.value.metrics, text] });
  setRows(METRIC, [[added.name]]);
}

export function OwnQuestions() {
  const [text, setText] = useState("");
  const [refusal, setRefusal] = useState("");
  const { metrics } = game.value;
  const understood = description.value?.game.metrics ?? [];
  const submit = (event: Event) => {
    event.preventDefault();
    setRefusal("");
    addMetric(text.trim()).then(
      () => setText(""),
      (error: unknown) => setRefusal(remarkOn(error).message),
    );
  };
  return (
    <Fold title="Count something of your own" open={metrics.length > 0 || entryOf(GIVEN) !== ""}>
      <form class="part" onSubmit={submit}>
        <label for="own-metric">A test, or a name and a sum</label>
        <div class="row">
          <input
            id="own-metric"
            type="text"
            required
            autocapitalize="off"
            spellcheck={false}
            placeholder={exampleTest()}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <button>Count it</button>
        </div>
        <p class="hint refusal" role="alert">
          {refusal}
        </p>
        <p class="hint">
          A test may be <code>a &gt; b and c == 0</code>, and a sum <code>margin: a - b</code>.
        </p>
        <MetricNames />
      </form>
      {metrics.map((metric) => (
        <div class="row own" key={metric}>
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
