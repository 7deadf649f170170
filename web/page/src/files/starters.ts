// The rules files that a designer starts from.
import type { Game } from "../engine/protocol";
import { open } from "../state/current";
import { newWork, own } from "../state/work";

const NEW_GAME: Game = {
  scenario: "my-game.kd",
  files: {
    "my-game.kd": `"""My game"""

# A param line makes a slider: usual value, lowest, highest.
shots = param(6, 1, 20, help="A die for each")
hit_on = param(4, 2, 6)


# play() is one whole battle. Its result(...) is counted.
def play():
    hits = pool(shots, d6).at_least(hit_on)
    return result(broken=hits >= 4, hits=hits)
`,
  },
};

export const openNewGame = () => open({ ...newWork(NEW_GAME), screen: "rules" }, { keep: false });

/** A file that includes a rules file, and so plays the same until something is added to it. */
export function houseRuleOver(game: Game): Game {
  let name = "house-rule.kd";
  for (let n = 2; own(game.files, name) !== undefined; n++) name = `house-rule-${n}.kd`;
  const text = `"""My house rule"""

include(${JSON.stringify(game.scenario)})

# Press "Change a rule" to copy a rule here and make it your own.
# For a slider of your own, write a line like this, without its #:
# bonus = param(10, 0, 100)
`;
  return { ...game, title: undefined, scenario: name, files: { ...game.files, [name]: text } };
}
