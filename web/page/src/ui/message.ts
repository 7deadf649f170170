import type { Remark } from "../engine/protocol";
import { withLabels } from "../state/labels";

/** The options that are formulas. */
const WRITTEN_IN_NAMES = ["given", "where", "only"];

/** With labels for names, unless it is about a line of a file or a formula, which has the names. */
export function messageOf({ message, place, field = "", metric }: Remark): string {
  const keepsNames = place ?? metric ?? WRITTEN_IN_NAMES.includes(field);
  return keepsNames ? message : withLabels(message);
}
