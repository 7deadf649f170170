// Every count's average, and the distribution of one of them.
import { useState } from "preact/hooks";
import type { MetricOdds } from "../engine/protocol";
import { distribution, type Reading } from "../figures/distribution";
import { Figure } from "../figures/Figure";
import { Tabs } from "../ui/Tabs";

const READINGS: { id: Reading; label: string }[] = [
  { id: "chance", label: "Exactly" },
  { id: "atLeast", label: "At least" },
];

function Spark({ bars }: MetricOdds) {
  const tallest = Math.max(...bars.map(({ chance }) => chance.mean));
  const columns = bars.map(({ chance }, at) => `M${at + 0.1} 1v${-chance.mean / tallest}h.8V1z`);
  return (
    <svg
      class="spark"
      viewBox={`0 0 ${Math.max(bars.length, 8)} 1`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={columns.join("")} />
    </svg>
  );
}

export function Counts({ counts, interest }: { counts: MetricOdds[]; interest?: MetricOdds }) {
  const [chosen, setChosen] = useState<string>();
  const [reading, setReading] = useState<Reading>("chance");
  const shown =
    counts.find(({ name }) => name === chosen) ??
    counts.find((count) => count === interest) ??
    counts.find(({ featured }) => featured) ??
    counts[0];
  if (!shown) return null;
  const inWords = shown.bars.map((bar) => `${bar.label}: ${bar[reading].value}.`).join(" ");
  return (
    <>
      <Figure
        title={shown.heading}
        draw={distribution(shown, reading)}
        inWords={inWords}
        note={shown.help}
      >
        <Tabs
          label="The chance of"
          style="pills"
          tabs={READINGS}
          chosen={reading}
          onChoose={setReading}
        />
      </Figure>
      <section class="card counts">
        <h2>How many</h2>
        <div class="scroller">
          <table>
            <thead>
              <tr>
                <th class="words">Pick one to draw it</th>
                <th>Average</th>
                <th>9 times in 10</th>
                <td />
              </tr>
            </thead>
            <tbody>
              {counts.map((count) => (
                <tr key={count.name}>
                  <td class="words">
                    <button
                      class="link"
                      aria-current={count === shown}
                      onClick={() => setChosen(count.name)}
                    >
                      {count.heading}
                    </button>
                  </td>
                  <td>
                    {count.figure.value} <span class="margin">{count.figure.margin}</span>
                  </td>
                  <td>{count.usual}</td>
                  <td>
                    <Spark {...count} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </section>
    </>
  );
}
