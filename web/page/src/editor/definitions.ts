// A rough reading of a rules file, for offering its names. The engine alone judges what it means.
import { pythonLanguage } from "@codemirror/lang-python";

/** Each top-level `def`, with the names in its brackets as they are written. */
export function definitionsIn(text: string): { name: string; inputs: string }[] {
  return Array.from(text.matchAll(/^def +(\w+) *\(([^)]*)\)/gm), ([, name = "", inputs = ""]) => ({
    name,
    inputs,
  }));
}

/** The names that top-level lines set: parameters and constants. */
export function namesIn(text: string): string[] {
  return Array.from(text.matchAll(/^(\w+) *=/gm), ([, name = ""]) => name);
}

/** The fields of every `record(men=8, out=False)`. */
export function fieldsIn(text: string): string[] {
  const fields = new Set<string>();
  pythonLanguage.parser.parse(text).iterate({
    enter({ name, node }) {
      const called = name === "ArgList" && node.prevSibling;
      if (!called || text.slice(called.from, called.to) !== "record") return;
      for (const { prevSibling: field } of node.getChildren("AssignOp")) {
        if (field) fields.add(text.slice(field.from, field.to));
      }
    },
  });
  return [...fields];
}
