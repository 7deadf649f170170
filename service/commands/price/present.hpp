#pragma once

#include "service/core/content.hpp"

namespace killdice::service {

Content present_price(const Results& results, const Style& style);

}  // namespace killdice::service
