#pragma once

#include <string>
#include <vector>

namespace killdice::sim {

struct TestCase {
  std::string suite;
  std::string name;
  /// What was found, in a sentence.
  std::string detail;
  /// The kind of failure; empty for a pass.
  std::string failure{};
};

/// JUnit's XML, with a suite for each run of cases that name the same one. It is well formed
/// whatever bytes the text holds.
std::string junit_xml(const std::vector<TestCase>& cases);

}  // namespace killdice::sim
