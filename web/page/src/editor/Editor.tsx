import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  currentCompletions,
} from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, Prec } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { openings, type Run, typeInFile } from "../state/current";
import { rulesLanguage, type Surroundings } from "./language";
import { type Mark, marking, offsetOf, showMarks } from "./marks";
import { destination } from "./place";

/** Each file's cursor, which outlives a visit to another file or screen. */
const states = new Map<string, EditorState>();
openings.subscribe(() => states.clear());

/** Marks a change that the work has already. */
const fromWork = Annotation.define<true>();

/** Undo takes back what was typed since the last pause, new line, or other kind of edit. */
const PAUSE_MS = 1000;
let burst = { name: "", last: 0 };

function runOf(name: string, { transactions }: ViewUpdate): Run {
  const typed = transactions.every(
    (edit) =>
      ["input.type", "input.complete", "delete.backward"].some((kind) => edit.isUserEvent(kind)) &&
      edit.newDoc.lines === edit.startState.doc.lines,
  );
  const now = performance.now();
  if (!typed || name !== burst.name || now - burst.last > PAUSE_MS) burst = { name, last: 0 };
  burst.last = typed ? now : -Infinity;
  return burst;
}

/** After a word that is whole, being on offer or used elsewhere in the file, Enter starts a new line. */
function closeIfTypedInFull(view: EditorView): false {
  const { state } = view;
  const range = state.wordAt(state.selection.main.head);
  const word = range && state.sliceDoc(range.from, range.to);
  const words = [
    ...currentCompletions(state).map(({ label }) => label),
    ...(state.doc.toString().match(/[\p{L}\p{N}_]+/gu) ?? []),
  ];
  if (words.filter((other) => other === word).length > 1) closeCompletion(view);
  return false;
}

function newState(name: string, doc: string, surroundings: () => Surroundings) {
  return EditorState.create({
    doc,
    extensions: [
      marking,
      lineNumbers(),
      highlightActiveLine(),
      bracketMatching(),
      closeBrackets(),
      indentOnInput(),
      indentUnit.of("    "),
      Prec.highest(keymap.of([{ key: "Enter", run: closeIfTypedInFull }])),
      autocompletion({ icons: false, filterStrict: true, interactionDelay: 0 }),
      name.endsWith(".toml") ? [] : rulesLanguage(surroundings),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...searchKeymap,
      ]),

      EditorView.contentAttributes.of({ "aria-label": `The text of ${name}`, tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        const { docChanged, state, transactions } = update;
        states.set(name, state);
        if (!docChanged || transactions.some((edit) => edit.annotation(fromWork))) return;
        typeInFile(name, state.doc.toString(), runOf(name, update));
      }),
    ],
  });
}

/** The one stretch of `old` to replace to make `text`. */
function changeBetween(old: string, text: string) {
  let from = 0;
  while (from < old.length && old[from] === text[from]) from++;
  let tail = 0;
  const most = Math.min(old.length, text.length) - from;
  while (tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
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

  // The cursor goes to what was changed from elsewhere, as by Undo.
  useLayoutEffect(() => {
    const state = view.current?.state;
    if (!state || state.toText(text).eq(state.doc)) return;
    const changes = changeBetween(state.doc.toString(), state.toText(text).toString());
    view.current?.dispatch({
      changes,
      selection: { anchor: changes.from + changes.insert.length },
      scrollIntoView: true,
      annotations: fromWork.of(true),
    });
  }, [name, opening, text]);

  useLayoutEffect(() => {
    view.current?.dispatch(...showMarks(view.current.state, name, marks));
  }, [name, opening, JSON.stringify(marks)]);

  useLayoutEffect(() => {
    if (!view.current || goingTo?.file !== name) return;
    const anchor = offsetOf(goingTo, view.current.state.doc);
    const { from } = view.current.state.doc.lineAt(anchor);
    const inSight = Number.isFinite(goingTo.column) ? anchor : from;
    view.current.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(inSight, { xMargin: 80, yMargin: 140 }),
    });
    view.current.focus();
    destination.value = null;
  }, [name, goingTo]);

  return <div ref={parent} class="editor" />;
}
