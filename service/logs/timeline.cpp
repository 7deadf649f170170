#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "service/logs/present.hpp"
#include "service/logs/tables.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kMostTimelinePanels = 6;
/// A step that fewer battles come to is left out of what is said of the lead.
constexpr double kRareStep = 0.05;
constexpr double kSettled = 0.9;
constexpr double kEven = 0.5;

struct Moment {
  double reached;
  analysis::Estimate mean;
  double p05;
  double p95;
  std::optional<double> leader_wins;
};

/// One name in one cell, by step.
using Course = std::map<int, Moment>;

class Timeline {
 public:
  Timeline(const Results& results, const std::vector<LoggedCell>& cells)
      : cells_(cells),
        step_name_(results.fact("steps")),
        may_be_drawn_(std::any_of(results.metrics.begin(), results.metrics.end(),
                                  [](const auto& one) { return one.is_a_draw(); })) {
    for (const auto row = results.table(kTimelineFile); row->next();) {
      const std::uint64_t cell = row->count("cell").value_or(0) - 1;
      if (cell >= cells.size()) break;
      const std::string name = row->text("name");
      if (courses_.try_emplace(name, cells.size()).second) names_.push_back(name);
      const auto step = static_cast<int>(row->count("step").value_or(0));
      courses_[name][cell][step] = {
          row->number("reached"), read_estimate(*row, cells[cell].trials, "mean"),
          row->number("p05"), row->number("p95"), row->figure("leader_wins")};
      if (row->figure("leader_wins")) lead_ = name;
      steps_.insert(step);
    }
  }

  bool empty() const { return names_.empty(); }

  WordedTable table(std::size_t cell, const Style& style) const {
    WordedTable table{
        .title = spaced({"Timeline", cells_[cell].label.empty() ? "" : "of", cells_[cell].label}),
        .columns = {{step_name_}, {"Battles that\nget there"}},
        .folded = style.figures};
    for (const std::string& name : names_) table.columns.push_back({name + ",\naverage"});
    if (!lead_.empty()) table.columns.push_back({"The leader\nwins"});
    for (const int step : steps_) {
      std::vector<std::string> entries;
      double reached = 0;
      for (const std::string& name : names_) {
        const Moment* moment = at(name, cell, step);
        entries.push_back(moment != nullptr ? plain_figure_of(moment->mean, false).text() : "");
        if (moment != nullptr) reached = std::max(reached, moment->reached);
      }
      if (reached == 0) continue;
      entries.insert(entries.begin(), {std::to_string(step), percent_text(reached, 1)});
      const Moment* lead = lead_.empty() ? nullptr : at(lead_, cell, step);
      if (!lead_.empty())
        entries.push_back(lead != nullptr && lead->leader_wins ? percent_text(*lead->leader_wins, 1)
                                                               : "");
      table.add(std::move(entries));
    }
    cut_rows(table, kTimelineFile, style, kMostDrawnRows);
    return table;
  }

  Chart chart() const {
    Chart chart{.name = "timeline", .title = "How the battle goes", .across = 2};
    chart.caption = fmt::format(
        "Averages over the battles that come to each {}. Nine battles in ten are within the band; "
        "for a yes or a no it is the 95% interval.",
        step_name_);
    for (std::size_t place = 0; place < std::min(names_.size(), kMostTimelinePanels); ++place) {
      const bool is_share = is_yes_no(names_[place]);
      Curves drawn = curves(names_[place], {names_[place]}, [&](const Moment& moment) {
        Point point = point_of(moment.mean, false);
        if (!is_share)
          std::tie(point.low, point.high) =
              std::pair(std::min(moment.p05, point.value), std::max(moment.p95, point.value));
        return point;
      });
      if (names_[place] == lead_ && !is_share) drawn.guide = 0;
      chart.panels.push_back({std::move(drawn), names_[place]});
    }
    bool some_end_early = false;
    Curves going_on =
        curves(names_.front(), {"Share of battles", true, 0, 1}, [&](const Moment& moment) {
          some_end_early |= moment.reached < kSettled;
          return Point{.value = moment.reached, .text = percent_text(moment.reached, 1)};
        });
    if (some_end_early) chart.panels.push_back({std::move(going_on), "Battles that get this far"});
    if (lead_.empty()) return chart;
    const auto wins = [](const Moment& moment) {
      return moment.leader_wins
                 ? Point{.value = *moment.leader_wins, .text = percent_text(*moment.leader_wins, 1)}
                 : Point{};
    };
    chart.panels.push_back(
        {curves(lead_, {"Chance", true, 0, 1}, wins), "The leader goes on to win"});
    return chart;
  }

  /// By when the leader wins nine times in ten, and how often a side comes back. Empty if there is
  /// no lead.
  std::string sentence(std::size_t cell, const std::string& result) const {
    if (lead_.empty()) return {};
    std::vector<std::pair<int, double>> wins;
    for (const auto& [step, moment] : courses_.at(lead_)[cell]) {
      if (moment.leader_wins && moment.reached >= kRareStep)
        wins.emplace_back(step, *moment.leader_wins);
    }
    if (wins.empty()) return {};
    const std::string whose = cells_[cell].label.empty() ? "" : "In " + cells_[cell].label + ":";
    if (std::all_of(wins.begin(), wins.end(), [](const auto& one) { return one.second < kEven; })) {
      return spaced(
          {whose, fmt::format("The side that {0} shows ahead mostly loses. The first thing tracked "
                              "is taken for the lead, and should be above 0 when {1} is likelier.",
                              lead_, result)});
    }
    const auto settled = std::find_if(wins.rbegin(), wins.rend(), [](const auto& one) {
                           return one.second < kSettled;
                         }).base();
    const std::string leader = lead_ == "lead" ? "the leader" : "the leader by " + lead_;
    const auto& [middle, of_middle] = wins[(wins.size() - 1) / 2];
    return spaced(
        {whose,
         settled == wins.end() ? fmt::format("Even at {} {}, {} wins less than nine times in ten.",
                                             step_name_, wins.back().first, leader)
                               : fmt::format("From {} {} on, {} wins at least nine times in ten.",
                                             step_name_, settled->first, leader),
         fmt::format("The side that is behind at {} {} comes back{} {} of the time.", step_name_,
                     middle, may_be_drawn_ ? ", or draws," : "", percent_text(1 - of_middle, 0))});
  }

 private:
  const Moment* at(const std::string& name, std::size_t cell, int step) const {
    const Course& course = courses_.at(name)[cell];
    const auto found = course.find(step);
    return found != course.end() ? &found->second : nullptr;
  }

  bool is_yes_no(const std::string& name) const {
    const auto fits = [](const auto& one) { return one.second.p05 >= 0 && one.second.p95 <= 1; };
    return std::all_of(
        courses_.at(name).begin(), courses_.at(name).end(),
        [&](const Course& course) { return std::all_of(course.begin(), course.end(), fits); });
  }

  template <class PointOf>
  Curves curves(const std::string& name, ValueAxis axis, const PointOf& point_for) const {
    Curves drawn{{step_name_}, std::move(axis)};
    for (const LoggedCell& cell : cells_) drawn.series.push_back({cell.label});
    for (const int step : steps_) {
      drawn.steps.steps.push_back({std::to_string(step), static_cast<double>(step)});
      for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
        const Moment* moment = at(name, cell, step);
        drawn.series[cell].points.push_back(moment != nullptr ? point_for(*moment) : Point{});
      }
    }
    return drawn;
  }

  const std::vector<LoggedCell>& cells_;
  std::string step_name_;
  bool may_be_drawn_;
  std::vector<std::string> names_;
  std::string lead_;
  std::set<int> steps_;
  std::map<std::string, std::vector<Course>> courses_;
};

}  // namespace

void add_timeline(const Results& results, const std::vector<LoggedCell>& cells, const Style& style,
                  Content& content) {
  if (!results.has_table(kTimelineFile)) return;
  const Timeline timeline(results, cells);
  if (timeline.empty()) return;
  Chart chart = timeline.chart();
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    content.tables.push_back(timeline.table(cell, style));
    const std::string sentence = timeline.sentence(cell, mention(results.metrics.front(), style));
    if (sentence.empty()) continue;
    content.remarks.push_back(sentence);
    chart.caption = spaced({chart.caption, sentence});
  }
  if (style.figures) content.add_figure_early(std::move(chart));
}

}  // namespace killdice::service
