#pragma once

#include <array>
#include <cstddef>

namespace killdice::analysis {

/// The two sides of a question in which both choose. Ours wants the measure high.
inline constexpr std::size_t kOurs = 0;
inline constexpr std::size_t kTheirs = 1;
inline constexpr std::array<const char*, 2> kSideNames = {"ours", "theirs"};

}  // namespace killdice::analysis
