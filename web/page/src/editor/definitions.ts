// A rough reading of a rules file, for offering its names. The engine alone judges what it means.
import { own } from "../state/work";

/** A top-level `def` of a rules file. */
export interface Definition {
  name: string;
  /** The names in its brackets, as written. */
  inputs: string;
  text: string;
  /** Its docstring, if that is one line. */
  summary?: string;
}

/** A `def` runs on for as long as lines are indented or empty. */
export function definitionsIn(text: string): Definition[] {
  return Array.from(
    text.matchAll(/^def +(\w+) *\(([^)]*)\).*(?:\n(?:[ \t].*)?$)*/gm),
    ([whole, name = "", inputs = ""]) => ({
      name,
      inputs,
      text: whole.trimEnd(),
      summary: /^.*\n\s*"""(.*)"""/.exec(whole)?.[1],
    }),
  );
}

/** The names that top-level lines set: parameters and constants. */
export function namesIn(text: string): string[] {
  return Array.from(text.matchAll(/^(\w+) *=/gm), ([, name = ""]) => name);
}

/** A file's text with that of each file that it includes in place, once. */
export function withIncludes(
  name: string,
  files: Record<string, string>,
  seen = new Set<string>(),
): string {
  if (seen.has(name)) return "";
  seen.add(name);
  return (own(files, name) ?? "").replace(/^include\(["'](.*)["']\)/gm, (_, file: string) =>
    withIncludes(file, files, seen),
  );
}
