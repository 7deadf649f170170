#pragma once

#include <vector>

#include "service/core/command.hpp"

namespace killdice::service {

/// A case for each expectation of a CheckInquiry, no two of a suite with one name, as some CI
/// systems would show only one of them. Expectations are played side by side, so the time is shared
/// out by their trials.
std::vector<TestCase> test_cases(const Inquiry& inquiry, double seconds);

}  // namespace killdice::service
