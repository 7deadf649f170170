#include "support/game_records.hpp"

#include <fmt/core.h>

#include <array>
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
    const std::string whole = field.sort == ' '
                                  ? std::string(field.whole)
                                  : as_whole(field.sort, fmt::format("{}.{}", owner, name));
    text.sums += "    total = (total * 43 + " + whole + ") % 1000003\n";
  }
  return text;
}

}  // namespace

std::string game_cards(bool with_dice, GameComposer& composer) {
  std::string text = "CARDS = [\n";
  const int cards = composer.between(2, 4);
  for (int card = 0; card < cards; ++card) {
    text += fmt::format("    record(name=\"{}\", ",
                        std::array{"foot", "horse", "guns", "scouts"}[card]);
    text += "hp=" + composer.one_of({"$4", "$9", "$9", "1$9", "12$9"});
    text += ", speed=" + composer.one_of({"$6", "$4.5"});
    text += ", track=" + composer.one_of({"[$3]", "[$3, $3]", "[$4, $4, 1, 1]", "[]"});
    if (with_dice) text += ", die=" + composer.one_of({"d6", "d8", "2d4", "die([0, 1, $9])"});
    text += ", skill=$5, cost=$9$9, plates={\"head\": $3, \"body\": $9, \"legs\": $5}),\n";
  }
  return composer.expand(text, 0) + "]\n\n";
}

std::string game_records(const std::string& rules, GameComposer& composer) {
  const std::string all = rules + " g.made unit.hp unit.card";
  const RecordText unit = record_text(unit_fields(), "unit", all, composer);
  const RecordText state = record_text(state_fields(), "g", all, composer);
  std::string units = "g.red + g.blue";
  if (uses_name(all, ".green")) units += " + g.green";
  if (uses_name(all, ".reserve")) units += " + g.reserve";
  if (uses_name(all, ".hero")) units += " + [g.hero]";
  return "def recruit(g, card):\n    g.made += 1\n    return record(tag=g.made" + unit.keywords +
         ")\n\ndef new_game(luck):\n    return record(luck=luck * 79, drift=luck * 311, log=0" +
         state.keywords + ")\n\ndef armies(g):\n    total = 0\n    for unit in " + units + ":\n" +
         indented_lines(unit.sums) + "    return total\n\ndef board(g):\n    total = 0\n" +
         state.sums + "    return total\n\n";
}

}  // namespace killdice::testing
