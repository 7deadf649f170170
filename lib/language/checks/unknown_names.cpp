
#include <fmt/core.h>

#include <span>

#include "language/checks/spelling.hpp"
#include "language/syntax/builtins.hpp"
#include "language/syntax/characters.hpp"
#include "language/syntax/notations.hpp"
#include "language/syntax/token.hpp"

namespace killdice::language {
namespace {

/// A name from a spreadsheet, from Python or from plain English, and how it is said here.
struct Translation {
  std::string_view name;
  const char* advice;
};

constexpr const char* kUseDice = "throw dice with roll(d6), pool(5, d6) or chance(25)";
constexpr const char* kUseText =
    "words cannot be built; to show a number, write print(f\"{men} left\")";

constexpr Translation kVariables[] = {
    {"true", "write True"},
    {"yes", "write True"},
    {"false", "write False"},
    {"no", "write False"},
    {"none", "write None"},
    {"null", "write None"},
    {"random", kUseDice},
    {"math", "write floor, ceil and sqrt with nothing in front"},
    {"end", "a block ends where its indentation does, so take this out"},
    {"endif", "a block ends where its indentation does, so take this out"},
};

constexpr Translation kFunctions[] = {
    {"rand", kUseDice},
    {"random", kUseDice},
    {"randint", kUseDice},
    {"randbetween", kUseDice},
    {"throw", kUseDice},
    {"dice", kUseDice},
    {"str", kUseText},
    {"format", kUseText},
    {"if", "write 'a if test else b'"},
    {"and", "write 'a and b'"},
    {"or", "write 'a or b'"},
    {"average", "write sum(items) / len(items)"},
    {"mean", "write sum(items) / len(items)"},
    {"countif", "write pool(5, d6).at_least(4), or sum(x > 3 for x in items)"},
    {"roundup", "write ceil"},
    {"ceiling", "write ceil"},
    {"rounddown", "write floor"},
    {"mod", "write a % b for a remainder"},
    {"pow", "write a ** b for a power"},
    {"power", "write a ** b for a power"},
    {"length", "write len"},
    {"float", "dividing with / gives a decimal already"},
    {"tuple", "write list"},
    {"set", "sets are not part of the language, so use a list"},
    {"map", "write [f(x) for x in items]"},
    {"filter", "write [x for x in items if test]"},
    {"input", "let the user set a number with men = param(8, 1, 30)"},
    {"parameter", "write param"},
    {"open", "a rules file reads only a spreadsheet, as in UNITS = sheet(\"army.csv\")"},
    {"choice", "write pick(items)"},
    {"shuffle", "write cards = shuffled(cards)"},
};

constexpr const char* kUseBoth =
    "for 1 to 3 write dice.at_most(3), and for 2 to 4 write dice.at_least(2) - dice.at_least(5)";
constexpr const char* kUseAtLeast = "for more than 4, write dice.at_least(5)";
constexpr const char* kUseAtMost = "for less than 4, write dice.at_most(3)";
constexpr const char* kUseHighest =
    "a pool has its highest dice first, so write max(dice), or dice[:2] for the best two";
constexpr const char* kUseLowest =
    "a pool has its lowest dice last, so write min(dice), or dice[-2:] for the worst two";

constexpr Translation kMethods[] = {
    {"between", kUseBoth},
    {"in_range", kUseBoth},
    {"within", kUseBoth},
    {"above", kUseAtLeast},
    {"over", kUseAtLeast},
    {"more_than", kUseAtLeast},
    {"greater_than", kUseAtLeast},
    {"below", kUseAtMost},
    {"under", kUseAtMost},
    {"less_than", kUseAtMost},
    {"exactly", "write dice.count(6)"},
    {"equals", "write dice.count(6)"},
    {"total", "write sum(dice)"},
    {"best", kUseHighest},
    {"highest", kUseHighest},
    {"keep", kUseHighest},
    {"keep_highest", kUseHighest},
    {"drop_lowest", "a pool has its lowest die last, so write dice[:-1]"},
    {"worst", kUseLowest},
    {"lowest", kUseLowest},
    {"keep_lowest", kUseLowest},
    {"drop_highest", "a pool has its highest die first, so write dice[1:]"},
    {"reroll", "put it on the die, as in pool(5, reroll(d6, [1]))"},
    {"explode", "put it on the die, as in roll(explode(d6))"},
    {"shuffle", "write cards = shuffled(cards)"},
};

const char* translate(const std::string& name, std::span<const Translation> translations) {
  const std::string lower = lower_case(name);
  for (const Translation& translation : translations) {
    if (translation.name == lower) return translation.advice;
  }
  return nullptr;
}

std::vector<std::string> builtin_names(bool methods) {
  std::vector<std::string> names;
  for (const Signature& signature : all_signatures()) {
    if (signature.is_method() == methods) names.emplace_back(signature.name);
  }
  return names;
}

}  // namespace

std::string unknown_variable(const std::string& name, const std::vector<std::string>& known) {
  if (std::optional<std::string> dice = foreign_dice(name, known)) return std::move(*dice);
  std::string advice = nearest_or(name, known,
                                  fmt::format("give it a value first, or if it is a word "
                                              "write \"{}\" in quotes",
                                              name));
  if (is_keyword(lower_case(name))) advice = "write " + lower_case(name) + " in small letters";
  if (const char* translated = translate(name, kVariables)) advice = translated;
  return fmt::format("nothing is called '{}'; {}", name, advice);
}

std::string unknown_function(const std::string& name, std::vector<std::string> own) {
  for (std::string& builtin : builtin_names(false)) own.push_back(std::move(builtin));
  std::string advice =
      nearest_or(name, own, fmt::format("write it yourself with 'def {}(...):'", name));
  if (const Signature* method = find_method(name)) {
    advice = fmt::format("it goes after a dot, as in {}", method->example);
  }
  if (const char* translated = translate(name, kFunctions)) advice = translated;
  return fmt::format("there is no function '{}'; {}", name, advice);
}

std::string unknown_method(const std::string& name) {
  std::string advice = nearest_or(name, builtin_names(true),
                                  fmt::format("for a function of your own, write {}(unit)", name));
  if (const Signature* function = find_function(name)) {
    advice = fmt::format("write it with no dot, as in {}", function->example);
  }
  if (const char* translated = translate(name, kMethods)) advice = translated;
  return fmt::format("nothing has a '.{}()'; {}", name, advice);
}

}  // namespace killdice::language
