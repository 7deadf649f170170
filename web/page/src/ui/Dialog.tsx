import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  title: string;
  onClose: () => void;
  /** Gets the way to close it, which also puts the focus back where it was. */
  children: (close: () => void) => ComponentChildren;
}

export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // The element's own event comes a frame late, by when another dialog may have been opened.
  const close = () => {
    if (!dialog.current) return;
    dialog.current.close();
    onClose();
  };
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onCancel={close}
      onClose={close}
      onMouseDown={({ target }) => {
        if (target === dialog.current) close();
      }}
    >
      <div class="sheet">
        <div class="spread">
          <h2>{title}</h2>
          <button class="icon" aria-label="Close" onClick={close}>
            <Icon name="close" />
          </button>
        </div>
        {children(close)}
      </div>
    </dialog>
  );
}
