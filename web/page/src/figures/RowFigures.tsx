import { Figure } from "./Figure";
import type { Drawing } from "./look";
import { type Axis, bars, type Interval, intervals, type Row } from "./rows";

const MOST_ROWS = 40;

interface Props<R> {
  title: string;
  rows: R[];
  note?: string;
}

function RowFigure<R extends Row>({
  title,
  rows,
  note = "",
  draw,
}: Props<R> & { draw: (rows: R[]) => Drawing }) {
  if (rows.length === 0) return null;
  const shown = rows.slice(0, MOST_ROWS);
  return (
    <Figure
      title={title}
      draw={draw(shown)}
      inWords={shown.map(({ label, text }) => `${label}: ${text}.`).join(" ")}
      note={shown.length < rows.length ? `${note} These are the first ${MOST_ROWS}.` : note}
    />
  );
}

export function Bars({ full, ...props }: Props<Row> & { full?: number }) {
  return <RowFigure {...props} draw={(rows) => bars(rows, full)} />;
}

export function Intervals({ axis, ...props }: Props<Interval> & { axis: Axis | null }) {
  return <RowFigure {...props} draw={(rows) => intervals(rows, axis)} />;
}
