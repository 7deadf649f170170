#include <map>
#include <utility>

#include "service/report/saved_sweep.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

/// A distribution of more values than this has no room for a number on each bar.
constexpr std::size_t kMostLabelledBars = 10;

/// For each metric, the values that occurred with their chances in a hundred.
std::map<std::string, std::vector<std::pair<int, std::string>>> bar_labels(const SavedJob& job) {
  std::map<std::string, std::vector<std::pair<int, std::string>>> all;
  SavedTable table = job.table("distributions.csv");
  while (table.next()) {
    auto& bars = all[table.text("metric")];
    if (bars.size() > kMostLabelledBars) continue;
    const double chance = table.number("probability");
    bars.emplace_back(static_cast<int>(table.number("value")),
                      job.is_exact() && chance == 1 ? "100" : card_text(chance, true));
  }
  return all;
}

}  // namespace

ReportContent run_content(const SavedJob& job) {
  ReportContent content{};
  ReportTable table{"Every metric", {"Metric", "Chance or average", "Median", "Nine times in ten"}};
  auto bars = bar_labels(job);
  SavedTable summary = job.table("summary.csv");
  while (summary.next()) {
    const model::Metric& metric = job.metric(summary.text("metric"));
    const analysis::Estimate estimate = summary_estimate(summary);
    const std::string figure = plain_figure_of(estimate, metric.is_yes_no()).text();
    const auto percentile = [&](const char* column) {
      return static_cast<int>(summary.number(column));
    };
    const UsualSpan span{percentile("p05"), percentile("p95")};
    if (&metric == &job.metric()) content.answer = run_sentence(metric, estimate, span);
    const std::string median = std::to_string(percentile("p50"));
    const auto& own_bars = bars[metric.name];
    if (metric.is_yes_no()) {
      table.rows.push_back({heading_of(metric), figure, "", ""});
    } else if (own_bars.size() == 1) {
      const std::string always = job.is_exact() ? "always " + median : median + " in every trial";
      table.rows.push_back({heading_of(metric), always, "", ""});
    } else {
      table.rows.push_back({heading_of(metric), figure, median, span.text()});
    }
    content.drawing["means"][metric.name] = figure;
    content.drawing["bars"][metric.name] =
        own_bars.size() <= kMostLabelledBars ? Json(own_bars) : Json::array();
  }
  content.tables.push_back(std::move(table));
  return content;
}

}  // namespace killdice::service
