#pragma once

#include <vector>

#include "exact/chances.hpp"
#include "games/barrage.hpp"

namespace killdice::exact {

/// For each size of the last miss, the chance that ranging ends with it after 0, 1, 2... moves. The
/// miss is as likely to be long as short.
std::vector<Distribution> work_out_ranging(const games::Barrage& barrage);

}  // namespace killdice::exact
