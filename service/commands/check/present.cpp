#include "service/commands/check/present.hpp"

namespace killdice::service {

Content present_check(const Results& results, const Style& style) {
  return {style.sentence(results)};
}

}  // namespace killdice::service
