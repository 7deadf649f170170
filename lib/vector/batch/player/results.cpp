// `result(…)`. It is laid out as a tuple in the order of Program::results.
#include <algorithm>

#include "language/limits.hpp"
#include "vector/batch/library/numbers.hpp"
#include "vector/batch/player/player.hpp"

namespace killdice::vector::batch {

Wide Player::checked_result(int result, const Wide& value) {
  const language::Rulebook& rulebook = *setup_.rulebook;
  const auto& sources = rulebook.metric_sources;
  if (program_.ending == result) {
    const auto is_unknown = [&](const Wide& word) {
      return !word.is(Type::word) ||
             std::none_of(sources.begin(), sources.end(),
                          [&](const language::MetricSource& source) {
                            return source.result == result && source.ending == word.fixed().word();
                          });
    };
    m_.fault_if(tabulate(m_, value, is_unknown), "this ending is not one of `endings`");
    return value;
  }
  const auto source = std::find_if(sources.begin(), sources.end(),
                                   [&](const auto& each) { return each.result == result; });
  const bool is_yes_no = rulebook.metrics[source - sources.begin()].is_yes_no();
  const Column number =
      require(m_, value, kNumbers, "a result is a whole number, or True or False").number();
  const Column allowed = m_.columns.clamp(
      m_.columns.apply(Function::floor, number),
      is_yes_no ? Interval{0, 1} : Interval{-language::kLargestResult, language::kLargestResult});
  m_.fault_if(allowed.is_same_as(number) ? 0 : m_.columns.differ(allowed, number),
              is_yes_no ? "this result is a yes or a no at the default parameters, and here it is "
                          "neither; write int(...) around it to count it"
                        : "a result is a whole number from -1,000,000 to 1,000,000");
  return Wide::whole(m_.columns.as_whole(allowed));
}

Wide Player::make_result(const Call& call) {
  std::vector<Wide> values(program_.results.size());
  for (const language::Argument& argument : call.arguments)
    values[argument.parameter] = evaluate(*argument.value);
  for (const language::Argument& argument : call.arguments) {
    m_.blame(argument.at);
    values[argument.parameter] = checked_result(argument.parameter, values[argument.parameter]);
  }
  return make_dense(m_, Type::result, values, static_cast<double>(values.size()));
}

std::vector<Column> Player::metrics_of(const Wide& returned) {
  const Wide result = require(m_.blame(program_.functions[program_.play].at), returned,
                              Type::result, "play() must end with return result(...)");
  std::vector<Column> metrics;
  for (const language::MetricSource& source : setup_.rulebook->metric_sources) {
    const Wide value = part_of(m_, result, item_cell(source.result));
    const auto is_ending = [&](const Wide& word) {
      return word.is(Type::word) && word.fixed().word() == source.ending;
    };
    metrics.push_back(program_.ending == source.result ? tabulate(m_, value, is_ending)
                                                       : value.number());
  }
  return metrics;
}

}  // namespace killdice::vector::batch
