#include "service/commands/matchups/present.hpp"

namespace killdice::service {

Content present_matchups(const Results& results, const Style& style) {
  return {style.sentence(results)};
}

}  // namespace killdice::service
