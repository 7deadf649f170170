#include "reference/engine.hpp"

#include "rules/errors.hpp"

namespace killdice::reference {
std::unique_ptr<rules::Sampler> prepare(const rules::Scenario&, const rules::Tests&) {
  throw rules::Refusal("the reference engine cannot play this kind");
}
}  // namespace killdice::reference
