// A barrage's ground and a town's map.
import * as Plot from "@observablehq/plot";
import type { Ground, Odds, Town } from "../engine/protocol";
import { type Drawing, LIGHT, plot, SHADES } from "./look";

type Man = Odds["items"][number];
const TALLEST = 420;

/** The least distance between two different places. */
function closest(places: number[][]): number {
  const from = ([x = 0, y = 0]: number[]) =>
    Math.min(...places.map(([u = 0, v = 0]) => Math.hypot(x - u, y - v) || Infinity));
  return Math.min(...places.map(from));
}

/** The table from above, to scale. */
export function groundFrom(
  { spots, inner, outer, circles, rectangles }: Ground,
  men: Man[],
): Drawing {
  const likeliest = [...spots].sort((a, b) => b.probability - a.probability)[0];
  const centre = [likeliest?.x ?? 0, likeliest?.y ?? 0];
  // Each is [x, y, half its width, half its depth].
  const boxes = [
    ...spots.map(({ x, y }) => [x, y]),
    ...men.map(({ at }) => at),
    ...[...circles, [...centre, outer]].map(([x = 0, y = 0, r = 0]) => [x, y, r, r]),
    ...rectangles.map(([x = 0, y = 0, width = 0, depth = 0]) => [x, y, width / 2, depth / 2]),
  ];
  const span = (along: number) => {
    const ends = boxes.flatMap((box) =>
      [-1, 1].map((way) => (box[along] ?? 0) + way * (box[along + 2] ?? 0)),
    );
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    return { middle: (low + high) / 2, size: 1.06 * (high - low) + 1 };
  };
  const [across, along] = [span(0), span(1)];

  return (look) => {
    const room = look.width - 44;
    const inch = Math.min(room / across.size, TALLEST / along.size);
    const depth = Math.max(along.size * inch, 120);
    const domain = (middle: number, pixels: number) =>
      [-1, 1].map((way) => middle + (way * pixels) / inch / 2);
    const manSize = Math.max(2.5, Math.min(15, 0.46 * inch * closest(men.map(({ at }) => at))));
    const spotSize = ({ probability }: Ground["spots"][number]) =>
      Math.max(
        1.5,
        Math.min(9, 0.3 * inch) * Math.sqrt(probability / (likeliest?.probability ?? 1)),
      );
    const man = { x: (m: Man) => m.at[0], y: (m: Man) => m.at[1] };
    const corner = (along: number, way: number) => (box: number[]) =>
      (box[along] ?? 0) + (way * (box[along + 2] ?? 0)) / 2;
    return plot(look, {
      height: depth + 50,
      marginTop: 4,
      marginLeft: 40,
      marginRight: 4,
      marginBottom: 46,
      x: {
        domain: domain(across.middle, room),
        label: "Inches across; the mortar is below",
        labelAnchor: "center",
        labelArrow: false,
      },
      y: { domain: domain(along.middle, depth), label: null },
      r: { type: "identity" },
      color: { type: "linear", domain: [0, 1], range: [SHADES.middle, SHADES.low] },
      marks: [
        Plot.frame({ stroke: look.track }),
        Plot.rect(rectangles, {
          x1: corner(0, -1),
          x2: corner(0, 1),
          y1: corner(1, -1),
          y2: corner(1, 1),
          fill: look.cover,
        }),
        Plot.dot(circles, { r: ([, , radius = 0]: number[]) => radius * inch, fill: look.cover }),
        Plot.dot([centre], { r: inner * inch, stroke: look.quiet }),
        Plot.dot([centre], { r: outer * inch, stroke: look.quiet, strokeDasharray: "5 4" }),
        Plot.dot(spots, { x: "x", y: "y", r: spotSize, fill: look.blue }),
        Plot.dot(men, {
          ...man,
          r: manSize,
          symbol: "square",
          fill: (m: Man) => m.chance.mean,
          stroke: look.quiet,
          strokeWidth: 1,
          title: (m: Man) => m.chance.value,
        }),
        manSize >= 9
          ? Plot.text(men, { ...man, text: "label", fill: LIGHT.ink, fontSize: 0.85 * manSize })
          : null,
      ],
    });
  };
}

/** The houses in ranks by their distance from the Armory, which is at the foot. */
export function mapOf({ houses, links, entry, armory, route }: Town): Drawing {
  const placed = houses.map((house) => {
    const rank = houses.filter(({ distance }) => distance === house.distance);
    const x = (rank.indexOf(house) + 0.5) / rank.length;
    // A rank sags in the middle, so that a link along it does not run through other houses.
    return { ...house, x, y: house.distance - 2 * x * (1 - x) };
  });
  type House = (typeof placed)[number];
  const at = (house: number) => placed[house - 1];
  const ranks = 1 + Math.max(...houses.map(({ distance }) => distance));
  const role = ({ house }: House) => (house === armory ? "Armory" : house === entry ? "Entry" : "");
  const spot = { x: "x", y: "y" };
  const ends = {
    x1: ([from = 0]: number[]) => at(from)?.x,
    y1: ([from = 0]: number[]) => at(from)?.y,
    x2: ([, to = 0]: number[]) => at(to)?.x,
    y2: ([, to = 0]: number[]) => at(to)?.y,
  };
  const steps = route.slice(1).map((to, step) => [route[step], to]);
  return (look) =>
    plot(look, {
      height: 40 + 80 * ranks,
      margin: 30,
      x: { domain: [0, 1], axis: null },
      y: { axis: null },
      marks: [
        Plot.link(links, { ...ends, stroke: look.quiet, strokeOpacity: 0.5 }),
        Plot.arrow(steps, { ...ends, stroke: look.orange, strokeWidth: 3, inset: 22 }),
        Plot.dot(placed, {
          ...spot,
          r: 21,
          symbol: "square",
          fill: look.track,
          stroke: look.quiet,
        }),
        Plot.text(placed, { ...spot, dy: -7, text: "house", fontWeight: 700 }),
        Plot.text(placed, {
          ...spot,
          dy: 9,
          fontSize: 10,
          text: (house: House) => `×${house.squads}`,
        }),
        Plot.text(placed, {
          ...spot,
          dx: -24,
          textAnchor: "end",
          text: role,
          stroke: look.paper,
          fill: look.ink,
        }),
      ],
    });
}
