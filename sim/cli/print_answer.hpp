#pragma once

#include <optional>

#include "service/core/answer.hpp"
#include "service/core/document.hpp"
#include "sim/cli/options.hpp"

namespace killdice::sim {

/// Prints the document or, as CSV or JSON, the first `top` rows of the main table; then the notes.
void print_answer(const service::Answer& answer, const service::Document& document, Format format,
                  std::optional<std::size_t> top = {});

}  // namespace killdice::sim
