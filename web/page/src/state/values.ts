// The parameters' values as the designer has them.
import { effect } from "@preact/signals";
import type { Parameter } from "../engine/protocol";
import { amend, changeGame, game, type Run, work } from "./current";
import { describing, description, playable } from "./described";
import { keeping, own, type Work } from "./work";

const initialOf = (name: string) =>
  description.value?.parameters.find((parameter) => parameter.name === name)?.initial;

export const isChanged = (name: string) => own(game.value.set, name) !== undefined;
export const valueOf = (name: string) => own(game.value.set, name) ?? initialOf(name) ?? "";

export const standsAt = (values: Record<string, string>) =>
  Object.entries(values).every(([name, value]) => valueOf(name) === value);

/** Values that are the scenario's own are left out, so that only real changes are marked. */
export function setValues(values: Record<string, string>, run?: Run) {
  const set = { ...game.value.set, ...values };
  changeGame({ set: keeping(set, (name) => set[name] !== initialOf(name)) }, run);
  // These values are later than whatever the text that has not been read yet says of them.
  if (playable.value === null) {
    amend({ written: keeping(work.value.written, (name) => own(values, name) === undefined) });
  }
}

export const anyChanged = () => Object.keys(game.value.set).length > 0;
export const resetAll = () => changeGame({ set: {} });

/** A value that has changed in a file is later than its slider's, and than its scenario's. */
function takeFromText(parameters: Parameter[], { game, written }: Work) {
  const now: Work["written"] = { ...written };
  const set = new Map(Object.entries(game.set));
  for (const { name, usual, initial } of parameters) {
    const [wasUsual = usual, wasInitial = initial] = own(written, name) ?? [];
    if (initial !== wasInitial) set.delete(name);
    else if (usual !== wasUsual && usual === initial) set.delete(name);
    else if (usual !== wasUsual) set.set(name, usual);
    now[name] = [usual, initial];
  }
  if (JSON.stringify(now) === JSON.stringify(written)) return;
  amend({ written: now, game: { ...game, set: Object.fromEntries(set) } });
}

export function followText() {
  effect(() => {
    const parameters = describing.fresh.value && description.value?.parameters;
    if (parameters && Object.keys(game.value.files).length > 0)
      takeFromText(parameters, work.value);
  });
}
