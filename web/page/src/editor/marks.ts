// Mistakes and notes in the editor: an underline, a sign in the margin, and a fault's particulars.
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import {
  type EditorState,
  StateEffect,
  StateField,
  type Text,
  type TransactionSpec,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Place, Remark } from "../engine/protocol";

export interface Mark {
  remark: Remark;
  severity: Diagnostic["severity"];
}

/** The engine counts whole characters, and the editor halves of some. */
export function offsetOf({ line, column }: Place, doc: Text): number {
  const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return (
    from +
    Array.from(text)
      .slice(0, Math.max(0, column - 1))
      .join("").length
  );
}

/** What follows the quoted line and its caret: the values, the calls that led there, and advice. */
const particularsOf = ({ detail }: Remark) =>
  (detail.split(/^ *\| *\^.*\n/m)[1] ?? "").replace(/^ {2}/gm, "").trimEnd();

class Particulars extends WidgetType {
  constructor(readonly text: string) {
    super();
  }
  toDOM() {
    return Object.assign(document.createElement("div"), {
      className: "particulars",
      textContent: this.text,
    });
  }
}

const setParticulars = StateEffect.define<DecorationSet>();
const particulars = StateField.define({
  create: () => Decoration.none,
  update: (shown, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setParticulars))?.value ??
    (docChanged ? Decoration.none : shown),
  provide: (field) => EditorView.decorations.from(field),
});

export const marking = [lintGutter(), particulars];

/** Shows those of the marks that are in the file of this name, in place of any others. */
export function showMarks(state: EditorState, name: string, marks: Mark[]): TransactionSpec[] {
  const diagnostics: Diagnostic[] = [];
  const blocks = [];
  for (const { remark, severity } of marks) {
    if (remark.place?.file !== name) continue;
    const from = offsetOf(remark.place, state.doc);
    const end = state.doc.lineAt(from).to;
    const to = Math.min(Math.max(state.wordAt(from)?.to ?? from, from + 1), end);
    diagnostics.push({ from, to, severity, message: remark.message });
    const text = particularsOf(remark);
    const widget = new Particulars(text);
    if (text) blocks.push(Decoration.widget({ widget, block: true, side: 1 }).range(end));
  }
  return [
    setDiagnostics(state, diagnostics),
    { effects: setParticulars.of(Decoration.set(blocks, true)) },
  ];
}
