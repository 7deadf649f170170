#include "support/game_fixtures.hpp"

#include <string_view>
#include <utility>

#include "support/game_records.hpp"

namespace killdice::testing {
namespace {

/// Parted by empty lines. Each uses only those before it.
constexpr std::string_view kGameFixtures = R"table(WORDS = ["calm", "bold", "shaken", "broken"]

PLACES = ["head", "body", "legs"]

WORTH = {"calm": $9, "bold": 13$9, "shaken": -$9, "broken": 0}

NEXT = dict(zip(WORDS, WORDS[1:] + WORDS[:1]))

TABLE = [0, $3, -$9, 12$9, $9, 3276$9]

WIDE = 1 + $4

HIGH = 1 + $3

MOODS = die({"calm": $4, "bold": 1.5, "shaken": $3, "broken": 1})

BLOWS = die([(2, 0), (1, 1), (0, $3), (0, 1), (-1, 13$9)])

ODD = die([-$3, 0, 1, 1, $9, 1$9])

def throw(g, sides):
    assert sides > 0
    g.luck = (g.luck * 57$9 + 123$9) % 16381
    g.drift = (g.drift * 75 + 74) % 65537
    return (g.luck + g.drift) // 4 % sides + 1

def lucky(g, percent):
    return throw(g, 100) <= percent

def handful(g, count, sides):
    return [throw(g, sides) for n in range(count)]

def note(g, event):
    g.log = (g.log * 31 + event) % 1000003

def fine(number):
    return floor(number % 1000 * 1000003) % 100003

def code(value=None):
    if value is None:
        return -7
    if value is True or value is False:
        return 11 + value
    return WORTH[value] if value in WORDS else fine(value)

def amount(value=0):
    return 0 if value is None or value in WORDS else value % 64

def digest(numbers):
    total = len(numbers)
    for number in numbers:
        total = (total * 37 + number) % 100003
    return total

def roster(units):
    total = 1
    for unit in units:
        total = (total * 41 + unit.tag + unit.hp) % 100003
    return total

def ledger(entries):
    return digest([rank(key) * 5 + value for key, value in entries.items()])

def scaled(number, by=size + 1, plus=0):
    return number * by + plus

def worth(unit):
    return unit.card.cost * (unit.hp % 10)

def apart(a, b):
    return sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2)

def advance(unit, goal, pace=2.5):
    gap = apart(unit, goal)
    if gap <= abs(pace):
        unit.x, unit.y = goal.x, goal.y
    else:
        unit.x += (goal.x - unit.x) * pace / gap
        unit.y += (goal.y - unit.y) * pace / gap

def hurt(g, unit, hits):
    for hit in range(hits):
        if roll(d6) > unit.card.skill:
            unit.hp -= 1
            if unit.hp <= 0:
                return

def chain(unit, links):
    if links == 0 or unit.foe is None:
        return unit.hp
    return chain(unit.foe, links - 1) + unit.tag

def flood(g, y, x, reach):
    if reach < 0 or y >= HIGH or x >= WIDE or g.grid[y][x] % 3 == 2:
        return 0
    g.grid[y][x] += 1
    return 1 + flood(g, y + 1, x, reach - 1) + flood(g, y, x + 1, reach - 1)

def shuffle(g, items):
    for last in range(len(items) - 1, 0, -1):
        other = roll(d(last + 1)) - 1
        items[last], items[other] = items[other], items[last]

def draw(g):
    if not g.deck:
        g.deck, g.discards = g.discards or [1, 2, 3], []
    card = g.deck.pop(roll(d(len(g.deck))) - 1)
    if card % $3 == 0 and len(g.discards) < 12:
        g.discards.append(card)
    return card

)table";

std::string fixtures_used_by(const std::string& rules) {
  std::string used;
  for (std::string_view rest = kGameFixtures; !rest.empty();) {
    const std::size_t gap = rest.rfind("\n\n", rest.size() - 3);
    const std::string_view fixture = rest.substr(gap == rest.npos ? 0 : gap + 2);
    rest.remove_suffix(fixture.size());
    const std::string_view named = fixture.substr(fixture.starts_with("def ") ? 4 : 0);
    const std::string_view name = named.substr(0, named.find_first_of(" ("));
    if (uses_name(rules, name) || uses_name(used, name)) used.insert(0, fixture);
  }
  return used;
}

}  // namespace

std::string game_fixtures(const std::string& rules, GameComposer& composer) {
  const std::string makers = game_records(rules + fixtures_used_by(rules), composer);
  // A scripted game has its dice replaced afterwards, by calls that no rule has yet named.
  const std::string also = uses_name(rules, "seed") ? " throw lucky" : "";
  return composer.expand(fixtures_used_by(rules + makers + also) + makers, 0);
}

std::string with_scripted_dice(std::string text) {
  text = with_each_replaced(std::move(text), "roll(d(", "(throw(g, ");
  text = with_each_replaced(std::move(text), "roll(d", "throw(g, ");
  return with_each_replaced(std::move(text), "chance(", "lucky(g, ");
}

}  // namespace killdice::testing
