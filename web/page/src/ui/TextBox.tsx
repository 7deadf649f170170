import { useSignal } from "@preact/signals";
import type { InputHTMLAttributes } from "preact";

interface Props extends Omit<InputHTMLAttributes, "value" | "type" | "role"> {
  label: string;
  value: string;
  onEnter: (text: string) => void;
  /** Called when it is entered, left or given up, whether or not it has changed. */
  onDone?: () => void;
}

/** A box whose text counts once it is entered or left, and not while it is half typed. */
export function TextBox({ label, value, onEnter, onDone, ...rest }: Props) {
  const draft = useSignal<string | null>(null);
  const finish = (keep: boolean) => {
    if (keep && draft.value !== null && draft.value !== value) onEnter(draft.value);
    draft.value = null;
    onDone?.();
  };
  return (
    <input
      type="text"
      aria-label={label}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      value={draft.value ?? value}
      onInput={(event) => (draft.value = event.currentTarget.value)}
      onBlur={() => finish(true)}
      onKeyDown={({ key }) => {
        if (key === "Enter" || key === "Escape") finish(key === "Enter");
      }}
      {...rest}
    />
  );
}
