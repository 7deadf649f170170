import { useState } from "preact/hooks";
import { definitionsIn } from "../editor/definitions";
import { Editor, type Mark } from "../editor/Editor";
import { Guide } from "../editor/Guide";
import { chosenFile, goToLine } from "../editor/place";
import type { Converted } from "../engine/protocol";
import { openConverted } from "../files/open";
import { houseRuleOver, NEW_GAME } from "../files/starters";
import { Menu } from "../forms/Form";
import { game, open, typeInFile } from "../state/current";
import { catalogue, describing, description, engine, playable } from "../state/described";
import { mistake } from "../state/odds";
import { newWork, own } from "../state/work";
import { Notes } from "../ui/answer";
import { Tabs } from "../ui/Tabs";

/** With any example that the rules include. */
const allFiles = () => ({ ...description.value?.game.files, ...game.value.files });

function editedFile(): string {
  const names = Object.keys(allFiles());
  const wanted = [chosenFile.value, description.value?.rules, game.value.scenario];
  return wanted.find((name) => names.includes(name ?? "")) ?? names[0] ?? "";
}

const otherFiles = () => Object.entries(allFiles()).filter(([name]) => name !== editedFile());

const surroundings = () => ({
  vocabulary: catalogue.value?.vocabulary ?? [],
  others: otherFiles()
    .map(([, text]) => text)
    .join("\n"),
});

export const openNewGame = () => open({ ...newWork(NEW_GAME), screen: "rules" }, { keep: false });

function BuiltIn() {
  const asked = playable.value;
  const convert = (then: (converted: Converted) => Converted) => () => {
    if (asked) void openConverted(async () => then(await (await engine()).asRules(asked)), "rules");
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
  if (name !== description.value?.rules) return null;
  const here = definitionsIn(text).map((definition) => definition.name);
  const included = otherFiles()
    .filter(([file]) => description.value?.uses.includes(file))
    .flatMap(([file, rules]) => definitionsIn(rules).map((definition) => ({ ...definition, file })))
    .filter((definition) => !here.includes(definition.name));
  if (included.length === 0) return null;
  const choices = included.map(({ name, file }, at) => ({
    value: String(at),
    label: name.replaceAll("_", " "),
    group: file,
  }));
  const copy = (at: string) => {
    const before = `${text.trimEnd()}\n\n\n`;
    typeInFile(name, `${before}${included[Number(at)]?.text ?? ""}\n`);
    goToLine({ file: name, line: before.split("\n").length + 1, column: 5 });
  };
  return (
    <Menu
      label="Change a rule"
      value=""
      choices={[{ value: "", label: "Change a rule…" }, ...choices]}
      onPick={copy}
    />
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
          <span class="buttons">
            <ChangeARule name={name} text={text} />
            <button class="link" aria-expanded={guide} onClick={() => setGuide(!guide)}>
              {guide ? "Hide" : "Show"} the guide
            </button>
          </span>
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
