// A control for each parameter: the forces first, and the rest folded in their groups.
import { useState } from "preact/hooks";
import type { Parameter } from "../engine/protocol";
import { openings } from "../state/current";
import { describing, description } from "../state/described";
import { anyChanged, isChanged, resetAll, setValues, valueOf } from "../state/values";
import { Control } from "./Control";

/** With no more than this, everything is in view and there is nothing to search for. */
const FEW = 10;

function Group({ name, members, open }: { name: string; members: Parameter[]; open: boolean }) {
  const dropped = describing.fresh.value ? description.value?.dropped : undefined;
  const changes = members.filter((member) => isChanged(member.name)).length;
  return (
    <details class="group" open={open}>
      <summary>
        {name} {changes > 0 && <span class="badge changed">{changes} changed</span>}
      </summary>
      {members.map((parameter) => (
        <Control
          key={parameter.name}
          parameter={parameter}
          value={valueOf(parameter.name)}
          changed={isChanged(parameter.name)}
          refusal={dropped?.find(({ name }) => name === parameter.name)?.remark.message}
          onSet={(value, run) => setValues({ [parameter.name]: value }, run)}
        />
      ))}
    </details>
  );
}

function Controls({ parameters }: { parameters: Parameter[] }) {
  const [search, setSearch] = useState("");
  const many = parameters.length > FEW;
  const words = many ? (search.toLowerCase().match(/\S+/g) ?? []) : [];
  const found = parameters.filter(({ name, heading, help, group, assumed }) => {
    const text = [name, heading, help, group, assumed ? "assumed" : ""].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const groups = [...new Set(found.map(({ group }) => group))];
  return (
    <>
      {many && (
        <input
          type="search"
          aria-label="Find a number"
          placeholder="Find a number"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      {groups.map((name) => {
        const members = found.filter(({ group }) => group === name);
        const open = !many || words.length > 0 || members.some(({ isForce }) => isForce);
        return <Group key={name} name={name} members={members} open={open} />;
      })}
      {found.length === 0 && (
        <p class="hint">
          {many
            ? "No number has those words."
            : "These rules have no numbers to turn. Each param line makes one."}
        </p>
      )}
    </>
  );
}

export function Numbers() {
  const parameters = description.value?.parameters;
  return (
    <section class="numbers" aria-label="The numbers">
      <div class="spread">
        <h2>Turn the numbers</h2>
        {anyChanged() && (
          <button class="link" onClick={resetAll}>
            Reset all
          </button>
        )}
      </div>
      {parameters && <Controls key={openings.value} parameters={parameters} />}
    </section>
  );
}
