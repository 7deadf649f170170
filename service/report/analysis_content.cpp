#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <limits>
#include <utility>

#include "formats/names.hpp"
#include "service/commands/check/inquiry.hpp"
#include "service/commands/compare/inquiry.hpp"
#include "service/report/content.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/scale.hpp"
#include "service/wording/terms.hpp"

// The reports of compare and check, and what those of the other analyses share.
namespace killdice::service {
namespace {

bool is_in_a_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.';
}

/// Nothing under a precision, when the manifest's `trials` is only a cap.
std::string analysis_effort(const SavedJob& job, const char* of_what) {
  const Json& trials = job.manifest().at("trials");
  if (trials.is_null() || !job.manifest().at("precision").is_null()) return {};
  return fmt::format("From {} {}.", grouped_count(trials.get<std::uint64_t>(), "trial"), of_what);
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

/// That of two whole averages is whole too.
std::string plain_difference(const analysis::Difference& row) {
  std::string text = difference_text(row);
  const bool is_a_figure = text.find(" to ") == std::string::npos && text != "unclear";
  if (row.metric.is_yes_no() || !is_whole(row.a) || !is_whole(row.b) || !is_a_figure) return text;
  const std::string size = decimal_text(row.difference, 0);
  const bool is_gain = size != "0" && row.difference > 0;
  return (is_gain ? "+" : "") + size + text.substr(std::min(text.find(' '), text.size()));
}

/// From the manifest's "NAME in b" entries, which release 1.0.0 did not write.
ReportTable sides_table(const SavedJob& job) {
  constexpr std::string_view kOfB = " in b";
  ReportTable table{"The two scenarios", {"Rule", "A", "B"}, {0, 1, 2}};
  table.rows.push_back({"Title", job.detail("a"), job.detail("b")});
  std::vector<model::Parameter> of_a;
  for (const SavedParameter& saved : job.parameters()) of_a.push_back(saved.declared);
  const model::SharedKind kind = kind_with(of_a);
  const Json facts = job.manifest().value("question", Json::object());
  for (const auto& [key, value] : facts.items()) {
    if (!key.ends_with(kOfB)) continue;
    const std::string name = key.substr(0, key.size() - kOfB.size());
    const std::string b = value.get<std::string>();
    const std::optional<std::size_t> index = formats::match_parameter(*kind, name);
    if (index && model::to_text(of_a[*index].default_value) == b) continue;
    const bool is_flag = b == "true" || b == "false";
    table.rows.push_back({index ? heading_of(of_a[*index]) : name,
                          index ? value_words(of_a[*index].default_value) : "–",
                          is_flag ? value_words(b == "true") : value_words(b)});
  }
  return table;
}

}  // namespace

// A name may be a plain word, as `hits` is, so a parameter's is replaced only where it is being
// set, or could be nothing else.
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
  for (const model::Metric& each : job.metrics()) {
    if (each.name != each.label && each.name.find('_') != std::string::npos)
      replace(each.name, in_quotes(each.label));
  }
  return sentence;
}

analysis::Estimate row_estimate(const SavedJob& job, const SavedTable& row) {
  return {.mean = row.figure("estimate").value_or(analysis::kNoFigure),
          .interval = row.interval("ci_low", "ci_high"),
          .trials = row.has("trials") ? row.count("trials") : job.usual_trials()};
}

ReportContent compare_content(const SavedJob& job) {
  ReportContent content{.answer = {},
                        .effort = analysis_effort(job, "of each scenario"),
                        .whose_rules = "The values are A's."};
  ReportTable table{"Every metric",
                    {"Metric", "A", "B", "B minus A", "Differs"},
                    {0},
                    fmt::format("A is {}, and B is {}. Chances differ by percentage points.",
                                in_quotes(job.detail("a")), in_quotes(job.detail("b")))};
  content.setting.push_back(sides_table(job));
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
    table.rows.push_back({heading_of(metric), plain_figure_of(row.a, metric.is_yes_no()).text(),
                          plain_figure_of(row.b, metric.is_yes_no()).text(), plain_difference(row),
                          found.text("differs")});
    content.drawing["differences"][metric.name] = plain_difference(row);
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
    const std::string figure = plain_figure_of(row_estimate(job, found), metric.is_yes_no()).text();
    const std::string bounds = bounds_text(metric, found.figure("low").value_or(-kOpen),
                                           found.figure("high").value_or(kOpen));
    const auto lead = [&](const char* words, const char* column) {
      return found.has(column) && !found.text(column).empty() ? words + found.text(column) : "";
    };
    table.rows.push_back(
        {found.text("scenario"), found.text("name"),
         heading_of(metric) + lead(", given ", "given") + lead(", played with ", "plan"), figure,
         bounds, found.text("verdict")});
    content.drawing["verdicts"].push_back(
        fmt::format("{}\n{} ({})", figure, found.text("verdict"), bounds));
  }
  if (table.rows.empty()) throw DamagedResults("check.csv has no rows");
  content.whose_rules = fmt::format(
      "The values are those of {}, before any expectation changes them.", table.rows[0][0]);
  content.has_one_setting = std::all_of(table.rows.begin(), table.rows.end(), [&](const auto& row) {
    return row[0] == table.rows[0][0];
  });
  table.cut("check.csv");
  content.tables.push_back(std::move(table));
  return content;
}

}  // namespace killdice::service
