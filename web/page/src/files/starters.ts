// The rules files that a designer starts from.
import type { Game } from "../engine/protocol";
import { desk, notices, open, work } from "../state/current";
import { engine } from "../state/described";
import { remarkOn } from "../state/job";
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

const HOUSE_RULE = "house-rule.kd";

/** The game under a file that includes its rules, and so plays the same until it is added to. */
function houseRuleOver({ scenario, files, ...rest }: Game, rules: string): Game {
  const text = `"""My house rule"""

include(${JSON.stringify(rules)})

# Press "Change a rule" to copy a rule here and make it your own.
# For a slider of your own, write a line like this, without its #:
# bonus = param(10, 0, 100)
`;
  const all: Record<string, string> = { ...files, [HOUSE_RULE]: text };
  if (scenario === rules) return { ...rest, scenario: HOUSE_RULE, files: all };
  const renamed = all[scenario]?.replace(`rules = "${rules}"`, `rules = "${HOUSE_RULE}"`) ?? "";
  return { ...rest, scenario, files: { ...all, [scenario]: renamed } };
}

/**
 * Turns the game, which is of a built-in kind, into rules files. All else in the work comes along,
 * and the shelf keeps the game as it was.
 */
export async function writeOutRules(builtIn: Game, { houseRule }: { houseRule: boolean }) {
  const before = work.value;
  try {
    const { title, scenario, files, metrics } = before.game;
    const converted = await (await engine()).asRules({ ...builtIn, title });
    const { rules = "", renamed, notes } = converted;
    if (work.value.game !== before.game) return;
    let { game } = converted;
    if (houseRule) {
      const titleIsHers = title !== undefined || own(files, scenario) !== undefined;
      game = houseRuleOver({ ...game, title: titleIsHers ? game.title : undefined }, rules);
    }
    game = { ...game, metrics: [...new Set([...(game.metrics ?? []), ...metrics])] };
    // A formula finds `defender.hmg` under its new name, but a menu must be given that.
    const forms = Object.entries(work.value.forms).map(
      ([id, rows]) =>
        [id, rows.map((row) => row.map((text) => own(renamed, text) ?? text))] as const,
    );
    open(
      { ...work.value, game: newWork(game).game, forms: Object.fromEntries(forms), written: {} },
      { family: desk.value.family, keep: true },
    );
    notices.value = notes.map(({ message }) => message);
  } catch (error) {
    notices.value = [`Nothing was changed. ${remarkOn(error).message}`];
  }
}
