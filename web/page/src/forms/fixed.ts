// What a question of each side's choices leaves as it stands.
import type { Question } from "../engine/protocol";
import { description } from "../state/described";
import { own } from "../state/work";
import { variedBy } from "./part";
import type { Form } from "./questions";

/** A choice that is dearer wins for nothing, unless something makes it pay. So this is always said. */
export function heldFixed(form: Form, { game, fields = [] }: Question): string {
  if (!form.saysWhatIsFixed) return "";
  const parameters = description.value?.parameters ?? [];
  const chosen = variedBy(form.parts);
  const fixed = parameters.filter(({ name }) => !chosen.includes(name));
  const named = fixed
    .filter(({ name, isForce, initial }) => own(game.set, name) ?? (isForce && initial !== "0"))
    .map(({ name, heading, initial }) => `${heading} = ${own(game.set, name) ?? initial}`);
  if (named.length < fixed.length)
    named.push(`every ${named.length > 0 ? "other " : ""}number as it stands`);
  const list = new Intl.ListFormat("en-GB").format(named);
  const isLimited = fields.some(([field]) => field === "only");
  return [
    list && `Held fixed, whatever is chosen: ${list}.`,
    !isLimited &&
      "No budget is set, so a choice costs nothing unless the rules themselves charge for it.",
  ]
    .filter(Boolean)
    .join(" ");
}
