const PATHS = {
  add: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  reset: "M4 5v5h5M4.5 10a8 8 0 1 1 .5 5.5",
  open: "M3 19V5h6l2 3h10v11z",
  share: "M12 15V3M7 8l5-5 5 5M5 13v7h14v-7",
  download: "M12 3v12M7 10l5 5 5-5M5 20h14",
  rename: "M4 20l1-5L16 4l4 4L9 19z",
  tick: "M5 13l4 4L19 7",
};

/** A picture beside a word, or in a button that has a label. */
export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="picture" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
