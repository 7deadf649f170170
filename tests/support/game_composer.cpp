#include "support/game_composer.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace killdice::testing {
namespace {

constexpr int kDeepestGameBlock = 3;
/// How often a loop is taken to go round, unless it walks units.
constexpr int kUsualRounds = 3;
/// The phrases that one round of a loop needs to be of any interest.
constexpr int kLeastInRound = 3;

/// The tags that pass from a statement to a call of the function that it is in.
constexpr std::string_view kEffectTags = "slhn";

bool mentions_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](std::string_view part) { return text.find(part) != text.npos; });
}

bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_numeral(char c) { return c >= '0' && c <= '9'; }

/// Whether one of these marks is at this place, with a sort after it.
bool is_marked(std::string_view text, std::size_t at, std::string_view marks) {
  return marks.find(text[at]) != marks.npos && at + 1 < text.size() &&
         (is_small_letter(text[at + 1]) || is_capital(text[at + 1]));
}

/// Whether one of the lines plainly sets this variable.
bool assigns_to(const std::string& lines, const std::string& name) {
  constexpr std::array kSigns = {" = ", " += ", " -= ", " *= ", " /= ", " //= ", " %= "};
  return std::any_of(kSigns.begin(), kSigns.end(),
                     [&](const char* sign) { return lines.find(name + sign) != lines.npos; });
}

/// The new line and the margin that continue the last line of a text.
std::string next_line_of(const std::string& text) {
  const std::size_t start = text.rfind('\n') + 1;
  return "\n" + std::string(std::min(text.find_first_not_of(' ', start), text.size()) - start, ' ');
}

}  // namespace

std::string indented_lines(const std::string& lines) {
  std::string text = "    " + with_each_replaced(lines, "\n", "\n    ");
  text.resize(text.size() - 4);
  return text;
}

void GameComposer::offer(Phrase phrase, int weight) {
  bool has_parts = false;
  for (std::size_t at = 0; at < phrase.text.size(); ++at) {
    has_parts = has_parts || is_marked(phrase.text, at, "$&");
  }
  const bool has_blocks = mentions_any(phrase.text, {"$B", "$L"});
  std::vector<Offer>& offers = offers_[phrase.sort];
  offers.push_back({std::move(phrase), weight, has_parts, has_blocks});
}

int GameComposer::rounds_of(std::string_view text) const {
  if (!mentions_any(text, {"for ", "while ", "key=", "roster(", "shuffle("})) return 1;
  return mentions_any(text, {"$s", "@s", "$Z"}) ? units_ : kUsualRounds;
}

int GameComposer::cost_of(const Offer& offer) const {
  const int rounds = rounds_of(offer.phrase.text);
  return here.times * (offer.phrase.cost + (rounds > 1 ? rounds * kLeastInRound : 1));
}

bool GameComposer::fits(const Offer& offer, Use use, int depth) const {
  const Phrase& phrase = offer.phrase;
  if (use == Use::place) return phrase.has('@');
  if (phrase.has('x') != (use == Use::risk)) return false;
  if (phrase.tags.find_first_of(here.barred) != std::string::npos) return false;
  if (phrase.has('b') && !here.in_loop) return false;
  if (offer.has_blocks && (here.depth >= kDeepestGameBlock || here.budget <= 0)) return false;
  if (offer.has_parts && depth <= 0 && is_small_letter(phrase.sort)) return false;
  return use == Use::risk || cost_of(offer) <= std::max(here.times, here.budget);
}

const Phrase& GameComposer::choose(char sort, Use use, int depth) {
  const std::vector<Offer>& offers = offers_.at(sort);
  const Offer* chosen = &offers.front();
  if (use == Use::place) {
    chosen = &*std::find_if(offers.begin(), offers.end(),
                            [](const Offer& o) { return o.phrase.has('@'); });
  }
  int total = 0;
  for (const Offer& offer : offers) {
    if (offer.weight == 0 || !fits(offer, use, depth)) continue;
    total += offer.weight;
    if (below(total) < offer.weight) chosen = &offer;
  }
  here.budget -= cost_of(*chosen);
  return chosen->phrase;
}

/// The newest is the likeliest, so that a loop's block is mostly about the loop's variable.
const GameComposer::Variable* GameComposer::variable(char sort) {
  const Variable* found = nullptr;
  for (const Variable& known : here.scope) {
    if (known.sort == sort && (found == nullptr || !one_in(3))) found = &known;
  }
  return found;
}

std::string GameComposer::place(char sort) {
  const Variable* known = variable(sort);
  if (known != nullptr && !one_in(sort == 'u' ? 12 : 2)) return known->name;
  return expand(choose(sort, Use::place, 0).text, 0);
}

std::string GameComposer::expression(char sort, int depth) {
  const Variable* known = variable(sort);
  if (known != nullptr && one_in(depth > 0 ? 5 : 2)) return known->name;
  if (here.budget <= 0) depth = 0;
  const Phrase& phrase = choose(sort, Use::plain, depth);
  if (is_small_letter(sort)) return expand(phrase.text, depth - 1 - below(2));
  const std::string text = expand(phrase.text, depth);
  return sort != 'Z' && text.find(' ') != text.npos ? "(" + text + ")" : text;
}

std::string GameComposer::statements(int count) {
  std::string lines;
  for (; count > 0; --count) {
    const bool is_risk = std::erase(risks_, written_++) > 0;
    const Phrase& phrase = choose(';', is_risk ? Use::risk : Use::plain, 1);
    const std::string barred = here.barred;
    for (const char tag : phrase.tags) {
      if (is_capital(tag)) here.barred += static_cast<char>(tag - 'A' + 'a');
      if (kEffectTags.find(tag) != kEffectTags.npos) here.effects += tag;
    }
    lines += expand(phrase.text, between(1, 3)) + "\n";
    here.barred = barred;
  }
  return lines;
}

std::string GameComposer::notes(std::size_t first) {
  std::string lines;
  for (std::size_t i = first; i < here.scope.size(); ++i) {
    const Variable& known = here.scope[i];
    if (one_in(4)) continue;
    lines += "note(g, " + as_whole(known.sort, known.name) + ")\n";
    here.budget -= here.times * (known.sort == 's' ? units_ : 2);
  }
  return lines;
}

std::string GameComposer::block(bool is_loop) {
  const std::size_t outer = here.scope.size();
  const bool was_in_loop = std::exchange(here.in_loop, here.in_loop || is_loop);
  ++here.depth;
  std::string lines = statements(here.budget > 0 ? between(1, 3) : 1);
  for (std::size_t i = 0; is_loop && i < outer; ++i) {
    const Variable& known = here.scope[i];
    if (assigns_to(lines, known.name))
      lines += "note(g, " + as_whole(known.sort, known.name) + ")\n";
  }
  lines += notes(outer);
  --here.depth;
  here.in_loop = was_in_loop;
  here.scope.resize(outer);
  lines.pop_back();
  return lines;
}

std::string GameComposer::part(char sort, int depth) {
  if (sort == 'B' || sort == 'L') return block(sort == 'L');
  return sort == 'R' ? expand(here.returned, 1) : expression(sort, depth);
}

std::string GameComposer::expand(std::string_view text, int depth) {
  std::map<std::string_view, std::string> names;
  std::vector<Variable> own;
  std::vector<Variable> lasting;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_marked(text, at, "!?#") || names.contains(text.substr(at, 3))) continue;
    const Variable made{text[at + 1], new_name(text[at + 1])};
    names[text.substr(at, 3)] = made.name;
    if (text[at] != '#') own.push_back(made);
    if (text[at] == '!') lasting.push_back(made);
  }
  std::string written;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char mark = text[at];
    if (mark == '$' && is_numeral(text[at + 1])) {
      written += std::to_string(between(1, text[++at] - '0'));
    } else if (!is_marked(text, at, "$&@!?#")) {
      written += mark;
    } else if (mark == '$' || mark == '&') {
      const char sort = text[++at];
      const std::size_t outer = here.scope.size();
      const int times = here.times;
      if (mark == '&' || sort == 'B' || sort == 'L') {
        here.scope.insert(here.scope.end(), own.begin(), own.end());
        here.times *= rounds_of(text);
      }
      const std::string next_line = next_line_of(written);
      written += with_each_replaced(part(sort, depth), "\n", next_line);
      here.times = times;
      here.scope.resize(outer);
    } else if (at + 2 < text.size() && is_numeral(text[at + 2])) {
      std::string& name = names[text.substr(at, 3)];
      if (name.empty()) name = place(text[at + 1]);
      written += name;
      at += 2;
    } else {
      written += place(text[++at]);
    }
  }
  here.scope.insert(here.scope.end(), lasting.begin(), lasting.end());
  return written;
}

}  // namespace killdice::testing
