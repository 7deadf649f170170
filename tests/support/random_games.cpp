// The plan of a game: its cards and armies, its functions, its turns and its results.
#include "support/random_games.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "support/game_composer.hpp"
#include "support/game_fixtures.hpp"
#include "support/game_records.hpp"

namespace killdice::testing {
namespace {

constexpr std::string_view kGameOpening = R"("""A random game."""
size = param($3, 0, 4)
rate = param(0.$95, 0, 2)
)";

/// A game leaves out the phrases that mention some of these, so that it is busier with the rest,
/// and so that what an engine cannot play is not in every game.
constexpr std::array<std::string_view, 20> kGameTopics = {
    ".foe",    ".wounds", ".armour", ".escort", ".grudges", ".extra",  ".spot",
    ".grid",   ".squads", ".rivals", ".events", ".reserve", ".copy()", "recruit(",
    "record(", "draw(",   "$v",      "$h",      "$m",       "while "};

struct KeyStyle {
  std::string_view phrase;
  char sort;
};

constexpr std::array<KeyStyle, 6> kKeyStyles = {{{"$w", 'w'},
                                                 {"$e", 'i'},
                                                 {"$i % 7 * 50 - 100", 'i'},
                                                 {"$e % 3, $i % 2", 't'},
                                                 {"$u", 'u'},
                                                 {"[None, 2, 0.5, \"bold\", 2.0][$i % 5]", 'v'}}};

class GameWriter {
 public:
  GameWriter(std::uint64_t seed, const GameOptions& options) : pen_(seed), options_(options) {}

  std::string write() {
    choose_sides();
    std::string rules = choose_keys();
    choose_phrases();
    if (options_.risky) {
      for (int risks = pen_.between(1, 2); risks > 0; --risks) pen_.take_risk_within(100);
    }
    for (int n = pen_.between(1, 2); n > 0; --n) rules += function(true);
    for (int n = pen_.between(2, 3); n > 0; --n) rules += function(false);
    rules += play();
    std::string text = pen_.expand(kGameOpening, 0);
    text += fmt::format("MOST = {}\n", largest_ + pen_.between(1, 4));
    text += game_cards(!options_.scripted, pen_);
    text += game_fixtures(rules, pen_) + rules;
    if (!options_.scripted) return text;
    // The one real throw goes in last, or it would be replaced with the rest.
    return with_each_replaced(with_scripted_dice(text), "seed = ?", "seed = roll(d(200)) - 1");
  }

 private:
  void choose_sides() {
    const int luck = pen_.below(100);
    sides_.resize(pen_.one_in(4) ? 3 : 2);
    const int most = pen_.between(3, 12);
    for (int& units : sides_) units = pen_.between(pen_.one_in(4) ? 1 : 3, most);
    const int horde = pen_.below(2);
    if (luck < 12) sides_[horde] = luck < 3 ? 140 : pen_.between(20, 40);
    largest_ = *std::max_element(sides_.begin(), sides_.end());
    turns_ = pen_.between(2, largest_ > 12 ? 3 : 5);
    pen_.expect_units(std::max(2, (sides_[0] + sides_[1]) / 2));
  }

  /// Gives the function that turns a key of this game's dicts into a whole.
  std::string choose_keys() {
    const KeyStyle& style = kKeyStyles[pen_.below(kKeyStyles.size())];
    pen_.offer({'K', "", std::string(style.phrase), 0}, 1);
    return "def rank(key):\n    return " + as_whole(style.sort, "key") + "\n\n";
  }

  void choose_phrases() {
    std::vector<std::string_view> left_out;
    for (const std::string_view topic : kGameTopics) {
      if (pen_.one_in(2)) left_out.push_back(topic);
    }
    if (sides_.size() < 3) left_out.emplace_back(".green");
    for (const Phrase& phrase : game_phrases()) {
      if (phrase.has(options_.scripted ? 'r' : 'f')) continue;
      const bool is_left_out = std::any_of(
          left_out.begin(), left_out.end(),
          [&](std::string_view topic) { return phrase.text.find(topic) != std::string::npos; });
      const int weight = phrase.has('+') ? pen_.between(2, 6) : pen_.below(4);
      pen_.offer(phrase, is_left_out ? 0 : weight);
    }
  }

  /// A question is called from within expressions, so it changes the length of nothing.
  std::string function(bool is_question) {
    const std::string_view answers = is_question ? "IIbbFuosvlt" : "   Ibus";
    const char answer = answers[pen_.below(answers.size())];
    const int budget = is_question ? pen_.between(15, 50) : pen_.between(70, 200) + largest_ * 5;
    pen_.here = {};
    pen_.here.budget = budget;
    pen_.here.returned = answer == ' ' ? "None" : std::string{'$', answer};
    pen_.here.barred = is_question ? "slhn" : "";

    const std::string name = (is_question ? "ask_" : "act_") + pen_.new_name('r').substr(1);
    std::string heading = name + "(g";
    std::string call = heading;
    std::string sorts = is_question ? "u" : "us";
    if (pen_.one_in(2)) sorts += pen_.one_of({"u", "s", "l", "o", "F", "v", "h", "w"});
    for (const char sort : sorts) {
      heading += ", " + declare(sort);
      call += std::string(", $") + sort;
    }
    const bool recurs = pen_.one_in(6);
    if (recurs) heading += ", deep=1";
    const std::string optional = declare('I');
    heading += pen_.expand(", " + optional + "=$9)", 0);

    std::string body = pen_.statements(is_question ? pen_.between(1, 2) : pen_.between(4, 8));
    if (recurs) {
      const std::string again = call + ", deep - 1)";
      body += pen_.expand("if deep > 0 and $b:\n    " + again + "\n", 1);
    }
    body += pen_.notes(pen_.one_in(2) ? sorts.size() : sorts.size() + 1);
    body += pen_.expand("return $R\n", 1);

    const int cost = std::max(2, (budget - pen_.here.budget) / 2) * (recurs ? 2 : 1);
    if (recurs && pen_.one_in(2)) call += ", $e % 3";
    for (const std::string& ending : {std::string(")"), ", " + optional + "=$I)"}) {
      if (is_question) {
        pen_.offer({plain_sort(answer), "", call + ending, cost}, 12);
        continue;
      }
      const std::string kept = answer == ' ' ? "" : fmt::format("!{}1 = ", plain_sort(answer));
      pen_.offer({';', pen_.here.effects, fmt::format("{}{}{}", kept, call, ending), cost}, 8);
    }
    if (is_question) {
      calls_.push_back({';', "", fmt::format("!{}1 = {})", plain_sort(answer), call), cost});
    } else {
      calls_.push_back({';', pen_.here.effects, call + ")", cost});
    }
    return "def " + heading + ":\n" + indented_lines(body) + "\n";
  }

  static char plain_sort(char sort) { return sort == 'I' ? 'i' : sort == 'F' ? 'f' : sort; }

  std::string declare(char sort) {
    pen_.here.scope.push_back({plain_sort(sort), pen_.new_name(plain_sort(sort))});
    return pen_.here.scope.back().name;
  }

  std::string deployment() {
    std::string lines = options_.scripted ? "seed = ?\ng = new_game(seed)\n" : "g = new_game(0)\n";
    if (options_.risky) lines += "g.omen = roll(d8)\n";
    for (std::size_t side = 0; side < sides_.size(); ++side) {
      const int units = sides_[side];
      const std::string card = pen_.one_of(
          {"CARDS[n % len(CARDS)]", "CARDS[n * $3 // 2 % 2]", "CARDS[roll(d(len(CARDS))) - 1]"});
      const bool varies = units > 2 && pen_.one_in(4);
      const std::string count = std::to_string(units) + (varies ? " + 1 - roll(d3)" : "");
      const char* form = pen_.one_in(3)
                             ? "for n in range({2}):\n    g.{0}.append(recruit(g, {1}))\n"
                             : "g.{0} = [recruit(g, {1}) for n in range({2})]\n";
      lines +=
          fmt::format(fmt::runtime(form), std::array{"red", "blue", "green"}[side], card, count);
    }
    return pen_.expand(lines + "g.hero = g.blue[-1]\n!u1 = g.red[0]\n", 0);
  }

  /// A call of a function in every turn, and for every unit of a side if that is cheap enough.
  std::string activation(const Phrase& call) {
    constexpr int kMostWork = 2000;
    const std::size_t outer = pen_.here.scope.size();
    const bool is_for_each = call.cost * turns_ * largest_ < kMostWork;
    const std::string unit = is_for_each ? declare('u') : "";
    const std::size_t inner = pen_.here.scope.size();
    std::string text = call.text + "\n";
    if (is_for_each) text.replace(text.find("$u"), 2, unit);
    if (text.find("$s") != text.npos && !pen_.one_in(3)) {
      const std::string enemies = pen_.one_of({"g.red", "g.blue", "(g.red if $b else g.blue)"});
      text.replace(text.find("$s"), 2, enemies);
    }
    std::string lines = pen_.expand(text, 1);
    lines += pen_.notes(inner);
    pen_.here.scope.resize(outer);
    if (!is_for_each) return lines;
    const std::string side = pen_.one_of({"g.red", "g.blue", "[g.red, g.blue][roll(d2) - 1]"});
    return fmt::format("for {} in {}{}:\n{}", unit, side, call.has('s') ? "[:]" : "",
                       indented_lines(lines));
  }

  std::string results() {
    if (options_.scripted) {
      return "result(log=seed * 5000 + g.log % 5000, units=seed * 5000 + armies(g) % 5000, "
             "state=seed * 5000 + board(g) % 5000, dice=seed * 5000 + g.drift % 5000)";
    }
    std::string text =
        "result(log=g.log % 7, state=(armies(g) + board(g)) % 5, "
        "standing=min(sum(unit.hp > 0 for unit in g.red), 15), "
        "health=sum(max(0, min(unit.hp, 3)) for unit in g.blue[:6])";
    if (pen_.one_in(2)) text += ", ahead=len(g.red) > len(g.blue)";
    has_endings_ = pen_.one_in(3);
    return text + (has_endings_ ? ", ending=endings[(g.hero.hp + g.turn) % 2])" : ")");
  }

  std::string play() {
    pen_.here = {};
    pen_.here.returned = results();
    pen_.here.barred = pen_.one_in(4) ? "" : "t";
    pen_.here.budget = 100 + largest_ * 10;
    std::string body = deployment();
    body += pen_.statements(pen_.between(1, 4));

    const std::size_t outer = pen_.here.scope.size();
    pen_.here.times = turns_;
    std::string turn = "g.turn += 1\n";
    for (const Phrase& call : calls_) {
      pen_.here.budget = (30 + largest_ * 4) * turns_;
      turn += activation(call);
      pen_.here.in_loop = pen_.one_in(3);  // most turns are played to their end
      turn += pen_.statements(pen_.below(2));
    }
    turn += pen_.notes(outer);
    pen_.here.scope.resize(outer);
    const std::string loop = pen_.one_of({"for turn in range(_):\n", "while g.turn < _:\n",
                                          "for turn in range(_ - 1 + roll(d2)):\n",
                                          "while g.turn < _ and (g.red or g.blue):\n"});
    body += with_each_replaced(loop, "_", std::to_string(turns_)) + indented_lines(turn);
    pen_.here.times = 1;
    pen_.here.in_loop = false;
    body += pen_.statements(pen_.below(3));
    body += pen_.notes(0);
    body += "return " + pen_.here.returned + "\n";
    const std::string endings = has_endings_ ? "endings = [\"won\", \"held off\"]\n\n" : "";
    return endings + "def play():\n" + indented_lines(body);
  }

  GameComposer pen_;
  GameOptions options_;
  /// The number of units in each.
  std::vector<int> sides_;
  int largest_ = 0;
  int turns_ = 0;
  bool has_endings_ = false;
  /// A statement that calls each function.
  std::vector<Phrase> calls_;
};

}  // namespace

std::string random_game(std::uint64_t seed, const GameOptions& options) {
  return GameWriter(seed, options).write();
}

}  // namespace killdice::testing
