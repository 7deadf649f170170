// The parameters' values as the designer has them.
import { changeGame, game } from "./current";
import { description } from "./described";
import { keeping, own } from "./work";

const initialOf = (name: string) =>
  description.value?.parameters.find((parameter) => parameter.name === name)?.initial;

export const isChanged = (name: string) => own(game.value.set, name) !== undefined;
export const valueOf = (name: string) => own(game.value.set, name) ?? initialOf(name) ?? "";

export const standsAt = (values: Record<string, string>) =>
  Object.entries(values).every(([name, value]) => valueOf(name) === value);

/** Values that are the scenario's own are left out, so that only real changes are marked. */
export function setValues(values: Record<string, string>) {
  const set = { ...game.value.set, ...values };
  changeGame({ set: keeping(set, (name) => set[name] !== initialOf(name)) });
}

export const anyChanged = () => Object.keys(game.value.set).length > 0;
export const resetAll = () => changeGame({ set: {} });
