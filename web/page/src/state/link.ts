// A link holds the whole work after its "#": JSON, deflated, in base64url. The deflate stream ends
// in a checksum, so a link that was cut short or mistyped is never taken for another game.
import { loadCatalogue } from "./described";
import { fingerprint, own, readWork, type Work } from "./work";

const MARK = "#game=";
/** Well past what the engine will read, and far short of what would harm the page. */
const MOST_BYTES = 16 * 2 ** 20;

export const DAMAGED_LINK =
  "That link is damaged, so nothing was opened. It may have been cut short on its way: " +
  "copy all of it again, or ask for a copy of the page instead.";

async function through(filter: GenericTransformStream, input: BlobPart): Promise<Blob> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError("too large for a link");
      output.enqueue(chunk);
    },
  });
  return new Response(new Blob([input]).stream().pipeThrough(filter).pipeThrough(limit)).blob();
}

/**
 * The rules files of the built-in games, by name. They are long and in every page, so a link has
 * only `{"stock": FINGERPRINT}` for one that is unchanged.
 */
async function stockFiles(): Promise<Record<string, string>> {
  const { builtIns, examples } = await loadCatalogue();
  const stock = examples.filter(({ game }) =>
    builtIns.some(({ rules }) => rules === game.scenario),
  );
  return Object.fromEntries(stock.flatMap(({ game }) => Object.entries(game.files ?? {})));
}

/** The address of a page on a disk names its owner's folders, and leads nowhere for anyone else. */
const publicAddress = (address: string) =>
  /^https?:/.test(address) ? address.replace(/#.*/s, "") : "workbench.html";

export async function linkTo(address: string, work: Work): Promise<string> {
  const stock = await stockFiles();
  const json = JSON.stringify({ ...work, written: undefined }, (name, value: unknown) =>
    typeof value === "string" && value === own(stock, name) ? { stock: fingerprint(value) } : value,
  );
  const packed = await through(new CompressionStream("deflate"), json);
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return (
    publicAddress(address) +
    MARK +
    base64.replaceAll("+", "-").replaceAll("/", "_").replace(/=+$/, "")
  );
}

/** The work in a link, or null if it is damaged. Mail programs' line breaks are passed over. */
export async function workInLink(link: string): Promise<{ work: Work; notes: string[] } | null> {
  try {
    const code = /^[\w-]*/.exec(link.replace(/\s|%20/g, "").split(MARK)[1] ?? "")?.[0] ?? "";
    const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const json = await (await through(new DecompressionStream("deflate"), bytes)).text();
    const stock = json.includes('{"stock":') ? await stockFiles() : {};
    const unlike = new Set<string>();
    const restock = (name: string, value: unknown) => {
      const text = own(stock, name);
      if (text === undefined || !(value instanceof Object && "stock" in value)) return value;
      if (value.stock !== fingerprint(text)) unlike.add(name);
      return text;
    };
    const work = readWork(JSON.parse(json, restock));
    const notes = [...unlike].map(
      (name) =>
        `This link was made by a release of killdice with another ${name}, so its odds may differ here. Ask for a copy of the page instead.`,
    );
    return work && { work, notes };
  } catch {
    return null;
  }
}
