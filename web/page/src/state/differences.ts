// What tells one version of a game from another, in a few words each.
import { isWorkbook } from "../files/sheets";
import { canonical, own, type Work } from "./work";

const differ = (a: unknown, b: unknown) => canonical(a) !== canonical(b);

/** The keys of either that do not have the same value in both. */
const unlike = <T>(a: Record<string, T>, b: Record<string, T>) =>
  Object.keys({ ...a, ...b }).filter((key) => differ(own(a, key), own(b, key)));

function firstUnlikeLine(name: string, text: string | undefined, other = ""): string {
  if (text === undefined) return `no ${name}`;
  if (isWorkbook(name)) return `other cells in ${name}`;
  const [lines, others] = [text.split("\n"), other.split("\n")];
  const at = lines.findIndex((line, at) => line !== others[at]);
  if (at < 0) return `${name} ends at line ${lines.length}`;
  return `${name}, line ${at + 1}: ${lines[at]?.trim().slice(0, 60) || "empty"}`;
}

/** What `work` has where `other` has something else. `labels` are those of parameters. */
export function whatSetsApart(work: Work, other: Work, labels: Record<string, string>): string[] {
  const [a, b] = [work.game, other.game];
  if (a.scenario !== b.scenario) return [`plays ${a.scenario}`];
  return [
    a.title !== b.title && (a.title === undefined ? "not renamed" : `called “${a.title}”`),
    ...unlike(a.files, b.files).map((name) =>
      firstUnlikeLine(name, own(a.files, name), own(b.files, name)),
    ),
    ...unlike(a.set, b.set).map((name) => {
      const value = own(a.set, name);
      return `${own(labels, name) ?? name} ${value === undefined ? "unchanged" : `= ${value}`}`;
    }),
    differ(a.metrics, b.metrics) && `counts ${a.metrics.join(", ") || "nothing of your own"}`,
    differ(work.pinned, other.pinned) &&
      (work.pinned ? `${other.pinned ? "another " : ""}A pinned` : "no A pinned"),
    ...unlike(work.forms, other.forms).map((id) => {
      const entries = own(work.forms, id)?.flat().join(" ").trim();
      return `${id.replaceAll("-", " ")}: ${entries || "not filled in"}`;
    }),
  ].filter((words) => words !== false);
}
