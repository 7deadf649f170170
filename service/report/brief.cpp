#include "service/report/brief.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "formats/display.hpp"
#include "model/errors.hpp"
#include "model/wording.hpp"
#include "service/numbers.hpp"
#include "service/report/content.hpp"
#include "service/terms.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kMostChangeColumns = 40;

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

/// "With Calibre = heavy"; empty if all is as the kind has it.
std::string changes_text(const SavedJob& job, const ReportContent& content) {
  std::vector<std::string> changes;
  for (const SavedParameter& saved : job.parameters()) {
    const auto other = content.values.find(saved.declared.name);
    const std::string own = value_words(saved.declared.default_value);
    const std::string value = other == content.values.end() ? own : other->second;
    if (value == kVaried || (!saved.changed && value == own)) continue;
    changes.push_back(heading_of(saved.declared) + " = " +
                      formats::shortened(value, kMostChangeColumns));
  }
  return changes.empty() ? "" : "With " + model::list_of(changes, "and");
}

/// The rules in effect: those of a rules file, those that had to be assumed, and those in print.
std::vector<ReportTable> rule_tables(const SavedJob& job, const ReportContent& content) {
  const auto table = [&](model::Source source, std::string title, std::string note) {
    ReportTable rules{std::move(title),
                      {"Rule", "Value used", "Meaning"},
                      {0, 1, 2},
                      std::move(note),
                      source == model::Source::printed};
    for (const auto& [rule, in_effect, changed] : job.parameters()) {
      const auto other = content.values.find(rule.name);
      const bool has_other = other != content.values.end();
      if (rule.source != source || (!in_effect && !has_other)) continue;
      rules.rows.push_back({heading_of(rule),
                            has_other ? other->second : value_words(rule.default_value),
                            spaced({rule.help, "(" + rule.name + ")"})});
    }
    return rules;
  };
  const bool has_articles = std::any_of(
      job.parameters().begin(), job.parameters().end(),
      [](const SavedParameter& saved) { return saved.declared.source == model::Source::printed; });
  std::vector<ReportTable> tables = {
      table(model::Source::written, "Written in the rules", content.whose_rules),
      table(model::Source::assumed, "Assumed",
            spaced({has_articles ? "The magazine articles leave these open," : "These are guesses,",
                    "so the answer rests on the values chosen here. “killdice sensitivity” shows "
                    "how far other readings move it.",
                    content.whose_rules})),
      table(model::Source::printed, "Printed in the articles",
            "A scenario may change these too: the value is the one that was used.")};
  std::erase_if(tables, [](const ReportTable& rules) { return rules.rows.empty(); });
  return tables;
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
