// The designer's own metrics, which a game holds as `NAME: FORMULA`.
import { changeGame, game } from "./current";
import { description, engine } from "./described";

export const nameOf = (metric: string) => metric.replace(/:.*/s, "").trim();
export const formulaOf = (metric: string) => metric.replace(/^[^:]*:/, "").trim();

/** Puts these, or nothing, in the place of the metric at `at`. */
export function replaceMetric(at: number, ...others: string[]) {
  const { metrics } = game.value;
  changeGame({ metrics: [...metrics.slice(0, at), ...others, ...metrics.slice(at + 1)] });
}

/**
 * The game's metrics with this one among them, and the name that it then has. Names are alike
 * whatever their case, so one that is there already keeps its spelling and gets the new formula.
 * Throws if the engine does not understand it.
 */
export async function withMetric(typedName: string, formula: string) {
  const before = description.value;
  const describe = async (metrics: string[]) =>
    (await engine()).describe({ ...game.value, set: {}, metrics });
  // The engine says which names are alike: the new one takes the place of the old.
  const standIn = `${typedName}: ${before?.metrics[0]?.name ?? ""}`;
  const names = (await describe([...(before?.game.metrics ?? []), standIn])).metrics;
  const alike = before?.metrics.find((old) => !names.some(({ name }) => name === old.name));
  const name = alike?.name ?? typedName;

  const text = `${name}: ${formula}`;
  const old = game.value.metrics;
  const at = old.map(nameOf).lastIndexOf(name);
  const metrics = at < 0 ? [...old, text] : old.map((metric, i) => (i === at ? text : metric));
  const refusal = (await describe(metrics)).dropped.find(({ name }) => name === text);
  if (refusal) throw new Error(refusal.remark.message);
  return { name, metrics };
}
