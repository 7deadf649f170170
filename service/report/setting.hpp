#pragma once

#include <string>
#include <vector>

#include "service/report/content.hpp"

// What a report says of the game that was played: its forces, what was changed, and its rules.
namespace killdice::service {

/// "With Calibre = heavy"; empty if all is as the kind has it.
std::string changes_text(const SavedJob& job, const ReportContent& content);

/// The leading parameters, group by group: each group's `title` and `entries`, and each entry's
/// `label`, its `value` and whether that is `unusual`.
Json forces_json(const SavedJob& job, const ReportContent& content);

/// The command's own tables of what was played, and then all that differs from the defaults.
std::vector<ReportTable> setting_tables(const SavedJob& job, const ReportContent& content);

/// How many assumed rules the answer rests on; empty for none.
std::string assumed_text(const SavedJob& job, const ReportContent& content);

/// The rules in effect: those of a rules file, those that had to be assumed, and those in print.
std::vector<ReportTable> rule_tables(const SavedJob& job, const ReportContent& content);

/// Each rules file's `title` and `text`, and whether it starts `folded`.
Json rules_texts(const SavedJob& job);

}  // namespace killdice::service
