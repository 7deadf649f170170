import { useState } from "preact/hooks";
import { ChangeARule } from "../editor/ChangeARule";
import { Editor } from "../editor/Editor";
import { Guide } from "../editor/Guide";
import type { Mark } from "../editor/marks";
import { chosenFile } from "../editor/place";
import { isSheet } from "../files/sheets";
import { openNewGame, writeOutRules } from "../files/starters";
import { game } from "../state/current";
import { catalogue, describing, description, playable } from "../state/described";
import { mistake } from "../state/odds";
import { keeping, own } from "../state/work";
import { Notes } from "../ui/answer";

import { Tabs } from "../ui/Tabs";

/** With any example that the rules include. */
const allFiles = () => ({ ...description.value?.game.files, ...game.value.files });

const editable = () => Object.keys(allFiles()).filter((name) => !isSheet(name));

function editedFile(): string {
  const names = editable();
  const wanted = [chosenFile.value, description.value?.rules, game.value.scenario];
  return wanted.find((name) => names.includes(name ?? "")) ?? names[0] ?? "";
}

const surroundings = () => ({
  vocabulary: catalogue.value?.vocabulary ?? [],
  others: Object.values(
    keeping(allFiles(), (name) => name !== editedFile() && !isSheet(name)),
  ).join("\n"),
});

function BuiltIn() {
  const asked = playable.value;
  const convert = (houseRule: boolean) => () => asked && void writeOutRules(asked, { houseRule });
  return (
    <section class="card">
      <h2>This game is built in</h2>
      <p>
        It is also written out as rules that you can change. All that you have done comes along.
      </p>
      <div class="choices">
        <button class="choice" disabled={!asked} onClick={convert(true)}>
          <strong>Add a house rule</strong> Change one rule, and leave the rest as it is.
        </button>
        <button class="choice" disabled={!asked} onClick={convert(false)}>
          <strong>Edit all of its rules</strong> See the whole procedure, and change any of it.
        </button>
        <button class="choice" onClick={openNewGame}>
          <strong>Write a new game</strong> Start from a handful of dice.
        </button>
      </div>
    </section>
  );
}

function Files() {
  const [guide, setGuide] = useState(true);
  const name = editedFile();
  const text = own(allFiles(), name) ?? "";
  const notes = describing.fresh.value ? (description.value?.notes ?? []) : [];
  const marks = notes.map((remark): Mark => ({ remark, severity: "warning" }));
  if (mistake.value) marks.push({ remark: mistake.value, severity: "error" });
  const first = description.value?.rules ?? game.value.scenario;
  const sheets = Object.keys(allFiles()).filter(isSheet);
  const names = editable().sort((a, b) => Number(b === first) - Number(a === first));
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
            {name === description.value?.rules && (
              <ChangeARule name={name} text={text} described={description.value} />
            )}
            <button class="link" aria-expanded={guide} onClick={() => setGuide(!guide)}>
              {guide ? "Hide" : "Show"} the guide
            </button>
          </div>
        </div>
        <Editor name={name} text={text} marks={marks} surroundings={surroundings} />
        <Notes notes={notes} />
        <p class="hint">
          The odds follow as you type. Tab indents; press Esc and then Tab to leave the editor.
          {sheets.length > 0 && ` Drop ${sheets.join(" or ")} on the page to bring in changes.`}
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
