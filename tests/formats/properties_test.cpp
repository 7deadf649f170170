#include "properties.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/mutate.hpp"

using namespace killdice::testing;

namespace {

constexpr int kMutants = 5000;

/// The files of a folder under tests/data whose names hold `part`.
void add_samples(std::vector<std::string>& samples, const std::string& folder,
                 const std::string& part) {
  for (const auto& entry : std::filesystem::directory_iterator(data_path(folder))) {
    const std::filesystem::path name = entry.path().filename();
    if (name.string().find(part) != std::string::npos) samples.push_back(read_data(folder / name));
  }
  std::sort(samples.begin(), samples.end());
}

void check_mutants(bool (*property)(std::string_view), const std::string& seeds,
                   const std::string& inputs = "") {
  std::vector<std::string> samples;
  add_samples(samples, "seeds/" + seeds, "");
  if (!inputs.empty()) add_samples(samples, "inputs", inputs);
  std::mt19937_64 random(1);
  int accepted = 0;
  for (int i = 0; i < kMutants; ++i) {
    const std::string text = mutate(samples, random);
    try {
      accepted += property(text) ? 1 : 0;
    } catch (const std::exception& error) {
      FAIL(error.what() << ", but not for:\n" << text);
    }
  }
  // The properties say most about what is accepted, so both outcomes must be common.
  CHECK(accepted > kMutants / 50);
  CHECK(accepted < kMutants / 2);
}

}  // namespace

TEST_CASE("mangled values are refused or read back") { check_mutants(check_values, "values"); }

TEST_CASE("mangled tests are refused or read back") { check_mutants(check_tests, "tests"); }

TEST_CASE("mangled cells files are refused or read back") {
  check_mutants(check_cells, "cells", "cells-");
}

TEST_CASE("mangled scenarios are refused or read back") {
  check_mutants(check_scenario, "scenario", ".toml");
}

TEST_CASE("a scenario that only mentions a play function is checked as a scenario") {
  CHECK(check_scenario("kind = 'assault'  # no def play() is needed\n"));
  CHECK(check_scenario("kind = 'assault'\ndescription = '''Not\ndef play():'''\n"));
}

TEST_CASE("a rules file given as a scenario may be refused in several lines, in any encoding") {
  const std::string faulty = "def play():\n  return 1 +\n";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : faulty) utf16 += {letter, '\0'};
  CHECK_FALSE(check_scenario(faulty));
  CHECK_FALSE(check_scenario(utf16));
}

TEST_CASE("mangled rules files are refused or played") { check_mutants(check_rules, "rules"); }

TEST_CASE("mangled spreadsheets are refused or kept whole") {
  check_mutants(check_sheet, "sheet");
  check_mutants(check_workbook, "workbook");
}

TEST_CASE("mangled journals are read up to the damage") { check_mutants(check_journal, "journal"); }
