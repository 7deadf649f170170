// How any job's progress, failure and answer are shown.
import type { ComponentChildren } from "preact";
import type { Remark } from "../engine/protocol";
import { goToLine } from "../editor/place";
import { screen } from "../state/current";
import { describing } from "../state/described";
import type { Job } from "../state/job";

export function Problem({
  remark: { message, detail, place },
  children,
}: {
  remark: Remark;
  children?: ComponentChildren;
}) {
  return (
    <div class="problem" role="alert">
      <p>
        {place && (
          <>
            <button class="link" onClick={() => goToLine(place)}>
              {place.file}, line {place.line}
            </button>
            {": "}
          </>
        )}
        {message}
      </p>
      {screen.value !== "rules" && detail.includes("\n") && (
        <pre tabIndex={0}>{detail.slice(detail.indexOf("\n") + 1)}</pre>
      )}
      {children}
    </div>
  );
}

/** Progress and a Stop while a job runs, and a way to go on once it has been stopped. */
export function Working<Q, A>({ job, what }: { job: Job<Q, A>; what: string }) {
  const state = job.state.value;
  if (state === "stopped") {
    return (
      <div class="working">
        <span role="status">Stopped.</span>
        <button onClick={() => job.start()}>Start again</button>
      </div>
    );
  }
  if (state !== "running") return null;
  const progress = job.progress.value;
  return (
    <div class="working running">
      <span>{progress?.purpose}</span>
      <progress aria-label={`Working on ${what}`} {...(progress && { value: progress.share })} />
      <button aria-label={`Stop ${what}`} onClick={() => job.stop()}>
        Stop
      </button>
    </div>
  );
}

interface Props<Q, A> {
  job: Job<Q, A>;
  /** Whether a new answer comes by itself. The old one is then dimmed until it does, and not removed. */
  follows?: boolean;
  children: (answer: A, question: Q) => ComponentChildren;
}

/** A job's answer, but never an old one as if it were new. */
export function Answered<Q, A>({ job, follows = true, children }: Props<Q, A>) {
  const [last, fresh, state] = [job.last.value, job.fresh.value, job.state.value];
  const newOneComing = follows && state !== "stopped" && !describing.error.value;
  if (last === null || state === "failed" || !(fresh || newOneComing)) return null;
  return (
    <div class="answer" aria-busy={!fresh} data-state={fresh ? state : "old"}>
      {children(last.answer, last.question)}
    </div>
  );
}

export function Outcome<Q, A>({ what, ...props }: Props<Q, A> & { what: string }) {
  const error = props.job.error.value;
  return (
    <div class="outcome">
      <Working job={props.job} what={what} />
      {error && <Problem remark={error} />}
      <Answered {...props} />
    </div>
  );
}
