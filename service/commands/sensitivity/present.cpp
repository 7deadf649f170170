#include "service/commands/sensitivity/present.hpp"

namespace killdice::service {

Content present_sensitivity(const Results& results, const Style& style) {
  return {style.sentence(results)};
}

}  // namespace killdice::service
