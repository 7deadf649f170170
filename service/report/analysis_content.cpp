#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <limits>
#include <utility>

#include "service/check.hpp"
#include "service/compare.hpp"
#include "service/numbers.hpp"
#include "service/report/content.hpp"
#include "service/scale.hpp"
#include "service/terms.hpp"

// The reports of balance, compare and check.
namespace killdice::service {
namespace {

bool is_in_a_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.';
}

/// Balance's own sentence with labels for names. A name may be a plain word, as `hits` is, so a
/// parameter's is replaced only where it is being set, or could be nothing else.
std::string with_labels(const SavedJob& job, std::string sentence) {
  const model::Metric& metric = job.metric();
  const auto replace = [&](const std::string& name, const std::string& words) {
    std::size_t start = sentence.find(name);
    for (; start != std::string::npos; start = sentence.find(name, start + 1)) {
      const std::size_t end = start + name.size();
      const bool runs_on = is_in_a_name(name.back()) && end < sentence.size() &&
                           is_in_a_name(sentence[end]) && sentence[end] != '.';
      if (runs_on || (start > 0 && sentence[start - 1] != ' ')) continue;
      sentence.replace(start, name.size(), words);
      start += words.size() - 1;
    }
  };
  for (const SavedParameter& saved : job.parameters()) {
    const model::Parameter& parameter = saved.declared;
    replace(parameter.name + "=", parameter.label + " = ");
    if (parameter.name.find_first_of("._") != std::string::npos) {
      replace(parameter.name, in_quotes(parameter.label));
    }
  }
  replace(metric.name + " within", in_quotes(metric.label) + " within");
  if (metric.name.find('_') != std::string::npos) replace(metric.name, in_quotes(metric.label));
  return sentence;
}

/// Nothing under a precision, when the manifest's `trials` is only a cap.
std::string analysis_effort(const SavedJob& job, const char* of_what) {
  const Json& trials = job.manifest().at("trials");
  if (trials.is_null() || !job.manifest().at("precision").is_null()) return {};
  return fmt::format("From {} {}.", grouped_count(trials.get<std::uint64_t>(), "trial"), of_what);
}

analysis::Estimate row_estimate(const SavedJob& job, const SavedTable& row) {
  return {.mean = row.number("estimate"),
          .interval = row.interval("ci_low", "ci_high"),
          .trials = row.has("trials") ? row.count("trials") : job.usual_trials()};
}

analysis::Estimate side_estimate(const SavedJob& job, const SavedTable& row,
                                 const model::Metric& metric, const std::string& side) {
  const double mean = row.number(side);
  if (row.has(side + "_trials")) {
    return {mean, {}, row.interval(side + "_low", side + "_high"), row.count(side + "_trials")};
  }
  // Release 1.0.0 kept only the interval of the difference, which is wider than either side's.
  analysis::Estimate found{.mean = mean, .trials = job.usual_trials()};
  if (const auto both = row.interval("ci_low", "ci_high")) {
    const double arm = both->longer_arm(row.number("difference"));
    found.interval = {mean - arm, mean + arm};
    if (metric.is_yes_no()) found.interval = {std::max(0.0, mean - arm), std::min(1.0, mean + arm)};
  }
  return found;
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
  table.headings.insert(table.headings.end(), {mean_heading(job.metric()), "Within the band"});
  while (found.next()) {
    std::vector<std::string>& row = table.rows.emplace_back();
    row.push_back(found.text("rank"));
    for (const std::string& name : names) row.push_back(value_words(found.value(name)));
    row.push_back(figure_of(row_estimate(job, found), job.metric().is_yes_no()).text());
    row.push_back(found.text("within"));
  }
  table.cut("balance.csv");
  content.drawing["rows"] = table.rows;
  content.tables.push_back(std::move(table));
  return content;
}

ReportContent compare_content(const SavedJob& job) {
  ReportContent content{.answer = {},
                        .effort = analysis_effort(job, "of each scenario"),
                        .whose_rules = "The values are A's."};
  ReportTable table{"Every metric",
                    {"Metric", "A", "B", "B minus A", "Differs"},
                    {0},
                    fmt::format("A is {}, and B is {}. Chances differ by percentage points.",
                                job.detail("a"), job.detail("b"))};
  std::vector<analysis::Difference> differences;
  std::optional<std::size_t> chief;
  for (SavedTable found = job.table("compare.csv"); found.next();) {
    const model::Metric& metric = job.metric(found.text("metric"));
    if (&metric == &job.metric()) chief = differences.size();
    analysis::Difference& row = differences.emplace_back(
        analysis::Difference{metric, side_estimate(job, found, metric, "a"),
                             side_estimate(job, found, metric, "b"), found.number("difference"),
                             found.interval("ci_low", "ci_high"), found.text("differs") == "yes"});
    row.metric.name = in_quotes(metric.label);
    table.rows.push_back({heading_of(metric), figure_of(row.a, metric.is_yes_no()).text(),
                          figure_of(row.b, metric.is_yes_no()).text(), difference_text(row),
                          found.text("differs")});
    content.drawing["differences"][metric.name] = difference_text(row);
  }
  if (!chief) throw DamagedResults("compare.csv has no " + job.metric().name);
  content.answer = compare_sentence(differences, *chief);
  content.tables.push_back(std::move(table));
  return content;
}

ReportContent check_content(const SavedJob& job) {
  constexpr double kOpen = std::numeric_limits<double>::infinity();
  ReportContent content{.answer = job.detail("answer"),
                        .effort = analysis_effort(job, "of each expectation")};
  ReportTable table{"The verdicts",
                    {"Scenario", "Expectation", "Metric", "Found", "Bounds", "Verdict"},
                    {0, 1, 2}};
  for (SavedTable found = job.table("check.csv"); found.next();) {
    const model::Metric& metric = job.metric(found.text("metric"));
    const std::string figure = figure_of(row_estimate(job, found), metric.is_yes_no()).text();
    const std::string bounds = bounds_text(metric, found.figure("low").value_or(-kOpen),
                                           found.figure("high").value_or(kOpen));
    table.rows.push_back({found.text("scenario"), found.text("name"), heading_of(metric), figure,
                          bounds, found.text("verdict")});
    content.drawing["verdicts"].push_back(
        fmt::format("{}\n{} ({})", figure, found.text("verdict"), bounds));
  }
  if (table.rows.empty()) throw DamagedResults("check.csv has no rows");
  content.whose_rules = fmt::format(
      "The values are those of {}, before any expectation changes them.", table.rows[0][0]);
  table.cut("check.csv");
  content.tables.push_back(std::move(table));
  return content;
}

}  // namespace killdice::service
