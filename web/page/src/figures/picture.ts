// A figure as a file: on white, under its title, whatever the page's colours and width.
import { type Drawing, LETTER, LIGHT } from "./look";

const WIDTH = 720;
const MARGIN = 20;
const LINE = 22;

function element(name: string, attributes: Record<string, string | number>, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.textContent = text;
  return made;
}

/** In lines that fit the picture, broken between words unless a word is too long for one. */
function wrapped(text: string): string[] {
  const most = Math.floor(WIDTH / LETTER);
  return text.match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{${most}}`, "gu")) ?? [];
}

/** The first heading is in bold, and an empty one is passed over. */
export function svgOf(draw: Drawing, headings: string[]): string {
  const words = headings.flatMap((heading, at) =>
    wrapped(heading).map((text) => ({ text, weight: at === 0 ? 700 : 400 })),
  );
  const figure = draw({ ...LIGHT, width: WIDTH });
  const top = MARGIN + LINE * words.length;
  const width = WIDTH + 2 * MARGIN;
  const height = top + Number(figure.getAttribute("height")) + MARGIN;
  const svg = element("svg", { width, height, "font-family": "system-ui, sans-serif" });
  const placed = element("g", { transform: `translate(${MARGIN} ${top})` });
  placed.append(figure);
  const lines = words.map(({ text, weight }, line) => {
    const style = { "font-size": 13, "font-weight": weight, fill: LIGHT.ink };
    const place = { x: MARGIN, y: MARGIN + 10 + LINE * line };
    return element("text", { ...place, ...style }, text);
  });
  svg.append(element("rect", { width, height, fill: LIGHT.paper }), ...lines, placed);
  // XML has no way to write most control characters.
  return new XMLSerializer().serializeToString(svg).replace(/[^\P{Cc}\t\n]/gu, " ");
}

export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  // Twice the size, to be sharp in print.
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
