import { description } from "./described";

/** A formula in quotes, a label, or a name of more than one word. */
const PIECES = /(?<![\p{L}\p{N}])'[^']*'|“[^”]*”|\w+(?:[._]\w+)+/gu;

/**
 * A message with each parameter and metric called what the page calls it. A name of one plain word
 * is left alone, since it may be there as that word, and so is all that is quoted.
 */
export function withLabels(message: string): string {
  const { parameters = [], metrics = [] } = description.value ?? {};
  return message.replace(PIECES, (piece) => {
    const label = [...parameters, ...metrics].find(({ name }) => name === piece)?.heading;
    return label === undefined ? piece : `“${label}”`;
  });
}
