// What each form holds, and what it asks.
import { TAKEAWAYS } from "./figures";
import { OUTCOME, type Visitor } from "./visitor";

export interface Filled {
  /** The buttons that lead to the form, and the one that asks its question, if it needs one. */
  way: string[];
  ask?: string;
  /** The text of each box and menu, by its label. */
  entries: Record<string, string>;
  commandLine: string;
}

export async function readForm(visitor: Visitor, way: string[], ask?: string): Promise<Filled> {
  await visitor.click(...way);
  if (ask) await visitor.click(ask);
  await visitor.sees(TAKEAWAYS, `${OUTCOME} .answer[data-state="done"]`);
  const entries = await visitor.page.$$eval(".screen fieldset :is(input, select)", (all) =>
    Object.fromEntries(
      all.map((box) => [box.getAttribute("aria-label") ?? "", (box as HTMLInputElement).value]),
    ),
  );
  await visitor.click(TAKEAWAYS);
  return { way, ask, entries, commandLine: await visitor.valueOf("Command line") };
}
