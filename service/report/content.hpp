#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/grid.hpp"
#include "service/report/saved_job.hpp"

namespace killdice::service {

/// A longer table is cut to this many rows; the CSV file has them all.
inline constexpr std::size_t kMostReportRows = 500;
/// What a table says in place of the value of a parameter that took several.
inline constexpr const char* kVaried = "varied";

struct ReportTable {
  std::string title;
  std::vector<std::string> headings;
  /// The columns of words, which are set to the left.
  std::vector<std::size_t> words{0};
  std::string note{};
  /// Whether it starts folded away.
  bool folded = false;
  std::vector<std::vector<std::string>> rows{};

  /// Keeps the first rows, and says which file has them all.
  void cut(const std::string& file);
};

/// What a report says of one command's results.
struct ReportContent {
  std::string answer;
  std::vector<ReportTable> tables{};
  /// What its figures need besides the numbers in the files.
  Json drawing = Json::object();
  /// What to say of the parameters whose value is not the manifest's.
  std::map<std::string, std::string> values{};
  /// The values that a varied parameter took, where the folder has them all: "1 to 8".
  std::map<std::string, std::string> spans{};
  /// A sentence on the trials that were played, if the folder says.
  std::string effort{};
  /// Whose values the tables of rules show, if there was more than one scenario.
  std::string whose_rules{};
  /// False if the manifest's scenario is only the first of a list, and does not stand for the job.
  bool has_one_setting = true;
  /// Tables on what was played, which come before that of the changes.
  std::vector<ReportTable> setting{};
  /// The values of a sweep's first cell that ran, whose scenery is drawn.
  std::map<std::string, model::Value> first_cell{};

  /// "a+b" is two.
  void mark_varied(const std::string& names);
};

ReportContent sweep_content(const SavedJob& job);
ReportContent balance_content(const SavedJob& job);
ReportContent sensitivity_content(const SavedJob& job);
ReportContent compare_content(const SavedJob& job);
ReportContent check_content(const SavedJob& job);
ReportContent matchups_content(const SavedJob& job);
ReportContent price_content(const SavedJob& job);

/// "1 to 8", "0 to 100, in 11 steps" or "light, medium or heavy", for one column of a grid's axis.
std::string span_words(const analysis::Grid& grid, std::size_t axis, std::size_t column);

/// A command's own sentence, with labels for names.
std::string with_labels(const SavedJob& job, std::string sentence);
/// From a row with an `estimate` and its interval.
analysis::Estimate row_estimate(const SavedJob& job, const SavedTable& row);

}  // namespace killdice::service
