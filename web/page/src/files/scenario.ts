import type { Game, Saved } from "../engine/protocol";
import type { Row } from "../forms/part";
import { engine } from "../state/described";

/** The game as files that the program reads, with the expectations written on the page too. */
export async function scenarioFiles(game: Game, expectations: Row[]): Promise<Saved> {
  const { scenario, files } = await (await engine()).save(game);
  // A JSON string is a TOML string.
  const tables = expectations
    .filter((row) => row.every(Boolean))
    .map((row) => row.map((text) => JSON.stringify(text)))
    .map(
      ([metric = "", ...bounds]) =>
        `\n[[expect]]\nmetric = ${metric}\nbetween = [${bounds.join(", ")}]\n`,
    );
  return { scenario, files: { ...files, [scenario]: [files[scenario], ...tables].join("") } };
}
