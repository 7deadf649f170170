// What the page has to say of the work that was opened, and of its keeping.
import type { ComponentChildren } from "preact";
import { oddsHaveChanged, takeAsRead } from "../state/arrival";
import { notices, offered } from "../state/current";
import { unstored } from "../state/shelf";
import { reopen } from "../state/tab";
import { Icon } from "../ui/Icon";

function Notice({ dismiss, children }: { dismiss: () => void; children: ComponentChildren }) {
  return (
    <div class="notice spread">
      <div>{children}</div>
      <button class="icon" aria-label="Dismiss" onClick={dismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}

export function Notices() {
  const changed = offered.value;
  return (
    <div role="status">
      {unstored.value.size > 0 && (
        <p class="notice">
          This browser's storage is full or forbidden, so your work will be lost when this page is
          closed. Keep it with “Save and share”, or make room under “Open”.
        </p>
      )}
      {changed && (
        <Notice dismiss={() => (offered.value = null)}>
          This is the game as it was saved. You have changed it since, in this browser.{" "}
          <button class="link" onClick={() => reopen(changed)}>
            Go to your latest version
          </button>
        </Notice>
      )}
      {oddsHaveChanged.value && (
        <Notice dismiss={takeAsRead}>
          This game's odds have changed since it was made: <code>d66</code> is now read as tens and
          units, 11 to 66, and <code>d666</code> likewise. For a die with 66 faces, write{" "}
          <code>d(66)</code>.
        </Notice>
      )}
      {notices.value.length > 0 && (
        <Notice dismiss={() => (notices.value = [])}>
          {notices.value.map((text, at) => (
            <p key={at}>{text}</p>
          ))}
        </Notice>
      )}
    </div>
  );
}
