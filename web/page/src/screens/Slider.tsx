// A parameter's slider, which stops short of values that the rules would refuse.
import { useRef, useState } from "preact/hooks";
import type { Parameter, Reach, Track } from "../engine/protocol";
import type { Run } from "../state/current";
import { engine, playable } from "../state/described";
import { withLabels } from "../state/labels";
import { keeping } from "../state/work";

interface Asked {
  question: string;
  answered: Promise<unknown>;
  /** With no ends until the engine has answered. */
  reach: Reach;
}

/** Asks how far a track can be used, but not again until something else has changed. */
function useReach() {
  const last = useRef<Asked>();
  return (track: Track): Asked | undefined => {
    if (!playable.value) return undefined;
    const set = keeping(playable.value.set ?? {}, (name) => name !== track.name);
    const game = { ...playable.value, set };
    const question = JSON.stringify([game, track]);
    if (last.current?.question === question) return last.current;
    const answered = engine()
      .then(async (started) => (asked.reach = await started.reach(game, track)))
      .catch(() => undefined); // The game's mistake is shown, and its sliders go where they like.
    const asked: Asked = { question, answered, reach: {} };
    return (last.current = asked);
  };
}

const endPassedBy = (number: number, { low, high }: Reach = {}) =>
  low && number < low.value ? low : high && number > high.value ? high : undefined;

interface Props {
  parameter: Parameter;
  value: string;
  onSet: (value: string, run: Run) => void;
}

export function Slider({ parameter: { name, heading, slider }, value, onSet }: Props) {
  // A track that has grown to hold a value stays so, or it would shrink under a dragged thumb.
  const widest = useRef({ low: Infinity, high: -Infinity });
  const drag = useRef<Run>({});
  const reachOf = useReach();
  const [stop, setStop] = useState<Reach["low"]>();
  if (!slider) return null;
  const low = Math.max(slider.low, Math.min(widest.current.low, slider.trackLow));
  const high = Math.min(slider.high, Math.max(widest.current.high, slider.trackHigh));
  widest.current = { low, high };
  const track = { name, low, high, step: slider.step };
  const number = Number.parseFloat(value);
  const at = Number.isNaN(number) ? high : number;

  const begin = () => {
    drag.current = {};
    reachOf(track);
  };
  const move = (input: HTMLInputElement) => {
    const asked = reachOf(track);
    const end = endPassedBy(input.valueAsNumber, asked?.reach);
    if (end) input.valueAsNumber = end.value;
    setStop(end);
    onSet(input.value, drag.current);
    // The thumb does not wait for the engine, and comes back if it has gone too far meanwhile.
    void asked?.answered.then(() => {
      const isTooFar = endPassedBy(input.valueAsNumber, asked.reach) !== undefined;
      if (!end && isTooFar && input.isConnected && reachOf(track) === asked) move(input);
    });
  };
  return (
    <>
      <input
        type="range"
        aria-label={heading}
        aria-valuetext={value}
        min={low}
        max={high}
        step={slider.step}
        value={at}
        style={{ "--filled": `${(100 * (at - low)) / (high - low || 1)}%` }}
        onPointerDown={begin}
        onFocus={() => reachOf(track)}
        onBlur={() => (drag.current = {})}
        onInput={(event) => move(event.currentTarget)}
      />
      {stop?.value === at && (
        <p class="hint" role="status">
          It goes no further: {withLabels(stop.reason)}
        </p>
      )}
    </>
  );
}
