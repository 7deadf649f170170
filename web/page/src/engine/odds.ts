// A run that gets sharper while it is looked at.
import type { Pool } from "./pool";
import type { Answer, Question, Watched } from "./protocol";
import { askShared, within } from "./sharing";

/** A slider that is still moving will have asked again by then, and no long work is begun. */
const SETTLING_MS = 120;
/** Exact odds that take longer than this are not waited for. */
const EXACT_LIMIT_MS = 1000;
/** Slow rules get answers between the rough one and the last, each with four times less margin. */
const GROWTH = 16;

const LOGS = ["tallies.csv", "timeline.csv"];

const metricsIn = (answer: Answer) => answer.odds?.metrics.length ?? 0;

export async function sharpen(
  pool: Pool,
  question: Question,
  rough: { answer: Answer; played: number; wanted: number },
  show: (answer: Answer) => void,
  options: Watched,
): Promise<Answer> {
  const fields = question.fields ?? [];
  const given = (...names: string[]) => fields.some(([name]) => names.includes(name));
  const with_ = (name: string, text: string): Question => ({
    ...question,
    fields: [...fields, [name, text]],
  });
  if (rough.played === rough.wanted) {
    show(rough.answer);
    return rough.answer;
  }
  show({ ...rough.answer, quality: "rough" });
  await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));

  const solving = within(options.signal);
  const sampling = within(solving.signal);
  const solve = async () => {
    if (given("trials", "precision", "engine", "seed")) return undefined;
    // The exact engine keeps no tallies and no timeline.
    if (rough.answer.files.some(({ name }) => LOGS.includes(name))) return undefined;
    const exact = { question: with_("engine", "exact") };
    const limits = { signal: solving.signal, limitMs: EXACT_LIMIT_MS };
    const answer = await pool.call("ask", exact, limits).catch(() => undefined);
    // The exact engine leaves out those of the designer's metrics that it cannot work out.
    if (!answer || metricsIn(answer) < metricsIn(rough.answer)) return undefined;
    sampling.abort();
    return answer;
  };
  const sample = async () => {
    const { signal } = sampling;
    for (
      let trials = rough.played * GROWTH;
      trials * GROWTH < 4 * rough.wanted && !given("precision");
      trials *= GROWTH
    ) {
      const between = await askShared(pool, with_("trials", String(trials)), { signal });
      if (!signal.aborted) show({ ...between, quality: "rough" });
    }
    const answer = await askShared(pool, question, { ...options, signal });
    if (!signal.aborted) show(answer);
    return answer;
  };
  try {
    const [exact, sampled] = await Promise.allSettled([solve(), sample()]);
    options.signal?.throwIfAborted();
    if (exact.status === "fulfilled" && exact.value) {
      show(exact.value);
      return exact.value;
    }
    if (sampled.status === "rejected") throw sampled.reason;
    return sampled.value;
  } finally {
    solving.abort();
  }
}
