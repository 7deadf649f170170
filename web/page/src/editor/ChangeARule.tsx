import { useState } from "preact/hooks";
import { typeInFile } from "../state/current";
import { own } from "../state/work";
import { Dialog } from "../ui/Dialog";
import { type Definition, definitionsIn, withIncludes } from "./definitions";
import { goToLine } from "./place";

/** Copies a `def` of an included file to the end of this one, where it replaces the first. */
export function ChangeARule({ name, files }: { name: string; files: Record<string, string> }) {
  const [choosing, setChoosing] = useState(false);
  const text = own(files, name) ?? "";
  const here = definitionsIn(text).map((definition) => definition.name);
  // Of two with one name, the later is the one that is played.
  const played = new Map(definitionsIn(withIncludes(name, files)).map((rule) => [rule.name, rule]));
  const throwsDice = (rule: Definition) => Number(/\b(roll|pool|chance)\(/.test(rule.text));
  const included = [...played.values()]
    .filter((rule) => !here.includes(rule.name))
    .sort((a, b) => throwsDice(b) - throwsDice(a));
  if (included.length === 0) return null;
  const copy = (rule: Definition) => {
    const before = `${text.trimEnd()}\n\n\n`;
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
