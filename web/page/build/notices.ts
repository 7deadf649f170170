import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** The licence of every package that has a file among a bundle's inputs. Equal texts are given once. */
export function packageNotices(root: string, inputs: string[]): string {
  const folders = new Set(
    inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []),
  );
  const packagesByText = new Map<string, string[]>();
  for (const folder of [...folders].sort()) {
    const file = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name));
    if (file === undefined) throw new Error(`${folder} has no licence file to carry`);
    const text = readFileSync(join(root, folder, file), "utf8").trim();
    const name = folder.replace(/^.*node_modules\//, "");
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), name]);
  }
  return [...packagesByText]
    .map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}`)
    .join("\n\n");
}
