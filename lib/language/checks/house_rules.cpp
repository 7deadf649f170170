#include "language/checks/house_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "language/checks/flow.hpp"
#include "language/checks/walks.hpp"

namespace killdice::language {

Mistake mistake_in_value(const Program& program, const Expr& value, const std::string& message) {
  constexpr int kMostHands = 10;
  const DataFlow flow(program);
  const Expr* source = &value;
  for (int hands = 0; hands < kMostHands; ++hands) {
    if (const Call* call = as_call(*source, Builtin::none)) {
      const auto rule = program.functions.begin() + call->function;
      const auto is_namesake = [&](const Function& other) { return other.name == rule->name; };
      if (rule->at.file != value.at.file &&
          std::any_of(program.functions.begin(), rule, is_namesake)) {
        return {rule->at, fmt::format("this {} does not suit its use at {}: {}", rule->name,
                                      place_of(program.sources, value.at), message)};
      }
    }
    const std::vector<GivenValue>& sources = flow.sources(*source);
    if (sources.size() != 1 || !sources[0].is_plain()) break;
    source = sources[0].value;
  }
  return {value.at, message};
}

}  // namespace killdice::language
