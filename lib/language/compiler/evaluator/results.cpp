#include <fmt/core.h>

#include <algorithm>

#include "language/advice.hpp"
#include "language/compiler/evaluator/evaluator.hpp"
#include "language/compiler/evaluator/numbers.hpp"

namespace killdice::language::compiler {

Id Evaluator::checked_result(int result, AbstractValue value) {
  const Rulebook& rulebook = *setup_.rulebook;
  const auto source = std::find_if(rulebook.metric_sources.begin(), rulebook.metric_sources.end(),
                                   [&](const MetricSource& each) { return each.result == result; });
  const bool yes_no = rulebook.metrics[source - rulebook.metric_sources.begin()].is_yes_no();
  if (value.atom == kFlag) return value.number;

  const std::string& name = program_.results[result].name;
  const std::string not_whole =
      fmt::format("the result '{}' must be a whole number; round it", name);
  m_.refuse(value, kSequences, advice::kListAsResult);
  m_.refuse(value, Kind::word, advice::kWordAsResult);
  const Id number = number_of(
      m_, value, fmt::format("the result '{}' must be a whole number, or True or False", name));
  const Id whole = as_whole(graph_, number);
  const Id least = m_.constant(yes_no ? 0 : -kLargestResult);
  const Id most = m_.constant(yes_no ? 1 : kLargestResult);
  m_.fault_if(graph_.either(graph_.less(number, least), graph_.less(most, number)),
              yes_no
                  ? fmt::format("the result '{}' is a yes or a no at the default parameters, and "
                                "here it is neither; write int(...) around it to count it",
                                name)
                  : fmt::format("the result '{}' must be from -1,000,000 to 1,000,000", name));
  m_.fault_if(graph_.negate(graph_.equal(whole, number)), not_whole);
  return graph_.clamp(whole, least, most);
}

/// The object has a cell for each of Program::results, as one of the top level would.
AbstractValue Evaluator::make_result(const Arguments& arguments) {
  std::vector<AbstractValue> values(program_.results.size());
  for (const Argument& argument : arguments.call.arguments) {
    const AbstractValue value = arguments.at(argument.parameter);
    m_.at = argument.at;
    if (program_.ending != argument.parameter) {
      values[argument.parameter] = AbstractValue::whole(checked_result(argument.parameter, value));
      continue;
    }
    const auto& sources = setup_.rulebook->metric_sources;
    const auto is_unknown = [&](Atom atom) {
      return heap_.kind(atom) != Kind::word ||
             std::none_of(sources.begin(), sources.end(), [&](const MetricSource& source) {
               return source.result == argument.parameter && source.ending == heap_.text(atom);
             });
    };
    m_.fault_if(heap_.test(value, is_unknown), "this ending is not one of `endings`");
    values[argument.parameter] = value;
  }
  return make_object(m_, Kind::result, kNoId, values);
}

std::vector<Id> Evaluator::play() {
  const auto& sources = setup_.rulebook->metric_sources;
  std::vector<Id> metrics;
  try {
    const Position at = m_.at = program_.functions[program_.play].at;
    const AbstractValue returned = call_function(program_.play, {});
    m_.at = at;
    const AbstractValue result =
        m_.require(returned, Kind::result, "play() must end with return result(...)");
    for (const MetricSource& source : sources) {
      const auto metric = [&](Atom atom) {
        const AbstractValue value = heap_.read(atom, source.result);
        if (program_.ending != source.result)
          return AbstractValue::whole(as_whole(graph_, value.number));
        return AbstractValue::whole(heap_.is(value, heap_.word(source.ending)));
      };
      metrics.push_back(heap_.pick(result, metric).number);
    }
  } catch (const PathEnds&) {
    // Every trial ends in a fault.
    metrics.assign(sources.size(), Graph::kFalse);
  }
  return metrics;
}

}  // namespace killdice::language::compiler
