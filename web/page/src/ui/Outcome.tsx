// How any job's progress, failure and answer are shown.
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Answer, Remark } from "../engine/protocol";
import { goToLine } from "../editor/place";
import { Source } from "../figures/Figure";
import { screen } from "../state/current";
import { describing } from "../state/described";
import type { Job } from "../state/job";
import { withLabels } from "../state/labels";
import { messageOf } from "./message";

export function Problem({ remark, children }: { remark: Remark; children?: ComponentChildren }) {
  const { detail, place } = remark;
  const lines = detail.split("\n").slice(1).join("\n");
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
        {messageOf(remark)}
      </p>
      {screen.value !== "rules" && lines && (
        <pre tabIndex={0}>{place ? lines : withLabels(lines)}</pre>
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

/** An answer, a battle, or a sweep that is under way. */
type Said = Pick<Answer, "sentence"> & Partial<Answer>;

interface Props<Q, A> {
  job: Job<Q, A>;
  /** Whether a new answer comes by itself. The old one is then dimmed until it does, and not removed. */
  follows?: boolean;
  /** Whether what was shown on the way to a fault still holds, as a sweep's finished cells do. */
  outlivesFault?: boolean;
  children: (answer: A) => ComponentChildren;
}

/** A job's answer, but never an old one as if it were new. */
export function Answered<Q, A extends Said>(props: Props<Q, A>) {
  const { job, follows = true, outlivesFault = false, children } = props;
  const [last, fresh, state] = [job.last.value, job.fresh.value, job.state.value];
  // Figures are drawn for a new answer, and not each time that its state changes.
  const drawn = useMemo(() => last && children(last.answer), [last]);
  const newOneComing = follows && state !== "stopped" && !describing.error.value;
  const isShown = state === "failed" ? fresh && outlivesFault : fresh || newOneComing;
  if (last === null || !isShown) return null;
  return (
    <div class="answer" aria-busy={!fresh} data-state={fresh ? state : "old"}>
      <Source.Provider value={last.answer}>{drawn}</Source.Provider>
    </div>
  );
}

/** Reads out a finished answer, and none of those on the way to it. */
export function Announcer<Q, A extends Said>({ job }: { job: Job<Q, A> }) {
  return (
    <p class="unseen" role="status">
      {job.state.value === "done" && job.last.value?.answer.sentence}
    </p>
  );
}

export function Outcome<Q, A extends Said>({ what, ...props }: Props<Q, A> & { what: string }) {
  const error = props.job.error.value;
  return (
    <div class="outcome">
      <Working job={props.job} what={what} />
      {error && <Problem remark={error} />}
      <Answered {...props} />
      <Announcer job={props.job} />
    </div>
  );
}
