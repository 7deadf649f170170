#pragma once

#include "service/core/content.hpp"

namespace killdice::service {

/// Words the results of any command. Throws DamagedResults.
Document document_of(const Results& results, const Style& style);

}  // namespace killdice::service
