#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "service/commands/balance/command.hpp"
#include "service/wording/extent.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/scale.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kLongestGoalHeading = 20;
constexpr std::size_t kMostSettingColumns = 7;
constexpr std::size_t kMostDrawnGoals = 4;

/// A row of balance.csv.
struct Candidate {
  Step setting{};
  std::optional<std::uint64_t> trials{};
  /// Its gap from the one target, or else its miss.
  std::string distance{};
  std::string within{};
};

struct GoalFigures {
  /// Empty unless the designer gave it one.
  std::string name;
  model::Metric metric;
  Band bounds;
  /// One for each candidate.
  std::vector<Point> points{};
};

class BalanceTables {
 public:
  BalanceTables(const Results& results, const Style& style)
      : results_(results), style_(style), has_target_(results.fact("number of goals").empty()) {
    for (const AxisSummary& axis : results.vary) {
      for (const std::string& name : axis.parameters)
        parameters_.push_back(results.parameter(name));
    }
    read_candidates();
    read_goals();
  }

  const std::vector<model::Parameter>& parameters() const { return parameters_; }

  WordedTable candidates_table() const {
    const auto& plans = results_.detail<std::vector<std::string>>("plans");
    WordedTable table{"The candidates", {{"Rank"}}};
    for (const model::Parameter& parameter : parameters_) {
      const bool is_plan = std::find(plans.begin(), plans.end(), parameter.name) != plans.end();
      table.columns.push_back({column_heading(parameter, style_) +
                               (is_plan && !style_.names ? " (chosen in play)" : "")});
    }
    for (std::size_t goal = 0; goal < goals_.size(); ++goal)
      table.columns.push_back({goal_heading(goal)});
    table.columns.push_back({has_target_ ? "Gap" : "Miss"});
    table.columns.push_back({goals_.size() == 1 ? "Within\nthe band" : "Meets\nthem all", true});
    for (const Candidate& candidate : candidates_) {
      const std::size_t place = table.rows.size();
      WordedRow row{candidate.setting.entries, candidate.setting.set};
      row.entries.insert(row.entries.begin(), std::to_string(place + 1));
      for (const GoalFigures& goal : goals_) row.entries.push_back(goal.points[place].text);
      row.entries.insert(row.entries.end(), {candidate.distance, candidate.within});
      table.rows.push_back(std::move(row));
    }
    if (!has_target_)
      table.note = "The miss is that of the worst goal: 1 is on its edge, and less is inside.";
    cut_rows(table, kBalanceFile, style_);
    return table;
  }

  /// Empty if the headings of the candidates say all that there is to say of the goals.
  std::optional<WordedTable> goals_table() const {
    const auto* terms = results_.find_detail<std::vector<std::string>>("goal_terms");
    WordedTable table{"The goals", {{"Goal"}, {"Metric", true}, {"Wanted", true}, {"", true}}};
    bool is_needed = terms != nullptr;
    for (std::size_t place = 0; place < goals_.size(); ++place) {
      const GoalFigures& goal = goals_[place];
      is_needed |= is_numbered(place);
      table.add({std::to_string(place + 1), style_.heading(goal.metric), wanted(goal),
                 spaced({goal.name.empty() ? "" : in_quotes(goal.name),
                         terms != nullptr && place < terms->size()
                             ? style_.labelled(results_, (*terms)[place])
                             : ""})});
    }
    return is_needed && !has_target_ ? std::optional(table) : std::nullopt;
  }

  Chart chart() const {
    StepAxis rows;
    for (std::size_t place = 0; place < std::min(candidates_.size(), kMostDrawnRows); ++place) {
      rows.steps.push_back(candidates_[place].setting);
      if (parameters_.size() > kMostSettingColumns)
        rows.steps.back() = {fmt::format("Rank {}", place + 1), kNone, rows.steps.back().set};
    }
    if (parameters_.size() <= kMostSettingColumns) {
      for (const model::Parameter& each : parameters_) rows.columns.push_back(style_.heading(each));
    }
    const std::size_t drawn = std::min(goals_.size(), kMostDrawnGoals);
    Chart chart{.name = kCandidatesFigure,
                .title = goals_.size() == 1 ? "The settings nearest the target"
                                            : "The settings nearest the goals",
                .across = drawn};
    for (std::size_t goal = 0; goal < drawn; ++goal) chart.panels.push_back({panel(goal, rows)});
    chart.keys = keys_in_use(chart, {{Tone::band, "Target band"},
                                     {Tone::good, "Within it"},
                                     {Tone::unsure, "Too close to call"},
                                     {Tone::bad, "Outside it"}});
    chart.caption = spaced(
        {"The nearest is at the top.",
         drawn < goals_.size()
             ? fmt::format("These are the first {} of the {} goals.", drawn, goals_.size())
             : "",
         results_.is_exact
             ? ""
             : "Lines are 95% intervals, from fresh trials that played no part in the search."});
    return chart;
  }

 private:
  void read_candidates() {
    for (const auto row = results_.table(kBalanceFile); row->next();) {
      Candidate candidate{.trials = row->count("trials"), .within = row->text("within")};
      Step& step = candidate.setting;
      for (const model::Parameter& parameter : parameters_) {
        step.entries.push_back(value_entry(*row, parameter.name, style_));
        step.text += fmt::format("{}{} {}", step.text.empty() ? "" : ", ",
                                 style_.heading(parameter), step.entries.back());
        if (row->figure("estimate"))
          step.set[parameter.name] = value_entry(*row, parameter.name, {.names = true});
      }
      // The last column is the miss, whatever it had to be called.
      const std::optional<double> miss = row->figure(row->columns().back());
      candidate.distance = has_target_ ? gap_text(*row) : miss ? decimal_text(*miss, 2) : "unknown";
      candidates_.push_back(std::move(candidate));
    }
  }

  std::string gap_text(const Rows& row) const {
    const analysis::Estimate found = read_estimate(row, row.count("trials"));
    if (!found.exists()) return "unknown";
    const Scale scale(results_.metric().is_yes_no(), percent_decimals(found.trials));
    const double target = results_.detail<double>("target");
    if (!found.trials) return scale.change(row.number("gap"));
    if (!found.interval) return "unclear";
    return scale.change(row.number("gap"),
                        {found.interval->low - target, found.interval->high - target});
  }

  void read_goals() {
    std::size_t read = 0;
    for (const auto row = results_.table(kGoalsFile); row->next(); ++read) {
      if (row->count("rank") == 1) {
        const std::string name = row->text("goal");
        const model::Metric& metric = results_.metric(row->text("metric"));
        const bool is_named = name.find('=') == std::string::npos && name != metric.name;
        goals_.push_back({is_named ? name : "", metric, bounds_in(*row)});
      }
      if (goals_.empty() || read / goals_.size() >= candidates_.size()) break;
      GoalFigures& goal = goals_[read % goals_.size()];
      Point point = point_of(read_estimate(*row, candidates_[read / goals_.size()].trials),
                             goal.metric.is_yes_no());
      const std::string within = row->text("within");
      point.tone = within == "yes" ? Tone::good : within == "no" ? Tone::bad : Tone::unsure;
      goal.points.push_back(std::move(point));
    }
    const auto is_whole_goal = [&](const GoalFigures& goal) {
      return goal.points.size() == candidates_.size();
    };
    if (goals_.empty() || !std::all_of(goals_.begin(), goals_.end(), is_whole_goal))
      throw DamagedResults("goals.csv lacks a rank of balance.csv");
  }

  static std::string wanted(const GoalFigures& goal) {
    return bounds_text(goal.metric, goal.bounds.low, goal.bounds.high);
  }

  /// Where names are wanted, a goal goes by its number if its metric's is long or is another's too.
  bool is_numbered(std::size_t goal) const {
    const std::string& name = goals_[goal].metric.name;
    const auto is_alike = [&](const GoalFigures& other) { return other.metric.name == name; };
    return style_.names && goals_.size() > 1 &&
           (name.size() > kLongestGoalHeading ||
            std::count_if(goals_.begin(), goals_.end(), is_alike) > 1);
  }

  std::string goal_heading(std::size_t place) const {
    const GoalFigures& goal = goals_[place];
    if (has_target_) return style_.mean_heading(goal.metric);
    const bool by_metric = style_.names || goal.name.empty();
    const std::string title = by_metric ? style_.heading(goal.metric) : goal.name;
    return (is_numbered(place) ? fmt::format("Goal {}", place + 1) : title) + ":\n" + wanted(goal);
  }

  Intervals panel(std::size_t place, const StepAxis& rows) const {
    const GoalFigures& goal = goals_[place];
    std::vector<Point> points = goal.points;
    points.resize(rows.steps.size());
    Extent extent;
    extent.add(points);
    extent.add({goal.bounds.low, goal.bounds.high});
    return {rows, extent.axis(goal_heading(place), goal.metric.is_yes_no()), std::move(points),
            std::vector(rows.steps.size(), goal.bounds), (goal.bounds.low + goal.bounds.high) / 2};
  }

  const Results& results_;
  const Style& style_;
  /// Whether there is one goal, which is a figure and not a range.
  bool has_target_;
  /// Those that were tuned, and then the plans.
  std::vector<model::Parameter> parameters_;
  std::vector<Candidate> candidates_;
  std::vector<GoalFigures> goals_;
};

std::string search_effort(const Results& results) {
  const std::optional<std::uint64_t> settings = count_detail(results, "settings");
  if (!settings) return {};
  const std::string searched = "Searched " + grouped_count(*settings, "setting");
  if (!results.is_exact) {
    return fmt::format(
        "{} in {} trials. The figures are from fresh trials, and their intervals hold jointly at "
        "95%.",
        searched, rounded_count(results.detail<double>("trials")));
  }
  const std::uint64_t refused = count_detail(results, "refused").value_or(0);
  if (refused == 0) return searched + ".";
  return fmt::format("{}. The exact engine cannot reach {} more.", searched, grouped(refused));
}

}  // namespace

Content present_balance(const Results& results, const Style& style) {
  const BalanceTables tables(results, style);
  Content content{.sentence = style.sentence(results),
                  .effort = search_effort(results),
                  .figures = {{tables.chart()}},
                  .tables = {tables.candidates_table()}};
  if (std::optional<WordedTable> goals = tables.goals_table())
    content.tables.push_back(std::move(*goals));
  for (const model::Parameter& parameter : tables.parameters()) content.mark_varied(parameter.name);
  return content;
}

}  // namespace killdice::service
