import type { Game, Saved } from "../engine/protocol";
import type { Row } from "../forms/part";
import { description, engine } from "../state/described";

/** The game as files that the program reads, with the expectations written on the page too. */
export async function scenarioFiles(game: Game, expectations: Row[]): Promise<Saved> {
  const { scenario, files } = await (await engine()).save(game);
  const tables = expectations
    .filter((row) => row.every(Boolean))
    .map(([metric, ...bounds]) => {
      const name = description.value?.metrics.find(({ name }) => name === metric)?.heading;
      // JSON's strings and lists are TOML's too.
      const lines = Object.entries({ name: name ?? metric, metric, between: bounds }).map(
        ([key, value]) => `${key} = ${JSON.stringify(value)}\n`,
      );
      return `\n[[expect]]\n${lines.join("")}`;
    });
  return { scenario, files: { ...files, [scenario]: [files[scenario], ...tables].join("") } };
}
