#include "service/commands/price/present.hpp"

namespace killdice::service {

Content present_price(const Results& results, const Style& style) {
  return {style.sentence(results)};
}

}  // namespace killdice::service
