#pragma once

#include <vector>

#include "service/core/command.hpp"
#include "service/core/content.hpp"

namespace killdice::service {

Command check_command();

/// A case for each expectation of a CheckInquiry, no two of a suite with one name, as some CI
/// systems would show only one of them. Expectations are played side by side, so the time is shared
/// out by their trials.
std::vector<TestCase> test_cases(const Inquiry& inquiry, double seconds);

inline constexpr const char* kCheckFile = "check.csv";
inline constexpr const char* kVerdictsFigure = "verdicts";

Content present_check(const Results& results, const Style& style);

}  // namespace killdice::service
