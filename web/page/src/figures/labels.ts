// Labels at the ends of curves, moved apart where the curves end close together.
import type * as Plot from "@observablehq/plot";

const LINE = 13;

/** The heights nearest to these, which are in order from the top, that are `LINE` apart. */
function apart(wanted: number[], top: number, bottom: number): number[] {
  // Labels that touch move as a block, to the mean of where each would have its first be.
  const blocks: { first: number; size: number }[] = [];
  for (const height of wanted) {
    let [sum, size] = [height, 1];
    const first = () => Math.max(top, Math.min(sum / size, bottom - LINE * (size - 1)));
    for (let above; (above = blocks.at(-1)) && above.first + LINE * above.size > first();) {
      sum += above.size * (above.first - LINE * size);
      size += above.size;
      blocks.pop();
    }
    blocks.push({ first: first(), size });
  }
  return blocks.flatMap(({ first, size }) =>
    Array.from({ length: size }, (_, i) => first + LINE * i),
  );
}

/** A text mark's `render` option. If there are too many for the frame, every so many is kept. */
export const spreadOut: Plot.RenderFunction = (
  index,
  scales,
  values,
  dimensions,
  context,
  next,
) => {
  const { marginTop, marginBottom, height } = dimensions;
  const bottom = height - marginBottom;
  const y = Array.from(values.y as ArrayLike<number>);
  const stride = Math.ceil((index.length * LINE) / (bottom - marginTop));
  const kept = Array.from(index)
    .filter((_, place) => place % stride === 0)
    .sort((a, b) => (y[a] ?? 0) - (y[b] ?? 0));
  const heights = apart(
    kept.map((item) => y[item] ?? 0),
    marginTop,
    bottom,
  );
  kept.forEach((item, place) => (y[item] = heights[place] ?? 0));
  return next?.(kept, scales, Object.assign({}, values, { y }), dimensions, context) ?? null;
};
