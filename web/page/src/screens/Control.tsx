// The control of one parameter.
import { useId, useRef } from "preact/hooks";
import type { Parameter } from "../engine/protocol";
import { Menu } from "../forms/Form";
import { Icon } from "../ui/Icon";
import { TextBox } from "../ui/TextBox";

interface Props {
  parameter: Parameter;
  value: string;
  changed: boolean;
  /** Why the value is not allowed. */
  refusal?: string;
  onSet: (value: string) => void;
}

function Slider({ parameter: { heading, slider }, value, onSet }: Props) {
  // A track that has grown to hold a value stays so, or it would shrink under a dragged thumb.
  const widest = useRef({ low: Infinity, high: -Infinity });
  if (!slider) return null;
  const low = Math.max(slider.low, Math.min(widest.current.low, slider.trackLow));
  const high = Math.min(slider.high, Math.max(widest.current.high, slider.trackHigh));
  widest.current = { low, high };
  const number = Number.parseFloat(value);
  const at = Number.isNaN(number) ? high : number;
  return (
    <input
      type="range"
      aria-label={heading}
      aria-valuetext={value}
      min={low}
      max={high}
      step={slider.step}
      value={at}
      style={{ "--filled": `${(100 * (at - low)) / (high - low || 1)}%` }}
      onInput={(event) => onSet(event.currentTarget.value)}
    />
  );
}

function Entry({
  parameter: { control, heading, choices, allowed, initial },
  value,
  refusal,
  onSet,
}: Props) {
  if (control === "switch") {
    return (
      <input
        type="checkbox"
        role="switch"
        aria-label={heading}
        checked={value === "true"}
        onChange={(event) => onSet(String(event.currentTarget.checked))}
      />
    );
  }
  if (control === "menu") {
    const labelled = choices.map((choice) => ({ value: choice, label: choice }));
    return <Menu label={heading} choices={labelled} value={value} onPick={onSet} />;
  }
  return (
    <TextBox
      class={control}
      label={control === "slider" ? `${heading}, typed` : heading}
      title={allowed}
      aria-invalid={refusal !== undefined}
      value={value}
      onEnter={(text) => onSet(text.trim() || initial)}
    />
  );
}

export function Control(props: Props) {
  const { parameter, changed, refusal, onSet } = props;
  const { heading, name, help, assumed, readings, initial, idle } = parameter;
  const id = useId();
  return (
    <div class={changed ? "control changed" : "control"} role="group" aria-labelledby={id}>
      <div class="row">
        <details>
          <summary>
            <span id={id}>{heading}</span> {assumed && <span class="badge">assumed</span>}
          </summary>
          <p class="hint">
            {help} {assumed && "This is a guess at a gap in the rules."}{" "}
            {readings.length > 0 && `Plausible: ${readings.join("; ")}. `}
            Allowed: {parameter.allowed}. In files it is <code>{name}</code>.
          </p>
        </details>
        {changed && (
          <button
            class="icon"
            aria-label={`Reset ${heading} to ${initial}`}
            title={`Changed. Reset to ${initial}`}
            onClick={() => onSet(initial)}
          >
            <Icon name="reset" />
          </button>
        )}
        <Entry {...props} />
      </div>
      <Slider {...props} />
      {refusal ? (
        <p class="hint refusal">{refusal}</p>
      ) : (
        changed && idle && <p class="hint">{idle}</p>
      )}
    </div>
  );
}
