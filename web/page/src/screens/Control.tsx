// The control of one parameter.
import { useId } from "preact/hooks";
import type { Parameter } from "../engine/protocol";
import { Menu } from "../forms/Form";
import type { Run } from "../state/current";
import { withLabels } from "../state/labels";
import { Icon } from "../ui/Icon";
import { TextBox } from "../ui/TextBox";
import { Slider } from "./Slider";

interface Props {
  parameter: Parameter;
  value: string;
  changed: boolean;
  /** Why the value is not allowed. */
  refusal?: string;
  onSet: (value: string, run?: Run) => void;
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
        <p class="hint refusal">{withLabels(refusal)}</p>
      ) : (
        changed && idle && <p class="hint">{withLabels(idle)}</p>
      )}
    </div>
  );
}
