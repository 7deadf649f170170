interface Props<T extends string> {
  label: string;
  style: "screens" | "pills";
  tabs: { id: T; label: string }[];
  chosen: T;
  onChoose: (id: T) => void;
}

/** A row of buttons of which one is chosen. */
export function Tabs<T extends string>({ label, style, tabs, chosen, onChoose }: Props<T>) {
  return (
    <nav class={style} aria-label={label}>
      {tabs.map(({ id, label }) => (
        <button key={id} type="button" aria-current={id === chosen} onClick={() => onChoose(id)}>
          {label}
        </button>
      ))}
    </nav>
  );
}
