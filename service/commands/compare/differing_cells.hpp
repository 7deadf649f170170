#pragma once

#include <string>
#include <vector>

#include "model/settings.hpp"

namespace killdice::service {

/// The cells of their sheets, and the counts of their armies that were set, in which two scenarios
/// differ. Each is three texts: its name, and its value in a and in b. A last name may say how many
/// more there are.
std::vector<std::string> differing_cells(const model::Settings& a, const model::Settings& b);

}  // namespace killdice::service
