#include "language/declaring/sides.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "language/checks/spelling.hpp"
#include "language/checks/walks.hpp"
#include "language/limits.hpp"
#include "language/syntax/characters.hpp"
#include "language/syntax/mistake.hpp"
#include "language/values/showing.hpp"
#include "model/display.hpp"

namespace killdice::language {
namespace {

std::vector<std::string> endings_of(const Rulebook& rulebook) {
  std::vector<std::string> endings;
  for (const MetricSource& source : rulebook.metric_sources) {
    if (!source.ending.empty()) endings.push_back(source.ending);
  }
  return endings;
}

model::Aim aim_at_metric(const Rulebook& rulebook, std::size_t metric) {
  return {{{metric, 1}}, rulebook.metrics[metric].name};
}

/// A result is one metric. Of two endings, the first tells all.
model::Aim aim_at_result(const Rulebook& rulebook, int result, Position at) {
  const std::vector<std::string> endings = endings_of(rulebook);
  if (rulebook.program.ending == result && endings.size() > 2) {
    throw Mistake(at, fmt::format("with {} endings, the sides must be told what each is worth; at "
                                  "the top write aim = {{\"{}\": 1, \"{}\": 0.5, ...}}, with a "
                                  "score for each",
                                  endings.size(), endings[0], endings[1]));
  }
  std::size_t metric = 0;
  while (rulebook.metric_sources[metric].result != result) ++metric;
  return aim_at_metric(rulebook, metric);
}

model::Aim aim_at_name(const Rulebook& rulebook, const std::string& name, Position at) {
  std::vector<std::string> names;
  for (std::size_t metric = 0; metric < rulebook.metrics.size(); ++metric) {
    names.push_back(rulebook.metrics[metric].name);
    if (name == names.back() || name == rulebook.metric_sources[metric].ending)
      return aim_at_metric(rulebook, metric);
  }
  if (rulebook.program.ending && name == "ending")
    return aim_at_result(rulebook, *rulebook.program.ending, at);
  throw Mistake(
      at, fmt::format("aim names no result: there is no '{}'; {}", printable(name, kMostNameBytes),
                      nearest_or(name, names, "give " + quoted_list(names, "or"))));
}

model::Aim aim_at_scores(const Rulebook& rulebook, const Dict& scores, Position at) {
  const std::vector<std::string> endings = endings_of(rulebook);
  if (endings.empty()) {
    throw Mistake(at,
                  "aim has a score for each ending, and this file has none; give a result's name, "
                  "as in aim = \"win\", or list the endings and return result(ending=...)");
  }
  std::map<std::string, double> given;
  for (int place = 0; place < scores.keys.size; ++place) {
    const Value ending = scores.keys.data[place];
    const Value score = scores.values.data[place];
    if (!ending.is(Type::word) || std::count(endings.begin(), endings.end(), ending.word()) == 0) {
      throw Mistake(at, fmt::format("aim has a score for {}, which is not one of the endings; {}",
                                    brief(ending),
                                    nearest_or(plain_text(ending), endings,
                                               "they are " + quoted_list(endings, "and"))));
    }
    if (!score.is_number() || std::abs(score.number()) > kLargestResult) {
      throw Mistake(at, fmt::format("the score for {} is {}; give a number from -1,000,000 to "
                                    "1,000,000",
                                    brief(ending), describe(score)));
    }
    given[ending.word()] = score.number();
  }
  model::Aim aim;
  std::vector<std::string> told;
  for (std::size_t metric = 0; metric < rulebook.metrics.size(); ++metric) {
    const std::string& ending = rulebook.metric_sources[metric].ending;
    if (ending.empty()) continue;
    if (!given.contains(ending))
      throw Mistake(at, fmt::format("aim has no score for '{}'; every ending needs one", ending));
    aim.scores.emplace_back(metric, given[ending]);
    told.push_back(fmt::format("{} {:g}", ending, given[ending]));
  }
  aim.name = fmt::format("the score ({})", fmt::join(told, ", "));
  return aim;
}

}  // namespace

std::array<Value, model::kSides> read_sides(const Program& program,
                                            std::span<const Value> globals) {
  std::array<Value, model::kSides> sides = {Value::unset(), Value::unset()};
  Position at;
  for (int side = 0; side < model::kSides; ++side) {
    const std::optional<int> global = program.side_globals[side];
    if (!global || globals[*global].is(Type::none)) continue;
    const Value word = sides[side] = globals[*global];
    at = place_of_global(program, *global);
    if (!word.is(Type::word) || word.word().empty() ||
        printable(word.word(), kMostNameBytes) != word.word()) {
      throw Mistake(at, fmt::format("{} is the name of one side, as a word in quotes such as "
                                    "\"attacker\"",
                                    program.globals[*global]));
    }
  }
  if (sides[0].is(Type::word) && sides[1].is(Type::word) &&
      model::case_folded(sides[0].word()) == model::case_folded(sides[1].word()))
    throw Mistake(at, "wants_high and wants_low are the same side; give each its own name");
  return sides;
}

model::Choices declare_choices(const Program& program, std::span<const Value> globals) {
  model::Choices choices;
  const std::array<Value, model::kSides> sides = read_sides(program, globals);
  std::vector<std::string> names;
  for (int side = 0; side < model::kSides; ++side) {
    if (!sides[side].is_unset()) names.push_back(choices.sides[side] = sides[side].word());
  }
  for (const ChoiceInRules& choice : program.choices) {
    const Expr& asked = *choice.call->as<Call>()->argument(of_choose::side);
    const std::string* word = word_of(asked);
    model::ChoiceSite& site = choices.sites.emplace_back(choice.site);
    for (int side = 0; side < model::kSides; ++side) {
      const auto* name = asked.as<Name>();
      const bool names_the_other = name != nullptr && name->scope == Scope::global &&
                                   name->slot == program.side_globals[1 - side];
      site.asks[side] = !sides[side].is_unset() && !names_the_other &&
                        (word == nullptr || *word == choices.sides[side]);
    }
    if (site.asks[0] || site.asks[1]) continue;
    throw Mistake(asked.at,
                  fmt::format("this is neither wants_high nor wants_low; {}",
                              nearest_or(word != nullptr ? *word : "", names,
                                         "name the side in one of those, at the top of the file")));
  }
  return choices;
}

model::Aim read_aim(const Rulebook& rulebook, std::span<const Value> globals) {
  const Program& program = rulebook.program;
  if (!program.aim_global) return aim_at_result(rulebook, 0, program.results[0].at);
  const Value aim = globals[*program.aim_global];
  const Position at = place_of_global(program, *program.aim_global);
  if (aim.is(Type::word)) return aim_at_name(rulebook, aim.word(), at);
  if (aim.is(Type::dict)) return aim_at_scores(rulebook, aim.dict(), at);
  throw Mistake(at, fmt::format("in a file with choose, aim is what the sides play for: a result's "
                                "name in quotes, or a score for each ending; this is {}. If it is "
                                "a rule of the game, give it another name",
                                aim.is_unset() ? "never set" : describe(aim)));
}

}  // namespace killdice::language
