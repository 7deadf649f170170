import { useState } from "preact/hooks";
import { type Definition, definitionsIn } from "../editor/definitions";
import { Editor, type Mark } from "../editor/Editor";
import { Guide } from "../editor/Guide";
import { chosenFile, goToLine } from "../editor/place";
import type { Converted } from "../engine/protocol";
import { openConverted } from "../files/open";
import { houseRuleOver, NEW_GAME } from "../files/starters";

import { game, open, typeInFile, work } from "../state/current";
import { catalogue, describing, description, engine, playable } from "../state/described";
import { mistake } from "../state/odds";
import { keeping, newWork, own } from "../state/work";
import { Notes } from "../ui/answer";
import { Dialog } from "../ui/Dialog";
import { Tabs } from "../ui/Tabs";

/** With any example that the rules include. */
const allFiles = () => ({ ...description.value?.game.files, ...game.value.files });

function editedFile(): string {
  const names = Object.keys(allFiles());
  const wanted = [chosenFile.value, description.value?.rules, game.value.scenario];
  return wanted.find((name) => names.includes(name ?? "")) ?? names[0] ?? "";
}

const surroundings = () => ({
  vocabulary: catalogue.value?.vocabulary ?? [],
  others: Object.values(keeping(allFiles(), (name) => name !== editedFile())).join("\n"),
});

export const openNewGame = () => open({ ...newWork(NEW_GAME), screen: "rules" }, { keep: false });

function BuiltIn() {
  const asked = playable.value;
  const convert = (then: (converted: Converted) => Converted) => () => {
    if (asked)
      void openConverted(async () => then(await (await engine()).asRules(asked)), {
        screen: "rules",
        pinned: work.value.pinned,
      });
  };
  return (
    <section class="card">
      <h2>This game is built in</h2>
      <p>It is also written out as rules that you can change. Your numbers come along.</p>
      <div class="choices">
        <button
          class="choice"
          disabled={!asked}
          onClick={convert(({ game, notes }) => ({ game: houseRuleOver(game), notes }))}
        >
          <strong>Add a house rule</strong> Change one rule, and leave the rest as it is.
        </button>
        <button class="choice" disabled={!asked} onClick={convert((converted) => converted)}>
          <strong>Edit all of its rules</strong> See the whole procedure, and change any of it.
        </button>
        <button class="choice" onClick={openNewGame}>
          <strong>Write a new game</strong> Start from a handful of dice.
        </button>
      </div>
    </section>
  );
}

/** Copies a `def` of an included file to the end of this one, where it replaces the first. */
function ChangeARule({ name, text }: { name: string; text: string }) {
  const [choosing, setChoosing] = useState(false);
  if (name !== description.value?.rules) return null;
  const here = definitionsIn(text).map((definition) => definition.name);
  // Of two with one name, the later is the one that is played.
  const played = new Map(
    [...description.value.uses]
      .reverse()
      .flatMap((file) => definitionsIn(own(allFiles(), file) ?? ""))
      .map((rule) => [rule.name, rule]),
  );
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

function Files() {
  const [guide, setGuide] = useState(true);
  const name = editedFile();
  const text = own(allFiles(), name) ?? "";
  const notes = describing.fresh.value ? (description.value?.notes ?? []) : [];
  const marks = notes.map((remark): Mark => ({ remark, severity: "warning" }));
  if (mistake.value) marks.push({ remark: mistake.value, severity: "error" });
  const { scenario } = game.value;
  const names = Object.keys(allFiles()).sort(
    (a, b) => Number(b === scenario) - Number(a === scenario),
  );
  return (
    <div class="rules">
      <section class="card">
        <div class="spread wrapping">
          <Tabs
            label="Files"
            style="pills"
            tabs={names.map((id) => ({ id, label: id }))}
            chosen={name}
            onChoose={(file) => (chosenFile.value = file)}
          />
          <div class="buttons">
            <ChangeARule name={name} text={text} />
            <button class="link" aria-expanded={guide} onClick={() => setGuide(!guide)}>
              {guide ? "Hide" : "Show"} the guide
            </button>
          </div>
        </div>
        <Editor name={name} text={text} marks={marks} surroundings={surroundings} />
        <Notes notes={notes} />
        <p class="hint">
          The odds follow as you type. Tab indents; press Esc and then Tab to leave the editor.
        </p>
      </section>
      {guide && <Guide />}
    </div>
  );
}

export function Rules() {
  return (
    <>
      {description.value?.rules === null && <BuiltIn />}
      {Object.keys(allFiles()).length > 0 && <Files />}
    </>
  );
}
