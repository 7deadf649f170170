#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/cli/command.hpp"

namespace killdice::sim {

/// Throws InputError unless `--junit` may write this file. Removes the verdicts of an earlier check
/// from it, so that they cannot outlive a check that ends without any.
void claim_junit_file(const std::filesystem::path& path, const Arguments& arguments);

/// JUnit's XML, with a suite for each run of cases that name the same one. It is well formed
/// whatever bytes the text holds.
std::string junit_xml(const std::string& command, const std::vector<service::TestCase>& cases);

}  // namespace killdice::sim
