#include <algorithm>
#include <limits>

#include "service/commands/check/inquiry.hpp"
#include "service/report/content.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

/// A goal, and each finalist's figure in it.
struct SavedGoal {
  std::string heading;
  std::vector<std::string> figures{};
};

/// Empty if there is only one, which balance.csv tells in full.
std::vector<SavedGoal> several_goals(const SavedJob& job) {
  constexpr double kOpen = std::numeric_limits<double>::infinity();
  if (job.fact("goal 2").empty()) return {};
  std::vector<SavedGoal> goals;
  std::size_t row = 0;
  for (SavedTable found = job.table("goals.csv"); found.next(); ++row) {
    const model::Metric& metric = job.metric(found.text("metric"));
    if (found.count("rank") == 1) {
      const bool is_named =
          found.text("goal").find('=') == std::string::npos && found.text("goal") != metric.name;
      goals.push_back({(is_named ? found.text("goal") : heading_of(metric)) + ": " +
                       bounds_text(metric, found.figure("low").value_or(-kOpen),
                                   found.figure("high").value_or(kOpen))});
    }
    if (goals.empty()) throw DamagedResults("goals.csv does not begin with rank 1");
    goals[row % goals.size()].figures.push_back(
        plain_figure_of(row_estimate(job, found), metric.is_yes_no()).text());
  }
  return goals;
}

}  // namespace

ReportContent balance_content(const SavedJob& job) {
  ReportContent content{with_labels(job, job.detail("answer"))};
  const Json plans = job.manifest().at("analysis").value("plans", Json::array());
  SavedTable found = job.table("balance.csv");
  const std::vector<std::string>& columns = found.columns();
  const std::vector<std::string> names(columns.begin() + 1,
                                       std::find(columns.begin() + 1, columns.end(), "estimate"));
  ReportTable table{"The candidates", {"Rank"}, {}};
  content.drawing["settings"] = Json::array();
  for (const std::string& name : names) {
    const bool is_plan = std::find(plans.begin(), plans.end(), name) != plans.end();
    const std::string heading = heading_of(job.parameter(name));
    table.headings.push_back(heading + (is_plan ? " (chosen in play)" : ""));
    content.drawing["settings"].push_back(heading);
    content.mark_varied(name);
  }
  const std::vector<SavedGoal> goals = several_goals(job);
  for (const SavedGoal& goal : goals) {
    table.headings.push_back(goal.heading);
    content.drawing["goals"].push_back(goal.heading);
  }
  if (goals.empty()) table.headings.push_back(mean_heading(job.metric()));
  table.headings.emplace_back(goals.empty() ? "Within the band" : "Meets them all");

  for (std::size_t rank = 0; found.next(); ++rank) {
    std::vector<std::string>& row = table.rows.emplace_back();
    row.push_back(found.text("rank"));
    for (const std::string& name : names) row.push_back(value_words(found.value(name)));
    for (const SavedGoal& goal : goals) {
      if (rank >= goal.figures.size())
        throw DamagedResults("goals.csv lacks a rank of balance.csv");
      row.push_back(goal.figures[rank]);
    }
    if (goals.empty())
      row.push_back(plain_figure_of(row_estimate(job, found), job.metric().is_yes_no()).text());
    row.push_back(found.text("within"));
  }
  table.cut("balance.csv");
  content.drawing["rows"] = table.rows;
  content.tables.push_back(std::move(table));
  return content;
}

}  // namespace killdice::service
