const TOPICS: Record<string, [code: string, meaning: string][]> = {
  "A game": [
    ["men = param(8, 1, 30)", "A slider: usually 8, from 1 to 30"],

    ['gun = param("a", choices=["a", "b"])', "A menu; param(True) is a switch"],
    ["def play():", "One whole battle, indented below"],
    ["return result(win=a > b, lost=hits)", "What to count: yes or no, or a number"],
  ],
  Dice: [
    ["roll(d6)  roll(2d6)", "One throw; the total of two"],
    ["pool(men, d6).at_least(5)", "A die a man: how many show 5 or 6"],
    ["dice.at_most(2)  dice.count(6)", "Of a pool: the 1s and 2s; the 6s"],
    ["for damage in rolls(hits, d3):", "As thrown; a pool is highest first"],
    ["sum(pool(4, d6)[:3])", "The best three of four"],
    ["chance(30)", "True 30 times in 100"],
    ["die([0, 0, 1, 1, 2])", "A die with your own faces"],
  ],
  Steps: [
    ["if hits >= 2 and not cover:", "Then indent; also elif and else"],
    ["for turn in range(6):", "Six times; break leaves early"],
    ["while men > 0:", "For as long as it holds"],
    ["unit = record(men=8)", "Later, unit.men -= hits"],
    ['print(f"{hits} hit")', "A line of the story, in Watch"],
  ],
  "House rules": [
    ['include("wall.kd")', "Start from all of that file"],
    ["def sees_the_attack():", "The same name replaces its rule"],
  ],
};

/** The rules language on one screen. */
export function Guide() {
  return (
    <aside class="guide" tabIndex={0} aria-label="Guide to the language">
      {Object.entries(TOPICS).map(([topic, entries]) => (
        <section key={topic}>
          <h3>{topic}</h3>
          <dl>
            {entries.map(([code, meaning]) => (
              <div key={code}>
                <dt>
                  <code>{code}</code>
                </dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </aside>
  );
}
