#pragma once

#include <vector>

#include "formats/document.hpp"
#include "model/question.hpp"

namespace killdice::formats {

/// A scenario file's `[[expect]]` entries. `named` are its own metrics. Throws InputError.
std::vector<model::Expectation> read_expectations(const Document& document, const model::Kind& kind,
                                                  const model::Expressions& named);

}  // namespace killdice::formats
