#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "analysis/axes.hpp"
#include "service/commands/sensitivity/text.hpp"
#include "service/report/content.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

using analysis::Influence;

constexpr double kUnknownMargin = std::numeric_limits<double>::infinity();

std::optional<analysis::Figure> row_figure(const SavedTable& row, const std::string& column,
                                           const std::string& stem) {
  const std::optional<double> value = row.figure(column);
  const std::optional<analysis::Interval> interval = row.interval(stem + "_low", stem + "_high");
  if (!value || !interval) return std::nullopt;
  return analysis::Figure{*value, *interval};
}

/// A study as its four tables tell it. Release 1.0.0 kept no margins for the swings and the steps,
/// so theirs are then made of the effects', which errs on the wide side.
class SavedStudy {
 public:
  explicit SavedStudy(const SavedJob& job) : job_(job) {
    read_effects();
    read_spread();
    read_worth();
    read_indices();
  }

  const analysis::Sensitivity& found() const { return found_; }
  const std::vector<std::string>& names() const { return names_; }

  /// Its parameters go by their labels, as the page's sentences do.
  analysis::Grid grid() const {
    std::vector<model::Parameter> parameters;
    for (const std::string& name : names_) {
      model::Parameter& parameter = parameters.emplace_back(job_.parameter(name));
      parameter.name = in_quotes(parameter.label);
    }
    return {model::Settings(*kind_with(std::move(parameters))), axes_,
            std::numeric_limits<std::uint64_t>::max()};
  }

 private:
  std::size_t axis_named(const std::string& name) const {
    const auto found = std::find(names_.begin(), names_.end(), name);
    if (found == names_.end()) throw DamagedResults("effects.csv has no " + name);
    return found - names_.begin();
  }

  void read_effects() {
    for (SavedTable row = job_.table("effects.csv"); row.next();) {
      if (names_.empty() || names_.back() != row.text("parameter")) {
        axes_.push_back({{names_.size()}, {}});
        names_.push_back(row.text("parameter"));
        effects_.emplace_back();
      }
      axes_.back().values.push_back(row.value("value"));
      effects_.back().push_back(row_figure(row, "mean", "ci"));
    }
  }

  void read_spread() {
    SavedTable row = job_.table("readings.csv");
    if (!row.next()) throw DamagedResults("readings.csv has no rows");
    const double unsaved = job_.is_exact() ? 0 : kUnknownMargin;
    found_.design =
        job_.detail("method") == "grid" ? analysis::Design::grid : analysis::Design::sobol;
    found_.trials = row.has("trials") ? row.count("trials") : job_.usual_trials();
    found_.spread = {row.number("min"), row.number("p05"), row.number("p50"), row.number("p95"),
                     row.number("max")};
    found_.spread.margin = row.figure("margin").value_or(unsaved);
    const std::optional<double> own = row.figure("scenario");
    if (own && found_.spread.margin < kUnknownMargin) {
      found_.scenario = {
          *own, {}, row.interval("scenario_low", "scenario_high"), row.count("scenario_trials")};
    }
  }

  double effect_margin(std::size_t axis, std::size_t step) const {
    if (step >= effects_[axis].size()) throw DamagedResults("worth.csv has too many steps");
    const std::optional<analysis::Figure>& effect = effects_[axis][step];
    return effect ? effect->longer_arm() : 0;
  }

  void read_worth() {
    if (const std::string unit = job_.detail("unit"); !unit.empty()) found_.unit = axis_named(unit);
    std::vector<std::size_t> steps(names_.size());
    for (SavedTable row = job_.table("worth.csv"); row.next();) {
      const std::size_t axis = axis_named(row.text("parameter"));
      const std::size_t step = steps[axis]++;
      const double change = row.figure("change").value_or(0);
      const double arm = effect_margin(axis, step) + effect_margin(axis, step + 1);
      found_.worth.push_back({axis, step, row.figure("change"),
                              row_figure(row, "in_units", "in_units"),
                              row.interval("change_low", "change_high")
                                  .value_or(analysis::Interval{change - arm, change + arm})});
      if (const std::optional<double> miss = row.figure("fit_error")) {
        found_.fit = {*miss, analysis::is_poor_fit(*miss, found_.spread, job_.metric().is_yes_no()),
                      row.figure("fit_margin").value_or(found_.spread.margin)};
      }
    }
  }

  void read_indices() {
    for (SavedTable row = job_.table("sensitivity.csv"); row.next();) {
      const std::size_t axis = axis_named(row.text("parameter"));
      Influence& influence = found_.influences.emplace_back(Influence{
          axis, row_figure(row, "first_order", "first_order").value_or(analysis::Figure{}),
          row_figure(row, "total", "total").value_or(analysis::Figure{}), effects_[axis],
          row.number("swing")});
      double arm = 0;
      for (std::size_t step = 0; step < effects_[axis].size(); ++step) {
        arm = std::max(arm, 2 * effect_margin(axis, step));
      }
      influence.swing_interval =
          row.interval("swing_low", "swing_high")
              .value_or(
                  analysis::Interval{std::max(0.0, influence.swing - arm), influence.swing + arm});
      const std::string trend = row.text("monotone");
      if (!trend.empty()) influence.trend = analysis::Trend::neither;
      if (trend == "up") influence.trend = analysis::Trend::up;
      if (trend == "down") influence.trend = analysis::Trend::down;
    }
    if (found_.influences.empty()) throw DamagedResults("sensitivity.csv has no rows");
  }

  const SavedJob& job_;
  analysis::Sensitivity found_;
  /// For each axis.
  std::vector<std::string> names_;
  std::vector<model::Axis> axes_;
  std::vector<std::vector<std::optional<analysis::Figure>>> effects_;
};

/// "Swing (points)".
std::string change_heading(const std::string& what, const model::Metric& metric) {
  const std::string unit = metric.is_yes_no() ? "points" : metric.unit;
  return unit.empty() ? what : fmt::format("{} ({})", what, unit);
}

std::string trend_words(const Influence& influence) {
  if (!influence.trend) return {};
  if (*influence.trend == analysis::Trend::neither) return "no trend";
  return *influence.trend == analysis::Trend::up ? "raises it" : "lowers it";
}

ReportTable shares_table(const SavedJob& job, const SavedStudy& study,
                         const SensitivityText& text) {
  ReportTable table{
      "Each rule's share of the variation",
      {"Rule", "Alone", "In all", change_heading("Swing", job.metric()), "More of it"},
      {0, 4},
      "The swing is the gap between the highest and lowest points of the rule's effect curve."};
  for (const Influence& influence : study.found().influences) {
    table.rows.push_back({job.parameter(study.names()[influence.axis]).label,
                          share_figure(influence.first_order).text(),
                          share_figure(influence.total).text(), text.swing(influence).text(),
                          trend_words(influence)});
  }
  return table;
}

ReportTable steps_table(const SavedJob& job, const SavedStudy& study, const analysis::Grid& grid,
                        const SensitivityText& text) {
  const analysis::Sensitivity& found = study.found();
  ReportTable table{
      "What each step is worth", {"Rule", "Step", change_heading("Change", job.metric())}, {0, 1}};
  const bool priced = std::any_of(found.worth.begin(), found.worth.end(),
                                  [](const analysis::Worth& worth) { return worth.in_units; });
  for (const analysis::Worth& worth : found.worth) {
    const auto value = [&](std::size_t step) {
      return value_words(analysis::axis_value(grid, worth.axis, step));
    };
    table.rows.push_back({grid.base().kind().parameters[worth.axis].label,
                          value(worth.step) + " → " + value(worth.step + 1), text.change(worth)});
    if (priced) table.rows.back().push_back(worth.in_units ? text.in_units(worth) : "–");
  }
  if (priced && found.unit) {
    table.headings.push_back("Worth, in " + heading_of(grid.base().kind().parameters[*found.unit]));
    const std::string warning = text.worth_warning("unit");
    table.note = spaced({"Worth comes from a fit in which the rules' effects add up.",
                         warning.empty() ? "" : "Warning: " + warning});
  }
  table.cut("worth.csv");
  return table;
}

Json spread_labels(const analysis::Sensitivity& found, const SensitivityText& text) {
  if (found.spread.margin == kUnknownMargin) {
    return {{"min", ""},
            {"max", ""},
            {"scenario", ""},
            {"margin", ""},
            {"note",
             "The release that saved these kept no margin for them, so they have no numbers here. "
             "Luck stretches the range; run the command again, into a new folder, to see by how "
             "much."}};
  }
  return {{"min", text.level(found.spread.min)},
          {"max", text.level(found.spread.max)},
          {"scenario", text.scenario()},
          {"note", ""},
          {"margin", found.trials ? "Both ends, the band and the median are each to within " +
                                        text.spread_margin() + "."
                                  : ""}};
}

}  // namespace

ReportContent sensitivity_content(const SavedJob& job) {
  const SavedStudy study(job);
  const analysis::Grid grid = study.grid();
  model::Metric metric = job.metric();
  metric.name = in_quotes(metric.label);
  const bool readings = job.detail("answer").find(kPlausibleReadings) != std::string::npos;
  const SensitivityText text(grid, metric, study.found(), readings);

  ReportContent content{text.sentence(), {shares_table(job, study, text)}};
  if (!study.found().worth.empty()) content.tables.push_back(steps_table(job, study, grid, text));
  content.drawing["spread"] = spread_labels(study.found(), text);
  for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
    const std::string& name = study.names()[axis];
    content.mark_varied(name);
    content.spans[name] = span_words(grid, axis, 0);
    for (std::size_t step = 0; step < grid.axes()[axis].steps(); ++step) {
      content.drawing["steps"][name].push_back(value_words(analysis::axis_value(grid, axis, step)));
    }
  }
  return content;
}

}  // namespace killdice::service
