#include "service/commands/sweep/present.hpp"

namespace killdice::service {

Content present_sweep(const Results& results, const Style& style) {
  return {style.sentence(results)};
}

}  // namespace killdice::service
