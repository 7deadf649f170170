#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/kind.hpp"

namespace killdice::formats {

/// Metrics compared with whole numbers and joined by `and`, in any spelling: `Attacker-Killed ≥ 3
/// AND last stand = yes`. A lone metric is one too.
struct PlainTest {
  /// The same in the rules language, where the metric with the index 5 is called m5.
  std::string expression;
  /// The metrics as they were typed. Every hyphen in them was passed over, and may be a minus.
  std::vector<std::string_view> names;
};
std::optional<PlainTest> read_plain_test(const model::Kind& kind, std::string_view text);

/// The text with the signs and capitals of spreadsheets and word processors made the language's
/// own.
std::string with_plain_operators(const model::Kind& kind, std::string_view text);

}  // namespace killdice::formats
