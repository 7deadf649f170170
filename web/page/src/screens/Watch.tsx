// One battle, told by its rules.
import { useState } from "preact/hooks";
import { goToLine } from "../editor/place";
import type { Battle } from "../engine/protocol";
import { Parts } from "../forms/Form";
import { entryOf, fieldsOf, type Part, setRows } from "../forms/part";
import { box, GIVEN, option } from "../forms/parts";
import { REST_MS } from "../state/asking";
import { screen } from "../state/current";
import { engine, playable } from "../state/described";
import { Job } from "../state/job";
import { Fold, Notes, Table } from "../ui/answer";
import { Copyable } from "../ui/Copyable";
import { Outcome } from "../ui/Outcome";
import { exampleTest, MetricNames } from "./OwnQuestions";

const WHERE = box("where", "Find a battle where");
const NUMBER = box("trial", "Battle", { usual: "1" });
const DETAIL: Part = {
  id: "detail",
  legend: "Show",
  columns: [
    {
      label: "Show",
      choices: () => [
        { value: "", label: "What happened" },
        { value: "dice", label: "Every throw of the dice" },
        { value: "brief", label: "Only what the rules print" },
      ],
    },
  ],
  usual: () => [[""]],
  fields: ([flag]) => (flag ? [[flag, ""]] : []),
};

// A search finds only the first battle that fits, so another needs other dice.
const watching = new Job(
  () => {
    // Unless another sort is asked for, it is one of the battles that the odds count.
    const where = option("where", entryOf(WHERE).trim() || entryOf(GIVEN));
    const which = option(where.length > 0 ? "seed" : "trial", entryOf(NUMBER));
    return (
      playable.value && {
        game: playable.value,
        fields: [...where, ...which, ...fieldsOf([DETAIL])],
      }
    );
  },
  async ({ game, fields }, options) => (await engine()).explain(game, fields, options),
).follow(() => screen.value === "watch", REST_MS);

/** A story may run to 100,000 lines, which are shown this many at a time. */
const PAGE = 1000;

function Story({ battle }: { battle: Battle }) {
  const { sentence, lines, tables, notes, commandLine } = battle;
  const [most, setMost] = useState(PAGE);
  return (
    <>
      <div class="battle">
        <section class="card">
          <h2>{sentence}</h2>
          <Notes notes={notes} />
          <ol class="story">
            {lines.slice(0, most).map(({ text, indent, place }, at) => (
              <li
                key={at}
                class={indent === 0 && lines[at + 1]?.indent ? "step" : undefined}
                style={{ "--indent": indent }}
              >
                <span>{text}</span>
                {place && (
                  <button class="link" onClick={() => goToLine(place)}>
                    {place.file}:{place.line}
                  </button>
                )}
              </li>
            ))}
          </ol>
          {lines.length > most && <button onClick={() => setMost(most + PAGE)}>Show more</button>}
        </section>
        {tables.map((table) => (
          <section class="card" key={table.title}>
            <Table table={table} />
          </section>
        ))}
      </div>
      <Fold title="Do this on the command line">
        <Copyable label="Command line" text={commandLine} button="Copy" />
      </Fold>
    </>
  );
}

export function Watch() {
  const number = Number(entryOf(NUMBER)) || 1;
  const goTo = (next: number) => setRows(NUMBER, [[String(next)]]);
  const given = entryOf(GIVEN).trim();
  const where = {
    ...WHERE,
    hint: given && "While this is blank, the battle is one of those that are counted.",
    columns: [{ label: WHERE.legend, placeholder: given || exampleTest() }],
  };
  return (
    <>
      <section class="card">
        <div class="spread wrapping">
          <h2>One battle</h2>
          <span class="buttons">
            <button disabled={number <= 1} onClick={() => goTo(number - 1)}>
              Previous
            </button>
            <button class="primary" onClick={() => goTo(number + 1)}>
              Next battle
            </button>
          </span>
        </div>
        <Parts parts={[where, DETAIL]} />
        <MetricNames />
      </section>
      <Outcome job={watching} what="the battle">
        {(battle) => <Story battle={battle} />}
      </Outcome>
    </>
  );
}
