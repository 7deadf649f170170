#pragma once

#include <optional>

#include "service/core/answer.hpp"
#include "sim/cli/options.hpp"

namespace killdice::sim {

/// Prints the first `top` rows of the main table for `csv` and `json`, and otherwise the sentence
/// and the page. Then it gives the notes.
void print_answer(const service::Answer& answer, Format format,
                  std::optional<std::size_t> top = {});

}  // namespace killdice::sim
