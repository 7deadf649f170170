import type { Card as Drawing } from "../engine/document";

/** A table for the games table, in black and white. */
export function Card({ title, drawing }: { title: string; drawing: Drawing }) {
  const { squares, axis } = drawing;
  const { down, across, briefs } = squares;
  const fair = new Set(squares.fair);
  const width = across.steps.length;
  return (
    <table class="ruled" style={{ "--columns": width + 2 }}>
      <caption class="words">{title}</caption>
      <thead>
        {across.heading && (
          <tr>
            <td />
            <th colSpan={width}>{across.heading}</th>
          </tr>
        )}
        <tr>
          <th>{down.heading}</th>
          {across.steps.map(({ text }, column) => (
            <th key={column}>{text || axis.heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {down.steps.map(({ text }, row) => (
          <tr key={row}>
            <th>{text}</th>
            {briefs.slice(row * width, (row + 1) * width).map((brief, column) => (
              <td key={column} class={fair.has(row * width + column) ? "fair" : undefined}>
                {brief}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
