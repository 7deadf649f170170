import type { Answer, Sweep } from "../engine/protocol";
import { useGiven } from "../figures/Figure";

/** The sweep as a table for the games table, in black and white. It is seen only in print. */
export function OddsCard({ sweep, answer }: { sweep: Sweep; answer: Answer }) {
  const [down, across] = sweep.axes;
  const given = useGiven();
  if (!down) return null;
  const columns = across?.steps.map(({ text }) => text) ?? [sweep.metric.heading];
  const cells = new Map(sweep.cells.map((cell) => [cell.steps.join(), cell]));
  return (
    <section class="odds-card" style={{ "--columns": columns.length + 2 }}>
      <h2>
        {sweep.metric.heading}, {sweep.metric.role === "count" ? "on average" : "times in 100"}
      </h2>
      <p>{answer.changes}</p>
      {given && (
        <p>
          <strong>{given}</strong>
        </p>
      )}
      <table>
        <thead>
          {across && (
            <tr>
              <td />
              <th colSpan={columns.length}>{across.heading}</th>
            </tr>
          )}
          <tr>
            <th>{down.heading}</th>
            {columns.map((text, column) => (
              <th key={column}>{text}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {down.steps.map(({ text }, row) => (
            <tr key={row}>
              <th>{text}</th>
              {columns.map((_, column) => {
                const cell = cells.get((across ? [row, column] : [row]).join());
                return (
                  <td key={column} class={cell?.fair ? "fair" : undefined}>
                    {cell?.card}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        {sweep.cells.some(({ fair }) => fair) &&
          `Black squares are fair fights (${sweep.fairRange}). `}
        {answer.method}
      </p>
    </section>
  );
}
