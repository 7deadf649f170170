import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answer } from "../engine/protocol";
import { download, stemOf } from "../files/download";

import { dark } from "../state/media";
import { Icon } from "../ui/Icon";
import { DARK, type Drawing, LIGHT } from "./look";
import { pngOf, svgOf } from "./picture";

/** The answer that a figure belongs to, so that a downloaded one can say what was played. */
export const Source = createContext<Partial<Answer>>({});

interface Props {
  title: string;
  draw: Drawing;
  /** What it shows, for those who cannot see it. */
  inWords: string;
  note?: string;
  /** Controls that go above it. */
  children?: ComponentChildren;
  /** Makes it a thing that the keyboard can go to. */
  onKeyDown?: (event: KeyboardEvent) => void;
}

export function Figure({ title, draw, inWords, note, children, onKeyDown }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const source = useContext(Source);
  const colours = dark.value ? DARK : LIGHT;

  useLayoutEffect(() => {
    const measure = () => setWidth(frame.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (frame.current) observer.observe(frame.current);
    measure();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return;
    const drawn = draw({ ...colours, width });
    drawn.setAttribute("aria-hidden", "true");
    frame.current?.replaceChildren(drawn);
  }, [draw, colours, width]);

  const saver = (type: "png" | "svg") => {
    const headings = [title, source.title, source.changes, source.odds?.given && source.sentence];
    const svg = () =>
      svgOf(
        draw,
        headings.flatMap((heading) => heading || []),
      );
    return (
      <button
        class="link"
        aria-label={`Download “${title}” as ${type.toUpperCase()}`}
        onClick={() =>
          download(`${stemOf(title)}.${type}`, type === "svg" ? svg : () => pngOf(svg()))
        }
      >
        {type === "png" && <Icon name="download" />} {type.toUpperCase()}
      </button>
    );
  };

  return (
    <section class="card figure">
      <div class="spread">
        <h2>{title}</h2>
        <span class="savers">
          {saver("png")}
          {saver("svg")}
        </span>
      </div>
      {children}
      <div
        ref={frame}
        class="frame"
        role={onKeyDown ? "application" : "img"}
        tabIndex={onKeyDown && 0}
        aria-label={`${title}. ${inWords}`}
        onKeyDown={onKeyDown}
      />
      {note && <p class="hint">{note}</p>}
    </section>
  );
}
