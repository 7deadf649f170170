#pragma once

#include <string_view>
#include <vector>

#include "model/question.hpp"

namespace killdice::formats {

/// The alternatives in VALUES: what stands between its commas.
std::vector<std::string_view> split_values(std::string_view values);
/// The same for the parameters `names`, whose choices may have commas of their own. Text that is
/// both one choice and several is several, unless it is in quotes.
std::vector<std::string_view> split_values(const model::Kind& kind, std::string_view names,
                                           std::string_view values);

/// The axis of `names`, joined by `+`, over `alternatives`, each a value, a range or `all`. Throws
/// InputError, before it makes any, if there would be more than `most_steps` steps.
model::Axis make_axis(const model::Kind& kind, std::string_view names,
                      const std::vector<std::string_view>& alternatives, std::size_t most_steps);

}  // namespace killdice::formats
