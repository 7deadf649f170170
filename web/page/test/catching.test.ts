// The engine's exceptions reach their handlers; web/engine/port/pad_calls.sh says why they might not.
import { figureOf, sampleWith } from "./figures";
import { fileIn, type Test } from "./suite";

// The compiler cannot see that `max` always has dice here, so it throws and catches at this first
// branch. That is too soon for a browser to have stopped interpreting the code that catches.
const RULES = `def play():
    good = [face for face in [roll(d6), roll(d6)] if face > 2]
    best = max(good) if len(good) * len(good) != 0 else 0
    return result(win=best >= 5)
`;

export const catchingTests: Test[] = [
  {
    name: "gives the program's counts for rules with a fault that no trial comes to",
    main: true,
    async run(visitor) {
      await visitor.click("Open", "New game");
      await visitor.write(RULES);
      await visitor.click("Odds");
      await sampleWith(visitor, "20k");
      fileIn(visitor, "best.kd", RULES);
      await visitor.answered(figureOf(visitor, "best.kd --trials 20k"));
    },
  },
];
