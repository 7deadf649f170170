import { useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  text: string;
  button: string;
  primary?: boolean;
}

/** Text with a button that copies it. Where the browser forbids that, the text is left selected. */
export function Copyable({ label, text, button, primary }: Props) {
  const box = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState({ text: "", words: "" });
  const copy = async () => {
    box.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, words: "Copied." });
    } catch {
      setOutcome({ text, words: "It is selected: press Ctrl+C, or ⌘C, to copy it." });
    }
  };
  return (
    <>
      <div class="row">
        <input ref={box} type="text" class="code" readOnly aria-label={label} value={text} />
        <button class={primary ? "primary" : ""} disabled={text === ""} onClick={() => void copy()}>
          {button}
        </button>
      </div>
      <p class="hint" role="status">
        {outcome.text === text && outcome.words}
      </p>
    </>
  );
}
