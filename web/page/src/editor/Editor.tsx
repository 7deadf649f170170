import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Prec, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Place, Remark } from "../engine/protocol";
import { openings, typeInFile } from "../state/current";
import { rulesLanguage, type Surroundings } from "./language";
import { chosenFile, destination } from "./place";

/** Each file's cursor and undo history, which outlive a visit to another file or screen. */
const states = new Map<string, EditorState>();
openings.subscribe(() => states.clear());

/** After a word that needs no completing, Enter starts a new line. */
function closeIfTypedInFull(view: EditorView): false {
  const { state } = view;
  const word = state.wordAt(state.selection.main.head);
  if (word && state.sliceDoc(word.from, word.to) === selectedCompletion(state)?.label)
    closeCompletion(view);
  return false;
}

function newState(name: string, doc: string, surroundings: () => Surroundings) {
  return EditorState.create({
    doc,
    extensions: [
      lineNumbers(),
      history(),
      highlightActiveLine(),
      bracketMatching(),
      closeBrackets(),
      indentOnInput(),
      indentUnit.of("    "),
      Prec.highest(keymap.of([{ key: "Enter", run: closeIfTypedInFull }])),
      autocompletion({ icons: false, interactionDelay: 0 }),
      name.endsWith(".toml") ? [] : rulesLanguage(surroundings),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),

      EditorView.contentAttributes.of({ "aria-label": `The text of ${name}`, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        states.set(name, state);
        if (!docChanged) return;
        // Otherwise a scenario that is mended would give way to its rules file under the cursor.
        chosenFile.value = name;
        typeInFile(name, state.doc.toString());
      }),
    ],
  });
}

/** The engine counts whole characters, and the editor halves of some. */
function offsetOf({ line, column }: Place, doc: Text): number {
  const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return (
    from +
    Array.from(text)
      .slice(0, Math.max(0, column - 1))
      .join("").length
  );
}

export interface Mark {
  remark: Remark;
  severity: Diagnostic["severity"];
}

interface Props {
  name: string;
  text: string;
  marks: Mark[];
  surroundings: () => Surroundings;
}

export function Editor({ name, text, marks, surroundings }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>();
  const opening = openings.value;
  const goingTo = destination.value;

  useLayoutEffect(() => {
    const state = states.get(name) ?? newState(name, text, surroundings);
    view.current = new EditorView({ state, parent: parent.current ?? undefined });
    return () => view.current?.destroy();
  }, [name, opening]);

  // Text that came from elsewhere on the page is a step that can be undone, like any other.
  useLayoutEffect(() => {
    const state = view.current?.state;
    if (state && !state.toText(text).eq(state.doc)) {
      view.current?.dispatch({ changes: { from: 0, to: state.doc.length, insert: text } });
    }
  }, [name, opening, text]);

  useLayoutEffect(() => {
    const state = view.current?.state;
    if (!state) return;
    const diagnostics = marks.flatMap(({ remark: { place, message }, severity }) => {
      if (place?.file !== name) return [];
      const from = offsetOf(place, state.doc);
      const to = state.wordAt(from)?.to ?? from;
      return {
        from,
        to: Math.min(Math.max(to, from + 1), state.doc.lineAt(from).to),
        severity,
        message,
      };
    });
    view.current?.dispatch(setDiagnostics(state, diagnostics));
  }, [name, opening, JSON.stringify(marks)]);

  useLayoutEffect(() => {
    if (!view.current || goingTo?.file !== name) return;
    const anchor = offsetOf(goingTo, view.current.state.doc);
    const { from } = view.current.state.doc.lineAt(anchor);
    view.current.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(from, { yMargin: 140 }),
    });
    view.current.focus();
    destination.value = null;
  }, [name, goingTo]);

  return <div ref={parent} class="editor" />;
}
