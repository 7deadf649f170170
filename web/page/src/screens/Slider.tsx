// A parameter's slider, which stops short of values that the rules would refuse.
import { useRef, useState } from "preact/hooks";
import type { Parameter, Reach, Track } from "../engine/protocol";
import type { Run } from "../state/current";
import { engine, playable } from "../state/described";
import { withLabels } from "../state/labels";
import { keeping } from "../state/work";

/** Gives the reach of a track, which is asked for again only once something else has changed. */
function useReach() {
  const known = useRef<{ question: string; reach: Promise<Reach> }>();
  return (track: Track): Promise<Reach> => {
    if (!playable.value) return Promise.resolve({});
    const set = keeping(playable.value.set ?? {}, (name) => name !== track.name);
    const game = { ...playable.value, set };
    const question = JSON.stringify([game, track]);
    if (known.current?.question !== question) {
      // A game that cannot be read has its mistake shown, and its sliders go where they like.
      const reach = engine().then((started) => started.reach(game, track).catch(() => ({})));
      known.current = { question, reach };
    }
    return known.current.reach;
  };
}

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
    void reachOf(track);
  };
  const move = async (input: HTMLInputElement) => {
    const [text, run] = [input.value, drag.current];
    const { low: least, high: most } = await reachOf(track);
    const below = least && Number(text) < least.value ? least : undefined;
    const end = most && Number(text) > most.value ? most : below;
    if (end) input.value = String(end.value);
    setStop(end);
    onSet(end ? String(end.value) : text, run);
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
        onFocus={begin}
        onInput={(event) => void move(event.currentTarget)}
      />
      {stop?.value === at && (
        <p class="hint" role="status">
          It goes no further: {withLabels(stop.reason)}
        </p>
      )}
    </>
  );
}
