#include "service/commands/compare/present.hpp"

namespace killdice::service {

Content present_compare(const Results& results, const Style& style) {
  return {style.sentence(results)};
}

}  // namespace killdice::service
