import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answer } from "../engine/protocol";
import { download, stemOf } from "../files/download";
import { title as gameTitle } from "../state/described";
import { dark } from "../state/media";
import { Icon } from "../ui/Icon";
import { DARK, type Drawing, LIGHT } from "./look";
import { pngOf, svgOf } from "./picture";

/** The answer that a figure belongs to, so that it can say what was played and counted. */
export const Source = createContext<Partial<Answer> & { given?: string }>({});

/** Empty if every battle counts. */
export function useGiven(): string {
  const { given } = useContext(Source);
  return given === undefined ? "" : `Only battles where ${given}.`;
}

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
  const given = useGiven();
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
    const counted = `${given} ${source.odds?.given ?? ""}`.trim();
    const svg = () => svgOf(draw, [title, gameTitle.value, source.changes ?? "", counted]);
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
      {given && <p class="hint given">{given}</p>}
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
