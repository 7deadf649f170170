// A link holds the whole work after its "#": JSON, deflated, in base64url. The deflate stream ends
// in a checksum, so a link that was cut short or mistyped is never taken for another game.
import { readWork, type Work } from "./work";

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

export async function linkTo(address: string, work: Work): Promise<string> {
  const packed = await through(new CompressionStream("deflate"), JSON.stringify(work));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return (
    address.replace(/#.*/s, "") +
    MARK +
    base64.replaceAll("+", "-").replaceAll("/", "_").replace(/=+$/, "")
  );
}

/** The work in a link, or null if it is damaged. Mail programs' line breaks are passed over. */
export async function workInLink(link: string): Promise<Work | null> {
  try {
    const code = /^[\w-]*/.exec(link.replace(/\s|%20/g, "").split(MARK)[1] ?? "")?.[0] ?? "";
    const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const json = await through(new DecompressionStream("deflate"), bytes);
    return readWork(JSON.parse(await json.text()));
  } catch {
    return null;
  }
}
