import { zipSync } from "fflate";
import writeExcelFile from "write-excel-file/universal";
import type { Answer } from "../engine/protocol";
import { notices } from "../state/current";
import { remarkOn } from "../state/job";
import { bytesOf, entry } from "./sheets";

/** A title as the stem of a file's name. */
export function stemOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["killdice"];
  return words.slice(0, 6).join("-").slice(0, 60);
}

/** Hands the browser a file to save. If it cannot be made, the page says why. */
export function download(name: string, make: () => BlobPart | Promise<BlobPart>) {
  Promise.resolve()
    .then(make)
    .then((content) => {
      // Given a type that it knows, a browser may add that type's ending to the name.
      const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 600_000);
    })
    .catch((error: unknown) => {
      notices.value = [`${name} could not be made: ${remarkOn(error).message}`];
    });
}

export async function zipOf(files: Record<string, string>): Promise<BlobPart> {
  // No name may lead out of the folder that it is unpacked in.
  const inside = (name: string) =>
    name
      .split(/[/\\:]/)
      .filter((part) => !/^\.*$/.test(part))
      .join("/");
  const entries = Object.entries(files).map(
    async ([name, text]) => [inside(name), await bytesOf(name, text)] as const,
  );
  return new Uint8Array(zipSync(Object.fromEntries(await Promise.all(entries))));
}

/** A sheet with the answer in words, and one for each table. Text is never written as a formula. */
export function workbookOf(answer: Answer): Promise<Blob> {
  const { title, changes, sentence, notes, method, commandLine } = answer;
  const said = notes.map(({ message }) => message);
  const about = [title, changes, sentence, ...said, method, commandLine];
  return writeExcelFile([
    {
      sheet: "answer",
      columns: [{ width: 110 }],
      data: about.filter(Boolean).map((value) => [{ value: entry(value), wrap: true }]),
    },
    ...answer.files.map(({ name, columns, rows }) => ({
      sheet: name.replace(/\.csv$/, ""),
      stickyRowsCount: 1,
      columns: columns.map((column) => ({ width: Math.max(12, column.length + 2) })),
      data: [
        columns.map((column) => ({ value: entry(column), fontWeight: "bold" as const })),
        ...rows.map((row) => row.map(entry)),
      ],
    })),
  ]).toBlob();
}
