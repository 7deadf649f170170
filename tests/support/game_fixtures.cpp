#include "support/game_fixtures.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace killdice::testing {
namespace {

struct GameField {
  std::string_view name;
  /// As in game_grammar.hpp, or ' ' if `whole` says how it goes into a checksum.
  char sort;
  std::vector<std::string_view> first_values;
  std::string_view whole{};
};

const std::vector<GameField>& unit_fields() {
  static const std::vector<GameField> fields = {
      {"card", 'c', {"card"}},
      {"hp", 'i', {"card.hp", "card.hp + roll(d3)"}},
      {"ammo", 'i', {"$9", "120 + g.made", "32760", "-126"}},
      {"x", 'f', {"g.made * 1.5 % 40", "g.made % 9", "roll(d20) / 2"}},
      {"y", 'f', {"0", "card.speed", "g.made % 4 * 2.25"}},
      {"mood", 'w', {"\"calm\"", "WORDS[g.made % 4]"}},
      {"pinned", 'b', {"False", "g.made % 3 == 0"}},
      {"extra", 'v', {"None", "0", "card.speed"}},
      {"spot", 't', {"(0, 0)", "divmod(g.made, 3)"}},
      {"foe", 'o', {"None"}},
      {"wounds", 'l', {"card.track.copy()", "[$3] * card.skill", "[2] * roll(d3)"}},
      {"armour", 'm', {"card.plates.copy()", "{place: card.skill for place in PLACES}"}},
      {"grudges", 'h', {"{}"}},
      {"escort", 's', {"[]"}}};
  return fields;
}

const std::vector<GameField>& state_fields() {
  static const std::vector<GameField> fields = {
      {"made", 'i', {"0", "0", "120"}},
      {"turn", 'i', {"0"}},
      {"omen", 'i', {"0"}},
      {"score", 'i', {"0", "120", "-32760"}},
      {"wind", 'f', {"0", "1.25"}},
      {"alarm", 'b', {"False", "True"}},
      {"weather", 'w', {"\"calm\""}},
      {"memo", 'v', {"None", "1"}},
      {"goal", 't', {"($4, $4)"}},
      {"hero", 'u', {"None"}},
      {"focus", 'o', {"None"}},
      {"red", 's', {"[]"}},
      {"blue", 's', {"[]"}},
      {"green", 's', {"[]"}},
      {"reserve", 's', {"[]"}},
      {"marks", 'l', {"[]", "[$9, $9, $9]"}},
      {"events", 'l', {"[]"}},
      {"deck", 'l', {"list(range($9 + 2))", "[1, 1, 2, 3, 200] * $3"}},
      {"discards", 'l', {"[]"}},
      {"stores", 'm', {"{place: $9 for place in PLACES}"}},
      {"tally", 'h', {"{}"}},
      {"grid",
       ' ',
       {"[[0] * WIDE for y in range(HIGH)]",
        "[[x * y % 3 for x in range(WIDE)] for y in range(HIGH)]"},
       "digest([digest(row) for row in g.grid])"},
      {"squads", ' ', {"{}"}, "digest([WORTH[w] + roster(s) for w, s in g.squads.items()])"},
      {"rivals", ' ', {"{}"}, "digest([a.tag * 9 + b.hp for a, b in g.rivals.items()])"}};
  return fields;
}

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

def amount(value):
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

/// Whether the text has this name whole, and not as the start or the end of another.
bool uses_name(std::string_view text, std::string_view name) {
  const auto is_in_name = [&](std::size_t at) {
    return at < text.size() && (text[at] == '_' || (text[at] >= 'a' && text[at] <= 'z'));
  };
  for (std::size_t at = text.find(name); at != text.npos; at = text.find(name, at + 1)) {
    if (!is_in_name(at + name.size()) && (name[0] == '.' || !is_in_name(at - 1))) return true;
  }
  return false;
}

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

/// The keywords that make a record, and the lines that add it to a checksum.
struct RecordText {
  std::string keywords;
  std::string sums;
};

RecordText record_text(std::span<const GameField> fields, const std::string& owner,
                       const std::string& rules, GameComposer& composer) {
  RecordText text;
  for (const GameField& field : fields) {
    const std::string name(field.name);
    if (!uses_name(rules, "." + name)) continue;
    text.keywords += ", " + name + "=" + composer.one_of(field.first_values);
    const std::string whole =
        field.sort == ' ' ? std::string(field.whole) : as_whole(field.sort, owner + "." + name);
    text.sums += "    total = (total * 43 + " + whole + ") % 1000003\n";
  }
  return text;
}

}  // namespace

std::string game_fixtures(const std::string& rules, GameComposer& composer) {
  const std::string all = rules + fixtures_used_by(rules) + " g.made unit.hp unit.card";
  const RecordText unit = record_text(unit_fields(), "unit", all, composer);
  const RecordText state = record_text(state_fields(), "g", all, composer);
  std::string units = "g.red + g.blue";
  if (uses_name(all, ".green")) units += " + g.green";
  if (uses_name(all, ".reserve")) units += " + g.reserve";
  if (uses_name(all, ".hero")) units += " + [g.hero]";
  const std::string makers =
      "def recruit(g, card):\n    g.made += 1\n    return record(tag=g.made" + unit.keywords +
      ")\n\ndef new_game(luck):\n    return record(luck=luck * 79, drift=luck * 311, log=0" +
      state.keywords + ")\n\ndef armies(g):\n    total = 0\n    for unit in " + units + ":\n" +
      indented_lines(unit.sums) + "    return total\n\ndef board(g):\n    total = 0\n" +
      state.sums + "    return total\n\n";
  // A scripted game has its dice replaced afterwards, by calls that no rule has yet named.
  const std::string also = uses_name(rules, "seed") ? " throw lucky" : "";
  return composer.expand(fixtures_used_by(rules + makers + also) + makers, 0);
}

}  // namespace killdice::testing
