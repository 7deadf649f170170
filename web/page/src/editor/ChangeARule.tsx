import { useState } from "preact/hooks";
import type { Description } from "../engine/protocol";
import { typeInFile } from "../state/current";
import { own } from "../state/work";
import { Dialog } from "../ui/Dialog";
import { definitionsIn } from "./definitions";
import { goToLine } from "./place";

interface Rule {
  name: string;
  text: string;
  /** Its docstring, if that is one line. */
  summary?: string;
}

const LINE_END = /\r\n|\r|\n/;

/** The rules that are played from files other than this one. */
function rulesOutside(name: string, { definitions, game }: Description): Rule[] {
  return definitions
    .filter(({ file }) => file !== name)
    .map(({ name, file, firstLine, lastLine }) => {
      const lines = (own(game.files, file) ?? "").split(LINE_END).slice(firstLine - 1, lastLine);
      return { name, text: lines.join("\n"), summary: /^\s*"""(.*)"""/.exec(lines[1] ?? "")?.[1] };
    });
}

interface Props {
  name: string;
  text: string;
  described: Description;
}

/** Copies a `def` of an included file to the end of this one, where it replaces the first. */
export function ChangeARule({ name, text, described }: Props) {
  const [choosing, setChoosing] = useState(false);
  // The text may be newer than its description.
  const here = definitionsIn(text).map((definition) => definition.name);
  const throwsDice = (rule: Rule) => Number(/\b(rolls?|pool|chance)\(/.test(rule.text));
  const included = rulesOutside(name, described)
    .filter((rule) => !here.includes(rule.name))
    .sort((a, b) => throwsDice(b) - throwsDice(a));
  if (included.length === 0) return null;
  const copy = (rule: Rule) => {
    const before = `${text.trimEnd().split(LINE_END).join("\n")}\n\n\n`;
    typeInFile(name, `${before}${rule.text}\n`);
    goToLine({
      file: name,
      line: before.split("\n").length + (rule.summary ? 1 : 0),
      column: Infinity,
    });
  };
  return (
    <>
      <button class={here.length === 0 ? "primary" : ""} onClick={() => setChoosing(true)}>
        Change a rule
      </button>
      {choosing && (
        <Dialog title="Which rule do you want to change?" onClose={() => setChoosing(false)}>
          {(close) => (
            <>
              <p>It is copied into {name}, and your version is played in its place.</p>
              <div class="choices">
                {included.map((rule) => (
                  <button
                    class="choice"
                    key={rule.name}
                    onClick={() => {
                      close();
                      copy(rule);
                    }}
                  >
                    <strong>{rule.name.replaceAll("_", " ")}</strong> {rule.summary}
                  </button>
                ))}
              </div>
            </>
          )}
        </Dialog>
      )}
    </>
  );
}
