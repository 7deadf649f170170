// Players who choose.
import { agreesWithProgram, sampleWith } from "./figures";
import type { Test } from "./suite";

export const choiceTests: Test[] = [
  {
    name: "learns the program's strategy, and says how the players chose",
    async run(visitor) {
      await visitor.openGame("grenades");
      await visitor.answered(/7[67]\.\d+%/);
      await sampleWith(visitor, "20k");
      await visitor.sees(/the best found in .* of practice.*a fresh reply gained/s);
      await agreesWithProgram(visitor, "summary.csv");
    },
  },
];
