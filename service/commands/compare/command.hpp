#pragma once

#include "service/core/command.hpp"
#include "service/core/content.hpp"

namespace killdice::service {

struct CompareField {
  static constexpr Field set_a{"set-a"};
  static constexpr Field set_b{"set-b"};
};

Command compare_command();

inline constexpr const char* kCompareFile = "compare.csv";
inline constexpr const char* kDifferencesFigure = "differences";

Content present_compare(const Results& results, const Style& style);

}  // namespace killdice::service
