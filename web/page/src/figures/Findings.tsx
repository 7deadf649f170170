// Any command's answer, from its document.
import type { Chart } from "../engine/document";
import type { Answer } from "../engine/protocol";
import { Fold, Sentence, Table, Tables, Takeaways, Use } from "../ui/answer";
import { Figure } from "./Figure";

export function FoldedFigures({ charts }: { charts: Chart[] }) {
  return (
    <>
      {charts.map((chart) => (
        <Fold key={chart.name} title={chart.title}>
          <Figure chart={chart} bare />
        </Fold>
      ))}
    </>
  );
}

interface Props {
  answer: Answer;
  /** The words of a button that goes to the first row of the first table. */
  useFirst?: string;
  /** What to try, if the answer is not the one that was hoped for. */
  ifUnmet?: string;
}

export function Findings({ answer, useFirst, ifUnmet }: Props) {
  const { setting, passages, figures, tables, remarks } = answer;
  const first = tables[0]?.rows[0];
  return (
    <>
      <Sentence answer={answer}>
        {setting.map((table) => (
          <Table key={table.title} table={table} />
        ))}
        {!answer.met && ifUnmet && <p>{ifUnmet}</p>}
        {useFirst && first && <Use set={first.set} label={useFirst} style="primary" />}
      </Sentence>
      {passages.map(({ title, text, folded }) => (
        <Fold key={title} title={title} open={!folded}>
          <pre class="scroller">{text}</pre>
        </Fold>
      ))}
      <div class="pair">
        {figures.map((chart) => !chart.folded && <Figure key={chart.name} chart={chart} />)}
      </div>
      <FoldedFigures charts={figures.filter(({ folded }) => folded)} />
      <Tables tables={tables} />
      {remarks.map((remark) => (
        <p key={remark} class="hint">
          {remark}
        </p>
      ))}
      <Takeaways answer={answer} />
    </>
  );
}
