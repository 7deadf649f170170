import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { changeGame } from "../state/current";
import { title } from "../state/described";
import { Icon } from "../ui/Icon";
import { TextBox } from "../ui/TextBox";
import { OpenDialog } from "./OpenDialog";
import { ShareDialog } from "./ShareDialog";
import { UndoButtons } from "./UndoButtons";

function Title() {
  const [renaming, setRenaming] = useState(false);
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.querySelector("input")?.select(), [renaming]);
  return (
    <div class="title" ref={holder}>
      {renaming ? (
        <TextBox
          label="Title"
          value={title.value}
          onEnter={(text) => changeGame({ title: text.trim() || undefined })}
          onDone={() => setRenaming(false)}
        />
      ) : (
        <h1>{title.value}</h1>
      )}
      <button class="icon" aria-label="Rename" title="Rename" onClick={() => setRenaming(true)}>
        <Icon name="rename" />
      </button>
    </div>
  );
}

export function Header() {
  const [dialog, setDialog] = useState<"open" | "share" | null>(null);
  const onClose = () => setDialog(null);
  return (
    <header>
      <span class="brand">
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <rect width="24" height="24" rx="5" />
          <path d="M7 7h0M12 12h0M17 17h0M17 7h0M7 17h0" />
        </svg>
        killdice
      </span>
      <Title />
      <span class="buttons">
        <UndoButtons />
        <button onClick={() => setDialog("open")}>
          <Icon name="open" /> Open
        </button>
        <button class="primary" onClick={() => setDialog("share")}>
          <Icon name="share" /> Save and share
        </button>
      </span>
      {dialog === "open" && <OpenDialog onClose={onClose} />}
      {dialog === "share" && <ShareDialog onClose={onClose} />}
    </header>
  );
}
