// Any chart on the page: its picture, its words, its downloads, and the settings that it leads to.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Chart } from "../engine/document";
import type { Answer } from "../engine/protocol";
import { download, stemOf } from "../files/download";
import { title as gameTitle } from "../state/described";
import { dark } from "../state/media";
import { setValues, standsAt } from "../state/values";
import { own } from "../state/work";
import { Icon } from "../ui/Icon";
import { Tabs } from "../ui/Tabs";
import { Card } from "./Card";
import { DARK, LIGHT } from "./look";
import { pictureOf, pngOf, svgOf } from "./picture";
import { isSetting, type Reading, spotsOf } from "./spots";

/** The answer that a figure belongs to, so that its file can say what was played and counted. */
export const Source = createContext<Partial<Answer>>({});

const READINGS: { id: Reading; label: string }[] = [
  { id: "chances", label: "Exactly" },
  { id: "at_least", label: "At least" },
];
const ARROWS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** A screen reader is told so many of a panel's estimates. The tables have the rest. */
const MOST_TOLD = 200;

function Picture({ chart, reading }: { chart: Chart; reading: Reading }) {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const colours = dark.value ? DARK : LIGHT;
  const panels = useMemo(
    () => chart.panels.map(({ title, drawing }) => ({ title, spots: spotsOf(drawing, reading) })),
    [chart, reading],
  );
  // The arrow keys move within one panel.
  const stops = panels[0]?.spots.filter(({ set, text }) => isSetting(set) && text) ?? [];
  const here = panels
    .flatMap(({ spots }) => spots)
    .find(({ set }) => isSetting(set) && standsAt(set));
  const hereAsText = here && JSON.stringify(here.set);

  useLayoutEffect(() => {
    const measure = () => setWidth(frame.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (frame.current) observer.observe(frame.current);
    measure();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return;
    const drawn = pictureOf(chart, {
      ...colours,
      width,
      reading,
      here: hereAsText,
      pick: setValues,
    });
    drawn.setAttribute("aria-hidden", "true");
    frame.current?.replaceChildren(drawn);
  }, [chart, colours, width, reading, hereAsText]);

  const told = panels
    .flatMap(({ title, spots }) => [title, ...spots.slice(0, MOST_TOLD).map(({ words }) => words)])
    .filter(Boolean)
    .join(". ");
  if (stops.length === 0) {
    return <div ref={frame} class="frame" role="img" aria-label={`${chart.title}. ${told}.`} />;
  }
  const step = (event: KeyboardEvent) => {
    const [across, down] = own(ARROWS, event.key) ?? [];
    if (across === undefined || down === undefined) return;
    event.preventDefault();
    const next = here
      ? stops.find(({ row, column }) => row === here.row + down && column === here.column + across)
      : stops[0];
    if (next) setValues(next.set);
  };
  return (
    <>
      <div
        ref={frame}
        class="frame"
        role="application"
        tabIndex={0}
        aria-label={`${chart.title}. Use the arrow keys to move. ${here?.words ?? told}`}
        onKeyDown={step}
      />
      <p class="hint picking">Pick one, or use the arrow keys, to set the numbers to it.</p>
    </>
  );
}

interface Props {
  chart: Chart;
  /** Whether it is in a fold, which has its title and its border. */
  bare?: boolean;
  /** Controls that go above it. */
  children?: ComponentChildren;
}

export function Figure({ chart, bare = false, children }: Props) {
  const { title, subtitle, caption, panels } = chart;
  const [chosen, choose] = useState<Reading>("chances");
  const { changes = "", remarks = [], odds } = useContext(Source);
  // A card is a table, which is printed and not downloaded.
  const cards = panels.flatMap(({ title, drawing }) =>
    drawing.sort === "card" ? { title, drawing } : [],
  );
  const hasTails = panels.every(
    ({ drawing }) => drawing.sort === "histogram" && drawing.distributions[0]?.at_least.length,
  );
  const reading = hasTails ? chosen : "chances";

  const saver = (type: "png" | "svg") => {
    const svg = () =>
      svgOf(chart, reading, [title, gameTitle.value, changes, subtitle, ...(odds ? remarks : [])]);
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
    <section class={`figure ${bare ? "" : "card"} ${chart.across > 1 ? "wide" : ""}`}>
      <div class="spread">
        {bare ? <span /> : <h2>{title}</h2>}
        {cards.length === 0 && (
          <span class="savers">
            {saver("png")}
            {saver("svg")}
          </span>
        )}
      </div>
      {subtitle && <p class="hint given">{subtitle}</p>}
      {children}
      {hasTails && (
        <Tabs
          label="The chance of"
          style="pills"
          tabs={READINGS}
          chosen={reading}
          onChoose={choose}
        />
      )}
      {cards.map((card, at) => (
        <Card key={at} {...card} />
      ))}
      {cards.length > 0 ? <p>{chart.footnote}</p> : <Picture chart={chart} reading={reading} />}
      {caption && <p class="hint">{caption}</p>}
    </section>
  );
}
