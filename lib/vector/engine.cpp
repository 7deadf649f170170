#include "vector/engine.hpp"

#include "rules/errors.hpp"

namespace killdice::vector {
const std::vector<std::string>& instruction_sets() {
  static const std::vector<std::string> names = {"PORTABLE"};
  return names;
}
std::unique_ptr<rules::Sampler> prepare(const rules::Scenario&, const rules::Tests&,
                                        std::string_view) {
  throw rules::Refusal("the vector engine cannot play this kind; use --engine reference");
}
}  // namespace killdice::vector
