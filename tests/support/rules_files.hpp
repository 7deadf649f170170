#pragma once

#include <string>
#include <vector>

#include "model/settings.hpp"
#include "model/tally.hpp"

// Rules files for the tests of every engine.
namespace killdice::testing {

/// The kind of a file under tests/data/language, such as "cases/wall.kd".
model::SharedKind rules_file(const std::string& name);

/// Those of tests/data/language/games.
inline const std::vector<std::string> kWholeGames = {"armour", "cards",    "companies", "fleets",
                                                     "gangs",  "hedgerow", "platoon",   "ships"};

/// The kind that this text declares, as "rules.kd". It can include the `others`.
model::SharedKind rules_from_text(const std::string& text,
                                  const std::vector<model::SourceFile>& others = {});

/// The same, with slips allowed: a random program is nonsense that every engine must play rightly.
model::SharedKind rules_with_slips(const std::string& text);

/// A row of tests/data/language/index.csv, whose README says what each engine owes each group.
struct LanguageCase {
  /// That of its answer's file.
  std::string name;
  std::string group;
  model::Settings settings;
  /// Odds, or for the group "house" a tally. A file in the group "fault" has `fault_line` instead.
  model::Outcome answer;
  int fault_line = 0;
  /// Whether the answer was found by walking every throw.
  bool was_walked = false;
};

const std::vector<LanguageCase>& language_cases();

/// Says where two sets of odds differ by more than `tolerance`. It is empty if they nowhere do.
std::string difference(const std::vector<model::Metric>& metrics, const model::Odds& a,
                       const model::Odds& b, double tolerance = 1e-9);

/// A random scenario of a built-in kind, and the same game as the settings of its rules file.
struct TwinScenarios {
  model::Settings built_in;
  model::Settings written;
};

/// For "wall.kd", "barrage.kd" or "town.kd". The same seed and number give the same pair anywhere.
TwinScenarios random_twins(const std::string& file, std::uint64_t seed, int number);

/// A built-in kind's tally as its rules file would have it: the file's metrics, found by name.
model::Tally as_counted_by(const model::Kind& written, const model::Kind& built_in,
                           const model::Tally& tally);

}  // namespace killdice::testing
