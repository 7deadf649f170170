#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "analysis/axes.hpp"
#include "model/wording.hpp"
#include "service/commands/balance/command.hpp"
#include "service/commands/balance/inquiry.hpp"
#include "service/commands/sweep/summary.hpp"
#include "service/wording/findings.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/scale.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

using analysis::BalanceQuestion;
using analysis::Finalist;
using analysis::Verdict;

constexpr std::size_t kLongestGoalName = 20;
/// In the order of `Verdict`.
constexpr std::array<const char*, 3> kWithin = {"yes", "no", "unsure"};

std::string within_text(Verdict within) { return kWithin[static_cast<std::size_t>(within)]; }

/// The arguments must outlive it.
class BalanceFindings {
 public:
  BalanceFindings(const BalanceQuestion& question, const analysis::Balance& found)
      : question_(question),
        found_(found),
        grid_(analysis::balance_grid(question)),
        names_(grid_.varied_names()) {
    for (const model::Axis& axis : question.tune) tuned_ += axis.parameters.size();
    for (const analysis::Goal& goal : question.goals)
      metrics_.push_back(goal.measure.describe(question.settings.kind()));
  }

  /// The finalists with this verdict.
  std::size_t count(Verdict within) const {
    return std::count_if(found_.finalists.begin(), found_.finalists.end(),
                         [&](const Finalist& finalist) { return finalist.within == within; });
  }

  /// Whether more trials might show a setting to meet the goals that is not yet known to.
  bool is_unsettled() const { return count(Verdict::unsure) > 0 || found_.unlisted_hopefuls > 0; }

  /// The columns that the players chose.
  std::vector<std::string> plans() const {
    return {names_.begin() + static_cast<std::ptrdiff_t>(tuned_), names_.end()};
  }

  formats::Table table() const {
    formats::Table all{{"rank"}};
    all.columns.insert(all.columns.end(), names_.begin(), names_.end());
    // A rules file's parameter called `miss` keeps that column.
    const bool miss_is_taken = std::count(names_.begin(), names_.end(), "miss") > 0;
    all.columns.insert(all.columns.end(), {"estimate", "ci_low", "ci_high", "gap", "within",
                                           "trials", miss_is_taken ? "worst miss" : "miss"});
    for (const Finalist& finalist : found_.finalists) {
      formats::Record record = {std::uint64_t{all.records.size() + 1}};
      for (const model::Value& value : grid_.values(finalist.cell)) record.emplace_back(value);
      record.emplace_back(finalist.estimate().mean);
      add_interval(record, finalist.estimate().interval);
      record.insert(record.end(), {finalist.goals.front().gap, within_text(finalist.within),
                                   formats::field_of(finalist.estimate().trials), finalist.miss});
      all.records.push_back(std::move(record));
    }
    return all;
  }

  formats::Table goals_table() const {
    formats::Table all{
        {"rank", "goal", "metric", "estimate", "ci_low", "ci_high", "low", "high", "within"}};
    std::uint64_t rank = 0;
    for (const Finalist& finalist : found_.finalists) {
      ++rank;
      for (std::size_t index = 0; index < metrics_.size(); ++index) {
        const analysis::Goal& goal = question_.goals[index];
        const analysis::GoalResult& found = finalist.goals[index];
        formats::Record record = {rank, goal.name, metrics_[index].name, found.estimate.mean};
        add_interval(record, found.estimate.interval);
        record.insert(record.end(), {goal.low, goal.high, within_text(found.within)});
        all.records.push_back(std::move(record));
      }
    }
    return all;
  }

  std::string sentence() const {
    if (const analysis::Goal* unfit = unfit_goal()) {
      return fmt::format("No trial fits {}{}, so no setting can be judged. Give a wider test{}.",
                         in_quotes(model::given_in(unfit->measure.expressions)->text),
                         has_one_goal() ? "" : " in the goal " + in_quotes(unfit->name),
                         found_.trials == 0 ? "" : ", or more trials");
    }
    const Finalist& best = found_.finalists.front();
    const std::string played =
        plans().empty() ? "" : ", played with " + describe(best, tuned_, names_.size());
    // Otherwise a search over what has no effect would read as a success.
    const std::vector<std::string> idle = idle_parameters();
    const std::string warning =
        idle.empty()
            ? ""
            : fmt::format(
                  "{} changed nothing in {}, so no value of {} {} another. ",
                  model::list_of(idle, "and"), subject(), idle.size() == 1 ? "it" : "theirs",
                  found_.trials == 0 ? "is better than" : "can be told by these trials from");
    const std::string text = fmt::format("{}{} The nearest is {}{}, {}.", warning, verdict_text(),
                                         describe(best, 0, tuned_), played, figures_text(best));
    const model::Expression* given = common_given(question_);
    return given != nullptr ? given_sentence(given->text, text) : text;
  }

  /// What sets each goal apart besides its metric and bounds: its given test, its changes and its
  /// best play. Empty if no goal has any.
  std::vector<std::string> goal_terms() const {
    const model::Kind& kind = question_.settings.kind();
    std::vector<std::string> all;
    for (const analysis::Goal& goal : question_.goals) {
      const std::string best =
          changes_text(kind, found_.finalists.front().goals[all.size()].choices);
      const model::Expression* given = model::given_in(goal.measure.expressions);
      all.push_back(spaced({given != nullptr ? "given " + given->text : "",
                            goal.changes.empty() ? "" : "with " + changes_text(kind, goal.changes),
                            best.empty() ? "" : "by best play, which for rank 1 is " + best}));
    }
    if (std::count(all.begin(), all.end(), "") == std::ssize(all)) all.clear();
    return all;
  }

  /// Those that changed nothing, and what in: the metric, or "any goal".
  std::vector<std::string> idle_parameters() const {
    if (unfit_goal() != nullptr) return {};
    std::vector<std::string> idle;
    idle.reserve(found_.idle_axes.size());
    for (const std::size_t axis : found_.idle_axes)
      idle.push_back(analysis::axis_name(grid_, axis));
    return idle;
  }

  std::string subject() const { return has_one_goal() ? metrics_.front().name : "any goal"; }

 private:
  bool has_one_goal() const { return metrics_.size() == 1; }
  /// What a setting does that meets the goals, after the verb that `is_plural` makes agree.
  std::string aim_text(bool is_plural) const {
    const char* const s = is_plural ? "" : "s";
    if (metrics_.size() == 2) return fmt::format("meet{} both goals", s);
    if (!has_one_goal()) return fmt::format("meet{} all {} goals", s, metrics_.size());
    const analysis::Goal& goal = question_.goals.front();
    const model::Metric& metric = metrics_.front();
    if (!goal.target) {
      return fmt::format("bring{} {} {} {}", s, metric.name, goal.has_width() ? "within" : "to",
                         bounds_text(metric, goal.low, goal.high));
    }
    const Scale scale(metric.is_yes_no(), 0);
    return fmt::format("bring{} {} within {} of {}", s, metric.name,
                       scale.given_size(goal.tolerance), scale.given_level(*goal.target));
  }

  /// The first goal in which even the nearest setting has no figure, as no trial fits its test.
  const analysis::Goal* unfit_goal() const {
    for (std::size_t index = 0; index < metrics_.size(); ++index) {
      const analysis::Goal& goal = question_.goals[index];
      if (model::given_in(goal.measure.expressions) != nullptr &&
          !found_.finalists.front().goals[index].estimate.exists())
        return &goal;
    }
    return nullptr;
  }

  std::string verdict_text() const {
    if (const std::size_t sure = count(Verdict::inside); sure > 0) {
      const bool maybe_more = found_.refused > 0 || is_unsettled() ||
                              (sure == found_.finalists.size() && sure < found_.settings);
      return fmt::format("{}{} {}.", maybe_more ? "At least " : "", grouped_count(sure, "setting"),
                         aim_text(sure > 1));
    }
    if (is_unsettled())
      return fmt::format("It takes more trials to tell whether any setting {}.", aim_text(false));
    return fmt::format("No setting{} {}.", found_.refused > 0 ? " that this engine can reach" : "",
                       aim_text(false));
  }

  std::string figures_text(const Finalist& finalist) const {
    const auto figure = [&](std::size_t goal) {
      return figure_of(finalist.goals[goal].estimate, metrics_[goal].is_yes_no()).text();
    };
    if (has_one_goal()) return "at " + figure(0);
    std::vector<std::string> parts;
    parts.reserve(metrics_.size());
    for (std::size_t goal = 0; goal < metrics_.size(); ++goal)
      parts.push_back(goal_name(goal) + " is " + figure(goal));
    return "where " + model::list_of(parts, "and");
  }

  /// Its metric's name, or its own if that does not tell it from the others.
  std::string goal_name(std::size_t goal) const {
    const auto is_alike = [&](const model::Metric& metric) {
      return metric.name == metrics_[goal].name;
    };
    const bool is_plain = std::count_if(metrics_.begin(), metrics_.end(), is_alike) == 1 &&
                          metrics_[goal].name.size() <= kLongestGoalName;
    return is_plain ? metrics_[goal].name : in_quotes(question_.goals[goal].name);
  }

  /// Some of a finalist's columns, in words.
  std::string describe(const Finalist& finalist, std::size_t first, std::size_t end) const {
    const std::vector<model::Change> all = analysis::changes_of(grid_, finalist.cell);
    const std::span part = std::span(all).subspan(first, end - first);
    return changes_text(question_.settings.kind(), {part.begin(), part.end()});
  }

  const analysis::BalanceQuestion& question_;
  const analysis::Balance& found_;
  analysis::Grid grid_;
  /// One for each goal.
  std::vector<model::Metric> metrics_;
  /// The grid's columns. The first `tuned_` make a setting, and the rest are plans.
  std::vector<std::string> names_;
  std::size_t tuned_ = 0;
};

}  // namespace

const model::Expression* common_given(const BalanceQuestion& question) {
  const model::Expression* first = model::given_in(question.goals.front().measure.expressions);
  for (const analysis::Goal& goal : question.goals) {
    const model::Expression* own = model::given_in(goal.measure.expressions);
    if (first == nullptr || own == nullptr || own->identity != first->identity) return nullptr;
  }
  return first;
}

std::vector<std::string> balance_columns(const BalanceQuestion& question) {
  return BalanceFindings(question, {}).table().columns;
}

Answer balance_answer(const BalanceQuestion& question, const analysis::Balance& found) {
  const BalanceFindings findings(question, found);
  const analysis::Goal& first = question.goals.front();
  Answer answer{.sentence = findings.sentence(),
                .tables = {{kBalanceFile, with_distinct_columns(findings.table())},
                           {kGoalsFile, findings.goals_table()}},
                .details = {{"target", first.middle()},
                            {"tolerance", first.unit()},
                            {"plans", findings.plans()},
                            {"settings", static_cast<double>(found.settings)},
                            {"refused", static_cast<double>(found.refused)},
                            {"trials", static_cast<double>(found.trials)}},
                .met = findings.count(analysis::Verdict::inside) > 0 || findings.is_unsettled()};
  if (const std::vector<std::string> terms = findings.goal_terms(); !terms.empty())
    answer.details.emplace_back("goal_terms", terms);
  note_idle(answer, findings.idle_parameters(), findings.subject());
  return answer;
}

}  // namespace killdice::service
