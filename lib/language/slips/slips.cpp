#include "language/slips/slips.hpp"

#include "language/slips/evidence.hpp"

namespace killdice::language {

std::vector<std::string> check_slips(const Rulebook& rulebook) {
  const Evidence evidence(rulebook);
  std::vector<std::string> notes = check_definitions(evidence);
  check_chances(evidence);
  check_comparisons(evidence);
  check_lost_values(evidence);
  check_shared_items(evidence);
  // These two may play trials, which the slips above would spoil.
  check_returns(evidence);
  check_pool_order(evidence);
  return notes;
}

}  // namespace killdice::language
