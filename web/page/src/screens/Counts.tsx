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

export function Distribution({ count }: { count: MetricOdds }) {
  const [reading, setReading] = useState<Reading>("chance");
  const inWords = count.bars.map((bar) => `${bar.label}: ${bar[reading].value}.`).join(" ");
  return (
    <Figure
      title={count.heading}
      draw={distribution(count, reading)}
      inWords={inWords}
      note={count.help}
    >
      <Tabs
        label="The chance of"
        style="pills"
        tabs={READINGS}
        chosen={reading}
        onChoose={setReading}
      />
    </Figure>
  );
}

interface Props {
  counts: MetricOdds[];
  drawn: MetricOdds;
  onChoose: (name: string) => void;
}

export function Counts({ counts, drawn, onChoose }: Props) {
  return (
    <section class="card counts">
      <h2>How many</h2>
      <div class="scroller">
        <table>
          <thead>
            <tr>
              <th class="words">Pick one to draw it</th>
              <th>Average</th>
              <th>9 times in 10</th>
              <td class="spare" />
            </tr>
          </thead>
          <tbody>
            {counts.map((count) => (
              <tr key={count.name}>
                <td class="words">
                  <button
                    class="link"
                    aria-current={count === drawn}
                    onClick={() => onChoose(count.name)}
                  >
                    {count.heading}
                  </button>
                </td>
                <td>
                  {count.figure.value} <span class="margin">{count.figure.margin}</span>
                </td>
                <td>{count.usual}</td>
                <td class="spare">
                  <Spark {...count} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
