#include "service/commands/balance/present.hpp"

namespace killdice::service {

Content present_balance(const Results& results, const Style& style) {
  return {style.sentence(results)};
}

}  // namespace killdice::service
