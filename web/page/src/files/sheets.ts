// The designer's spreadsheets. The engine holds a workbook as JSON, with the text of each cell.
import { strFromU8, strToU8, unzipSync } from "fflate";
import writeExcelFile from "write-excel-file/universal";

export const isSheet = (name: string) => /\.(csv|tsv|xls[xm])$/i.test(name);
export const isWorkbook = (name: string) => /\.xls[xm]$/i.test(name);

const MOST_UNPACKED_BYTES = 64 * 2 ** 20;

/** The XML parts of a workbook, by their paths in small letters. */
export async function partsOf(file: File): Promise<Record<string, string>> {
  const tooLarge = new RangeError(
    `${file.name} unpacks to more than 64 MiB; copy the tabs that the rules read to a new workbook`,
  );
  if (file.size > MOST_UNPACKED_BYTES) throw tooLarge;
  let size = 0;
  // No part is unpacked past the size that it declares.
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if (!/\.(xml|rels)$/i.test(name)) return false;
    size += originalSize;
    if (size > MOST_UNPACKED_BYTES) throw tooLarge;
    return true;
  };
  try {
    const parts = Object.entries(unzipSync(new Uint8Array(await file.arrayBuffer()), { filter }));
    return Object.fromEntries(parts.map(([path, bytes]) => [path.toLowerCase(), strFromU8(bytes)]));
  } catch (error) {
    if (error === tooLarge) throw error;
    throw new TypeError(
      `${file.name} is damaged, locked with a password, or not a workbook; save it again as .xlsx or .csv`,
      { cause: error },
    );
  }
}

/**
 * The library keeps a workbook's texts as the keys of a plain object, where "constructor" and its
 * like are taken already. A NUL makes another key, and is dropped as the XML is written.
 */
export const entry = <T>(value: T) =>
  typeof value === "string" && value in {} ? `${value}\0` : value;

interface KeptTab {
  name: string;
  hidden: boolean;
  /** Each begins with its number. */
  rows: [number, ...string[]][];
}

function gridOf({ rows }: KeptTab) {
  const grid: (string | number)[][] = [];
  for (const [number, ...cells] of rows) {
    while (grid.length < number - 1) grid.push([]);
    grid.push(cells.map((text) => (String(parseFloat(text)) === text ? +text : entry(text))));
  }
  return grid;
}

/** One of a game's files, as it is saved to a disk. */
export async function bytesOf(name: string, text: string): Promise<Uint8Array<ArrayBuffer>> {
  if (!isWorkbook(name)) return new Uint8Array(strToU8(text));
  const { tabs } = JSON.parse(text) as { tabs: KeptTab[] };
  // Rules that name no tab read the first that is not hidden.
  tabs.sort((a, b) => Number(a.hidden) - Number(b.hidden));
  const book = writeExcelFile(tabs.map((tab) => ({ sheet: tab.name, data: gridOf(tab) })));
  return new Uint8Array(await (await book.toBlob()).arrayBuffer());
}
