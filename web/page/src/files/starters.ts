// The rules files that a designer starts from.
import type { Game } from "../engine/protocol";
import { own } from "../state/work";

export const NEW_GAME: Game = {
  scenario: "my-game.kd",
  files: {
    "my-game.kd": `"""My game"""

# Each param line makes a slider: its usual value, then its lowest and highest.
shots = param(6, 1, 20, help="A die for each")
hit_on = param(4, 2, 6)


# play() is one whole battle. What it puts in result(...) is counted.
def play():
    hits = pool(shots, d6).at_least(hit_on)
    return result(broken=hits >= 4, hits=hits)
`,
  },
};

/** A file that includes a rules file, and so plays the same until something is added to it. */
export function houseRuleOver(game: Game): Game {
  let name = "house-rule.kd";
  for (let n = 2; own(game.files, name) !== undefined; n++) name = `house-rule-${n}.kd`;
  const text = `"""My house rule"""

include(${JSON.stringify(game.scenario)})

# Choose from "Change a rule" above. It is copied here, and your version is played in its place.
# For a slider of your own, write a line like this one, without its #:
# bonus = param(10, 0, 100)
`;
  return { ...game, title: undefined, scenario: name, files: { ...game.files, [name]: text } };
}
