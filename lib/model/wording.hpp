#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Small pieces of English for messages.
namespace killdice::model {

/// "1 squad", "2 squads". Give `plural` when it is not the noun with an s.
std::string count_of(std::int64_t count, std::string_view noun, std::string_view plural = "");

/// "a", "a or b", "a, b or c".
std::string list_of(const std::vector<std::string>& items, std::string_view conjunction);

}  // namespace killdice::model
