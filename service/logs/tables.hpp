#pragma once

#include <string>
#include <vector>

#include "formats/records.hpp"
#include "model/kind.hpp"
#include "run/method.hpp"

// The result tables of `tally` and `track`.
namespace killdice::service {

inline constexpr const char* kTalliesFile = "tallies.csv";
inline constexpr const char* kTimelineFile = "timeline.csv";

/// Those of the two that a job has.
std::vector<std::string> log_files(const model::Kind& kind, const runner::Method& method);
/// These two are without the columns that say which cell a row is of.
std::vector<std::string> log_columns(const std::string& file);
std::vector<formats::Record> log_records(const std::string& file, const model::Kind& kind,
                                         const model::BattleLog& log, std::uint64_t trials);

}  // namespace killdice::service
