// A figure as a file: on white, under its title, whatever the page's colours and width.
import { type Drawing, LIGHT, shortened } from "./look";

const WIDTH = 720;
const MARGIN = 20;
const LINE = 22;

function element(name: string, attributes: Record<string, string | number>, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.textContent = text;
  return made;
}

export function svgOf(draw: Drawing, headings: string[]): string {
  const figure = draw({ ...LIGHT, width: WIDTH });
  const top = MARGIN + LINE * headings.length;
  const width = WIDTH + 2 * MARGIN;
  const height = top + Number(figure.getAttribute("height")) + MARGIN;
  const svg = element("svg", { width, height, "font-family": "system-ui, sans-serif" });
  const placed = element("g", { transform: `translate(${MARGIN} ${top})` });
  placed.append(figure);
  const lines = headings.map((heading, line) => {
    const style = { "font-size": 13, "font-weight": line === 0 ? 700 : 400, fill: LIGHT.ink };
    const place = { x: MARGIN, y: MARGIN + 10 + LINE * line };
    return element("text", { ...place, ...style }, shortened(heading, WIDTH));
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
