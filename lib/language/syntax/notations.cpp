#include "language/syntax/notations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "language/limits.hpp"
#include "language/syntax/characters.hpp"

namespace killdice::language {
namespace {

constexpr std::string_view kDigits = "0123456789";

/// `2d20kl1` is the count "2", the sides "20", the rule "kl" and the number "1".
struct Notation {
  std::string count;
  std::string sides;
  std::string rule{};
  std::string number{};
};

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kDigits) == std::string_view::npos;
}

bool is_zero(std::string_view text) {
  return text.find_first_not_of('0') == std::string_view::npos;
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> texts) {
  return std::find(texts.begin(), texts.end(), text) != texts.end();
}

std::string_view take_up_to(std::string_view& text, std::size_t end) {
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(taken.size());
  return taken;
}

/// Of the text before and after a `d`.
std::optional<Notation> notation_of(std::string_view count, std::string_view rest,
                                    std::span<const std::string> names) {
  const auto is_known = [&](std::string_view text) {
    return std::find(names.begin(), names.end(), text) != names.end();
  };
  const bool is_counted = is_number(count);
  const bool is_named = is_known(count) || is_one_of(count, {"n", "N", "x", "X"});
  if (!count.empty() && !is_counted && !is_named) return std::nullopt;
  Notation notation{count.empty() ? "1" : std::string(count), std::string(rest)};
  if (is_one_of(rest, {"F", "f", "%"})) return notation;
  if (is_known(rest) && !is_one_of(rest, {"x", "y"})) return notation;  // `dx` is a distance
  notation.sides = take_up_to(rest, rest.find_first_not_of(kDigits));
  if (notation.sides.empty()) {
    if (!is_counted || rest.size() > 1 || !starts_name(first_character(rest).code))
      return std::nullopt;
    return Notation{notation.count, std::string(rest)};
  }
  notation.rule = lower_case(take_up_to(rest, rest.find_first_of(kDigits)));
  notation.number = rest;
  return rest.empty() || is_number(rest) ? std::optional(notation) : std::nullopt;
}

std::string die_of(const Notation& dice) {
  if (dice.sides == "F" || dice.sides == "f") return "die([-1, 0, 1])";
  if (dice.sides == "%" || dice.sides == "00") return "d100";
  return is_number(dice.sides) ? "d" + dice.sides : fmt::format("d({})", dice.sides);
}

std::string pool_of(const Notation& dice) {
  return fmt::format("pool({}, {})", dice.count, die_of(dice));
}

std::string total_of(const Notation& dice) {
  return dice.count == "1" ? fmt::format("roll({})", die_of(dice))
                           : fmt::format("sum({})", pool_of(dice));
}

std::optional<std::string> keeping(const Notation& dice) {
  const std::string some = dice.number.empty() ? "1" : dice.number;
  const std::string pool = pool_of(dice);
  if (is_zero(some)) return std::nullopt;
  if (is_one_of(dice.rule, {"k", "kh", "h", "b"})) {
    return some == "1" ? fmt::format("for the highest die write max({})", pool)
                       : fmt::format("for the highest {0} write sum({1}[:{0}])", some, pool);
  }
  if (is_one_of(dice.rule, {"kl", "l", "w"})) {
    return some == "1" ? fmt::format("for the lowest die write min({})", pool)
                       : fmt::format("for the lowest {0} write sum({1}[-{0}:])", some, pool);
  }
  if (is_one_of(dice.rule, {"d", "dl"}))
    return fmt::format("to drop the lowest {0} write sum({1}[:-{0}])", some, pool);
  if (dice.rule == "dh")
    return fmt::format("to drop the highest {0} write sum({1}[{0}:])", some, pool);
  return std::nullopt;
}

std::string rerolling(const Notation& dice) {
  const std::string face = dice.number.empty() ? "1" : dice.number;
  return fmt::format(
      "to throw each {0} again once write sum(roll({1}) if x == {0} else x for x in rolls({2}, "
      "{1})), or until it is gone sum(pool({2}, die([x for x in range(1, {3} + 1) if x != {0}])))",
      face, die_of(dice), dice.count, dice.sides);
}

std::string exploding(const Notation& dice) {
  return fmt::format(
      "to add another die for each {0}, write the line 'total, left = 0, {1}' and under it "
      "'while left > 0: thrown = pool(left, {2}); total += sum(thrown); left = thrown.count({0})'",
      dice.number.empty() ? dice.sides : dice.number, dice.count, die_of(dice));
}

/// What to write in place of the dice and of the `roll(…)` around them.
std::optional<std::string> fix_for(const Notation& dice) {
  if (is_zero(dice.count)) {
    return fmt::format("for no dice write 0, or where their number may be 0 sum(pool(n, {}))",
                       die_of(dice));
  }
  if (dice.sides == "0") return "for a die that is marked from 0 to 9 write roll(die(range(10)))";
  if (dice.rule.empty()) {
    if (dice.count == "1") return "write " + total_of(dice);
    return fmt::format("for the total write {}, or to count the dice {}.at_least(1)",
                       total_of(dice), pool_of(dice));
  }
  if (dice.rule == "x" && !dice.number.empty())
    return fmt::format("to multiply write {} * {}", total_of(dice), dice.number);
  if (is_one_of(dice.rule, {"!", "e", "x"})) return exploding(dice);
  if (is_one_of(dice.rule, {"r", "ro", "rr"})) return rerolling(dice);
  if (is_one_of(dice.rule, {"cs", "s", "t"})) {
    return fmt::format("to count the successes write {}.at_least({})", pool_of(dice),
                       dice.number.empty() ? dice.sides : dice.number);
  }
  return keeping(dice);
}

}  // namespace

std::optional<std::string> foreign_dice(std::string_view spelt,
                                        std::span<const std::string> names) {
  if (spelt.size() > kMostNameBytes) return std::nullopt;
  for (std::size_t d = spelt.find_first_of("dD"); d != std::string_view::npos;
       d = spelt.find_first_of("dD", d + 1)) {
    const std::optional<Notation> dice =
        notation_of(spelt.substr(0, d), spelt.substr(d + 1), names);
    if (const std::optional<std::string> fix = dice ? fix_for(*dice) : std::nullopt)
      return fmt::format("'{0}' is not a die here; in place of roll({0}), {1}", spelt, *fix);
  }
  return std::nullopt;
}

std::optional<std::string> comparison_in_roll(const Expr& argument) {
  const auto* compare = argument.as<Compare>();
  if (compare == nullptr || compare->ops[0] > CompareOp::at_least) return std::nullopt;
  const auto* dice = compare->operands[0]->as<DiceLiteral>();
  if (dice == nullptr) return std::nullopt;

  std::string need = "need";
  if (const auto* name = compare->operands[1]->as<Name>()) need = name->text;
  if (const auto* literal = compare->operands[1]->as<Literal>()) {
    if (const int* number = std::get_if<int>(&literal->value)) need = std::to_string(*number);
  }
  const CompareOp op = compare->ops[0];
  const std::string start = "a die is compared after it is thrown; ";
  if (dice->count == 1)
    return start + fmt::format("write roll(d{}) {} {}", dice->sides, symbol_of(op), need);
  const std::string pool = fmt::format("pool({}, d{})", dice->count, dice->sides);
  const char* method = op == CompareOp::at_least  ? "at_least"
                       : op == CompareOp::at_most ? "at_most"
                       : op == CompareOp::equal   ? "count"
                                                  : nullptr;
  return start + fmt::format(
                     "to count the dice that succeed write {}, or to test their total "
                     "roll({}d{}) {} {}",
                     method != nullptr
                         ? fmt::format("{}.{}({})", pool, method, need)
                         : fmt::format("sum(x {} {} for x in {})", symbol_of(op), need, pool),
                     dice->count, dice->sides, symbol_of(op), need);
}

}  // namespace killdice::language
