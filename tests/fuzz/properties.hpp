#pragma once

#include <string_view>

// What must hold of each parser for any bytes at all. The fuzzers and the seeded tests share these.
// Each returns whether the bytes were accepted, and throws std::logic_error if a property fails.
namespace killdice::testing {

bool check_values(std::string_view bytes);
bool check_tests(std::string_view bytes);
bool check_cells(std::string_view bytes);
bool check_scenario(std::string_view bytes);
/// Takes the bytes both as a whole journal and as the contents of one record.
bool check_journal(std::string_view bytes);
/// Loads the bytes as a rules file, and plays a trial of it both in silence and aloud.
bool check_rules(std::string_view bytes);
/// Reads the bytes as a CSV spreadsheet, with and without a key.
bool check_sheet(std::string_view bytes);
/// The same for a workbook: zipped, kept in a folder, or as its XML parts.
bool check_workbook(std::string_view bytes);

}  // namespace killdice::testing
