#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "service/commands/check/inquiry.hpp"

namespace killdice::sim {

struct TestCase {
  std::string suite;
  std::string name;
  /// What was found, in a sentence.
  std::string detail;
  /// The kind of failure; empty for a pass.
  std::string failure{};
  double seconds = 0;
};

/// A case for each expectation, no two of a suite with one name, as some CI systems would show only
/// one of them. Expectations are played side by side, so the time is shared out by their trials.
std::vector<TestCase> test_cases(const std::vector<service::CheckedClaim>& rows, double seconds);

/// Throws InputError unless `--junit` may write this file. Removes the verdicts of an earlier check
/// from it, so that they cannot outlive a check that ends without any. `out` is the result folder.
void claim_junit_file(const std::filesystem::path& path, bool force,
                      const std::optional<std::string>& out);

/// JUnit's XML, with a suite for each run of cases that name the same one. It is well formed
/// whatever bytes the text holds.
std::string junit_xml(const std::vector<TestCase>& cases);

}  // namespace killdice::sim
