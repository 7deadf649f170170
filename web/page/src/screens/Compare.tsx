import type { Answer } from "../engine/protocol";
import { Findings } from "../figures/Findings";
import { Parts } from "../forms/Form";
import { GIVEN, METRIC, SEED, trials } from "../forms/parts";
import { ask, questionFrom, REST_MS } from "../state/asking";
import { change, screen, swapVersions, work } from "../state/current";
import { asPlayed, engine, playable } from "../state/described";
import { Job } from "../state/job";
import { mistake } from "../state/odds";
import { Outcome } from "../ui/Outcome";

const OPTIONS = [trials("compare-trials", "Battles for each version"), SEED, GIVEN];

const comparing = new Job(
  () => {
    const { pinned } = work.value;
    const question = questionFrom("compare", [METRIC, ...OPTIONS]);
    // What is counted is no part of a version, so A counts whatever B does.
    return pinned && question
      ? { ...question, pinned: { ...pinned, metrics: question.game.metrics } }
      : null;
  },
  async ({ pinned, ...question }, options) => {
    const described = await (await engine()).describe(pinned, options);
    return ask({ ...question, pinned: asPlayed(pinned, described) }, options);
  },
).follow(() => screen.value === "compare", REST_MS);

function Comparison({ answer }: { answer: Answer }) {
  const note = "A is the version that you pinned, and B the game as it now stands.";
  return answer.setting.some(({ rows }) => rows.length > 0) ? (
    <Findings
      answer={{ ...answer, setting: answer.setting.map((table) => ({ ...table, note })) }}
    />
  ) : (
    <p class="card sentence">
      A is pinned. Now change a number or a rule, and what that does will show here.
    </p>
  );
}

export function Compare() {
  const { pinned, game } = work.value;
  const now = mistake.value ? null : playable.value;
  const pin = (
    <button
      class={pinned ? "" : "primary"}
      disabled={!now}
      onClick={() => change({ pinned: { ...game, files: now?.files ?? game.files } })}
    >
      Pin this version as A
    </button>
  );
  if (!pinned) {
    return (
      <section class="card">
        <h2>Did a change do anything?</h2>
        <p>
          Pin the game as it stands. Then change a number or a rule, and see what really differs.
        </p>
        {pin}
      </section>
    );
  }
  return (
    <>
      <section class="card">
        <div class="buttons">
          {pin}
          <button onClick={swapVersions}>Swap A and B</button>
          <button onClick={() => change({ pinned: undefined })}>Unpin A</button>
        </div>
        <Parts parts={[]} folded={OPTIONS} />
      </section>
      <Outcome job={comparing} what="the comparison">
        {(answer) => <Comparison answer={answer} />}
      </Outcome>
    </>
  );
}
