#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/value.hpp"

// The values that a varied parameter took.
namespace killdice::service {

/// "1 to 8", "11 values from 0 to 100" or "light, medium or heavy". They may repeat.
std::string span_words(const std::vector<model::Value>& values);

/// At most `most` of `count` places, at a round stride, with the first and the last.
std::vector<std::size_t> spread_out(std::size_t count, std::size_t most);

}  // namespace killdice::service
