// Every count's average, with a way to choose the one whose distribution is drawn.
import type { Chart } from "../engine/document";
import type { MetricOdds } from "../engine/protocol";

type Count = MetricOdds & { distribution?: Chart };

function Spark({ distribution }: Count) {
  const drawing = distribution?.panels[0]?.drawing;
  if (drawing?.sort !== "histogram") return null;
  const bars = drawing.distributions[0]?.chances.map(({ value }) => value ?? 0) ?? [];
  const tallest = Math.max(...bars);
  const columns = bars.map((chance, at) => `M${at + 0.1} 1v${-chance / tallest}h.8V1z`);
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

interface Props {
  counts: Count[];
  drawn?: Count;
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
                  {count.distribution ? (
                    <button
                      class="link"
                      aria-current={count === drawn}
                      onClick={() => onChoose(count.name)}
                    >
                      {count.heading}
                    </button>
                  ) : (
                    <span class="fixed">{count.heading}</span>
                  )}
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
