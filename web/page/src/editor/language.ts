// The rules language for CodeMirror: Python's grammar, with killdice's own words and colours.
import { type CompletionSource, snippetCompletion } from "@codemirror/autocomplete";
import { localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Catalogue } from "../engine/protocol";
import { definitionsIn, fieldsIn, namesIn } from "./definitions";

const KEYWORDS =
  "and assert break continue def elif else False for if in is None not or pass return True while";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "code-keyword" },
  { tag: tags.string, class: "code-text" },
  { tag: tags.number, class: "code-number" },
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "code-definition" },
]);

// Python's grammar knows nothing of 3d6.
const diceMarker = new MatchDecorator({
  regexp: /\b\d*d\d+\b/gi,
  decoration: Decoration.mark({ class: "code-die" }),
});
const dice = ViewPlugin.define(
  (view) => ({
    marks: diceMarker.createDeco(view),
    update(update) {
      this.marks = diceMarker.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

/** What can be completed besides the edited file's own names. */
export interface Surroundings {
  vocabulary: Catalogue["vocabulary"];
  /** The text of the game's other files. */
  others: string;
}

function completions(surroundings: () => Surroundings): CompletionSource {
  return (context) => {
    const word = context.matchBefore(/\.?\w*/);
    const within = syntaxTree(context.state).resolveInner(context.pos, -1).name;
    if (word === null || /String|Comment|Number/.test(within)) return null;
    if (word.text === "" && !context.explicit) return null;
    const { vocabulary, others } = surroundings();
    const afterDot = word.text.startsWith(".");
    const own = vocabulary
      .filter(({ method }) => method === afterDot)
      .map(({ name, example }) =>
        snippetCompletion(`${name}(\${})`, { label: name, detail: example, boost: 1 }),
      );
    if (afterDot) {
      const fields = [context.state.doc.toString(), others].flatMap(fieldsIn);
      const options = [...fields.map((label) => ({ label, boost: 2 })), ...own];
      return { from: word.from + 1, options };
    }
    const names = [...KEYWORDS.split(" "), ...namesIn(others)].map((label) => ({ label }));
    const functions = definitionsIn(others).map(({ name, inputs }) => ({
      label: name,
      detail: `${name}(${inputs})`,
    }));
    return { from: word.from, options: [...own, ...names, ...functions] };
  };
}

export function rulesLanguage(surroundings: () => Surroundings): Extension {
  return [
    pythonLanguage,
    pythonLanguage.data.of({ autocomplete: localCompletionSource }),
    pythonLanguage.data.of({ autocomplete: completions(surroundings) }),
    syntaxHighlighting(colours),
    dice,
  ];
}
