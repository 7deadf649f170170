// The jobs behind the forms of the Ask screen.
import { computed, signal } from "@preact/signals";
import type { Answer, Question } from "../engine/protocol";
import { heldFixed } from "../forms/fixed";
import { EXPECTATIONS } from "../forms/goals";
import { type Row, rowsOf } from "../forms/part";
import { type Form, forms, hasExpectations, shownForm } from "../forms/questions";
import { ask, questionFrom } from "./asking";
import { check } from "./checking";
import { Job } from "./job";

export const questionOf = ({ command, parts, folded }: Form) =>
  questionFrom(command, [...parts, ...folded]);

export type FormJob = Job<Question & { expectations: Row[] }, Answer>;

function jobFor(form: Form): FormJob {
  const expects = hasExpectations(form);
  return new Job(
    () => {
      const question = questionOf(form);
      return question && { ...question, expectations: expects ? rowsOf(EXPECTATIONS) : [] };
    },
    async ({ expectations, ...question }, options) => {
      if (expects) return check(question, expectations, options);
      const fixed = heldFixed(form, question);
      const answer = await ask(question, options);
      return fixed ? { ...answer, sentence: `${answer.sentence} ${fixed}` } : answer;
    },
  );
}

const jobs = signal(new Map<Form | undefined, FormJob>());
forms.subscribe((all) => (jobs.value = new Map(all.map((form) => [form, jobFor(form)]))));

export const shownJob = computed(() => jobs.value.get(shownForm.value));
