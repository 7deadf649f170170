#include "service/report/brief.hpp"

#include <fmt/core.h>

#include <sstream>

#include "service/report/content.hpp"
#include "service/report/saved_scenery.hpp"
#include "service/report/setting.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

ReportContent content_of(const SavedJob& job) {
  const std::string command = job.command();
  if (command == "run" || command == "sweep") return sweep_content(job);
  if (command == "balance") return balance_content(job);
  if (command == "sensitivity") return sensitivity_content(job);
  if (command == "compare") return compare_content(job);
  if (command == "check") return check_content(job);
  if (command == "matchups") return matchups_content(job);
  if (command == "price") return price_content(job);
  throw DamagedResults("its manifest names no command that has a report");
}

Json tables_json(const std::vector<ReportTable>& tables) {
  Json all = Json::array();
  for (const ReportTable& table : tables) {
    all.push_back({{"title", table.title},
                   {"headings", table.headings},
                   {"rows", table.rows},
                   {"note", table.note},
                   {"words", table.words},
                   {"folded", table.folded}});
  }
  return all;
}

std::string method_text(const SavedJob& job, const ReportContent& content) {
  const std::string only = job.fact("only");
  const std::string left_out =
      only.empty() ? "" : "Combinations are left out unless they pass " + only + ".";
  if (job.is_exact()) return spaced({"Worked out exactly, with no dice thrown.", left_out});
  return spaced({content.effort, left_out, "A figure after ± is the margin of error, at 95%."});
}

Json brief_of(const SavedJob& job) {
  ReportContent content = content_of(job);
  return {{"changes", changes_text(job, content)},
          {"description", job.manifest().value("description", "")},
          {"answer", content.answer},
          {"method", method_text(job, content)},
          {"forces", forces_json(job, content)},
          {"setting", tables_json(setting_tables(job, content))},
          {"assumed", assumed_text(job, content)},
          {"scenery", saved_scenery(job, content)},
          {"texts", rules_texts(job)},
          {"tables", tables_json(content.tables)},
          {"rules", tables_json(rule_tables(job, content))},
          {"drawing", std::move(content.drawing)}};
}

}  // namespace

void ReportTable::cut(const std::string& file) {
  if (rows.size() <= kMostReportRows) return;
  note = spaced({fmt::format("The first {} of {}; {} has them all.", kMostReportRows,
                             grouped(rows.size()), file),
                 note});
  rows.resize(kMostReportRows);
}

void ReportContent::mark_varied(const std::string& names) {
  std::istringstream parts(names);
  for (std::string name; std::getline(parts, name, '+');) values[name] = kVaried;
}

std::string report_brief(std::string_view manifest, const OpenTable& open) {
  try {
    return brief_of(SavedJob(manifest, open)).dump(-1, ' ', false, Json::error_handler_t::replace);
  } catch (const Json::exception&) {
    throw DamagedResults("its manifest lacks an entry, or has one of the wrong sort");
  }
}

}  // namespace killdice::service
