#pragma once

#include <string>
#include <string_view>

#include "model/kind.hpp"

namespace killdice::formats {

/// The formula with a name in place of each label that answers show, and of each name that is typed
/// with spaces: `Attacker wins and last stand` becomes `attacker_win and last_stand`. The longest
/// phrase counts. A label that two metrics or two parameters share is left as it is.
std::string with_names_for_labels(const model::Kind& kind, const model::Expressions& named,
                                  std::string_view formula);

}  // namespace killdice::formats
