#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace killdice::language {

/// "did you mean 'rifles'?" for the nearest of the names, or `otherwise` if none is near.
std::string nearest_or(std::string_view text, const std::vector<std::string>& names,
                       std::string_view otherwise);

/// "'a', 'b' and 'c'", cut short if there are many.
std::string quoted_list(const std::vector<std::string>& names, std::string_view conjunction);

}  // namespace killdice::language
