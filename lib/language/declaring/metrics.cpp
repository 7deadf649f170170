
#include <algorithm>

#include "language/checks/types.hpp"
#include "language/checks/walks.hpp"
#include "language/declaring/declaring.hpp"
#include "language/errors.hpp"
#include "language/player.hpp"
#include "language/syntax/characters.hpp"
#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

constexpr int kTrialsToLookAt = 200;
constexpr std::int64_t kStepsToLookAt = 200'000;

std::vector<bool> yes_no_by_types(const Program& program) {
  const InferredTypes types(program);
  std::vector<bool> yes_no(program.results.size(), true);
  for_each_expr(program, Reach::in_force, [&](const Expr& expr) {
    const Call* result = as_call(expr, Builtin::result);
    if (result == nullptr) return;
    for (const Argument& argument : result->arguments) {
      if (argument.parameter != kFurther && !types.of(*argument.value).only(TypeSet::flag))
        yes_no[argument.parameter] = false;
    }
  });
  return yes_no;
}

/// "taken by fire" as "taken_by_fire". What a metric's name cannot hold becomes an underscore too.
std::string name_of_ending(std::string_view word) {
  std::string name;
  while (!word.empty()) {
    const Character next = first_character(word);
    name += starts_name(next.code) || is_digit(next.code) ? word.substr(0, next.bytes) : "_";
    word.remove_prefix(next.bytes);
  }
  return name;
}

}  // namespace

std::vector<std::string> read_endings(const Program& program, Value endings) {
  const auto refuse = [&](const std::string& found) {
    throw Mistake(place_of_global(program, program.endings_global),
                  fmt::format("endings is a list of up to {} short words, such as "
                              "[\"won\", \"lost\"], and this {}",
                              kMostResults, found));
  };
  if (!endings.is_sequence() || endings.list().size == 0) refuse("is " + describe(endings));
  if (static_cast<std::size_t>(endings.list().size) > kMostResults) refuse("has more");
  std::vector<std::string> words;
  for (const Value word : endings.list().items()) {
    if (!word.is(Type::word) || word.word().empty() || word.word().size() > kMostNameBytes)
      refuse("has " + describe(word));
    words.push_back(word.word());
  }
  return words;
}

std::vector<bool> find_yes_no(const Program& program, const Setup* defaults) {
  if (defaults == nullptr) return yes_no_by_types(program);
  std::vector<bool> was_flag(program.results.size());
  std::vector<bool> was_larger(program.results.size());
  Player player(*defaults);
  const std::unique_ptr<Thrower> thrower = random_thrower({});
  bool any_ended = false;
  std::int64_t steps = 0;
  for (int trial = 0; trial < kTrialsToLookAt && steps < kStepsToLookAt; ++trial) {
    try {
      const std::span<const Value> results = player.play_for_results(*thrower);
      for (std::size_t i = 0; i < results.size(); ++i) {
        if (results[i].is(Type::flag)) was_flag[i] = true;
        if (!results[i].is_number() || results[i].number() < 0 || results[i].number() > 1)
          was_larger[i] = true;
      }
      any_ended = true;
    } catch (const Fault&) {
      steps += kStepsToLookAt / 4;  // it is for a run to report, if the settings of a run reach it
    }
    steps += player.steps_taken();
  }
  if (!any_ended) return yes_no_by_types(program);
  for (std::size_t i = 0; i < was_flag.size(); ++i) was_flag[i] = was_flag[i] && !was_larger[i];
  return was_flag;
}

void declare_metrics(Rulebook& rulebook, const std::vector<bool>& yes_no,
                     const std::vector<std::string>& endings) {
  const Program& program = rulebook.program;
  const auto add = [&](const std::string& name, model::MetricType type, int result,
                       const std::string& ending) {
    for (const model::Metric& earlier : rulebook.metrics) {
      if (earlier.name != name) continue;
      throw Mistake(
          program.results[result].at,
          fmt::format("two results or endings would both be called '{}'; give one another name",
                      name));
    }
    const model::Bounds bounds = type == model::MetricType::number
                                     ? model::Bounds{-kLargestResult, kLargestResult}
                                     : model::Bounds{};
    rulebook.metrics.push_back({name, type, label_of(name), "", "", bounds});
    rulebook.metric_sources.push_back({result, ending});
    if (rulebook.metrics.back().is_a_draw()) rulebook.draws.push_back(rulebook.metrics.size() - 1);
  };
  for (int result = 0; result < static_cast<int>(program.results.size()); ++result) {
    if (result == program.ending) {
      for (const std::string& word : endings)
        add(name_of_ending(word), model::MetricType::ending, result, word);
    } else {
      add(program.results[result].name,
          yes_no[result] ? model::MetricType::yes_no : model::MetricType::number, result, "");
    }
  }
}

}  // namespace killdice::language
