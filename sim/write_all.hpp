#pragma once

#include <string_view>

namespace killdice::sim {

/// Writes every byte, however many calls that takes. False, with `errno` set, if it could not.
bool write_all(int descriptor, std::string_view bytes);

}  // namespace killdice::sim
