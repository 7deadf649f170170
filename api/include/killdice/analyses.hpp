#pragma once

#include <cstddef>
#include <killdice/export.hpp>
#include <killdice/job.hpp>
#include <killdice/scenario.hpp>
#include <killdice/tally.hpp>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

// Each analysis gives the figures of the command of its name. It throws Error for bad input before
// any trial is played, and within a moment of a request to stop.
namespace killdice {

/// Where an interval lies against some bounds.
enum class Verdict {
  inside,   ///< all of it is within them
  outside,  ///< none of it is
  unsure,   ///< it crosses one; more trials may decide
};

/// What `balance` aims for.
struct Target {
  /// The mean wanted of the job's metric of interest.
  double value = 0.5;
  /// How near counts as on target.
  double tolerance = 0.02;
  /// The number of settings to list.
  std::size_t top = 10;
  /// Written as `Job::vary` is. For each setting a player picks the plan that is highest...
  std::vector<std::string> max_over{};
  /// ...knowing that his opponent will reply with the one that is lowest.
  std::vector<std::string> min_over{};
  /// In place of `value`: goals, each as after `--target`: "turns=6..10".
  std::vector<std::string> goals{};
  /// In place of either: the scenario's [[expect]] entries.
  bool expectations = false;
};

/// How a setting meets one goal.
struct GoalResult {
  std::string goal{};                 ///< as it was written, or the expectation's name
  std::string metric{};               ///< what it is about
  double low = 0;                     ///< the least that it allows
  double high = 0;                    ///< the most that it allows
  Estimate estimate{};                ///< from fresh trials
  Verdict verdict = Verdict::unsure;  ///< the interval against those bounds
};

/// A setting that comes near the target.
struct Finalist {
  /// The tuned values, and then the plans chosen.
  std::vector<Setting> settings{};
  /// The first goal's, from fresh trials. The finalists' intervals hold jointly.
  Estimate estimate{};
  /// `inside` if it is so for every goal, and `outside` if it is for any.
  Verdict verdict = Verdict::unsure;
  /// The worst goal's distance from its middle, in half-widths: 1 is on its edge.
  double miss = 0;
  /// One for each goal.
  std::vector<GoalResult> goals{};
};

/// Which of the job's cells come nearest the target? The nearest is first.
KILLDICE_EXPORT std::vector<Finalist> balance(const Job& job, const Target& target,
                                              const std::stop_token& stop = {});

/// What one value of a parameter does.
struct Effect {
  /// The parameter's value, as text.
  std::string value{};
  /// The metric there, averaged over the other parameters. Empty if too few points fell on it.
  std::optional<Estimate> mean{};
  /// The change in the unit that would do as much as the step to the next value. Empty for the last
  /// value, and wherever the fit cannot say.
  std::optional<Estimate> worth{};
};

/// What one varied parameter does to the metric of interest.
struct Influence {
  /// Its name, or the names of those that move together, joined by `+`.
  std::string parameter{};
  /// Its share of the metric's variance by itself: the first-order Sobol index.
  Estimate first_order{};
  /// Its share with all its interactions: the total Sobol index.
  Estimate total{};
  /// The highest of the effects' means minus the lowest.
  double swing = 0;
  /// One for each value, in the job's order.
  std::vector<Effect> effects{};
  /// The 95% interval of the swing.
  double swing_low = 0;
  double swing_high = 0;
};

/// Which parameters matter, and what each is worth.
struct Sensitivity {
  /// The highest total index first.
  std::vector<Influence> influences{};
  /// The parameter in whose units worth is given. Empty if no number is varied.
  std::string unit{};
  /// The worst miss of the fit that gives worth, in the metric's units. Empty if there is no fit.
  std::optional<double> fit_error{};
};

/// Which of the job's varied parameters matter? A job that varies none tries the plausible readings
/// of the assumed rules, but for those that are `settled` or that `Scenario::set` has changed.
/// `unit` names a varied number, and is by default the first.
KILLDICE_EXPORT Sensitivity sensitivity(const Job& job, std::string_view unit = {},
                                        const std::stop_token& stop = {});

/// One metric in two scenarios.
struct Difference {
  std::string metric{};  ///< its name
  double a = 0;          ///< its mean in the first scenario
  double b = 0;          ///< its mean in the second
  Estimate change{};     ///< b minus a; the intervals of all the metrics hold jointly
  bool differs = false;  ///< the interval leaves out 0
};

/// Did a change do anything? Gives each metric of two scenarios of one kind, and then any
/// expressions.
KILLDICE_EXPORT std::vector<Difference> compare(const Scenario& a, const Scenario& b,
                                                const Options& options = {},
                                                const std::stop_token& stop = {});

/// An [[expect]] entry of a scenario, and what came of it.
struct Expectation {
  std::string scenario{};             ///< the name that its scenario was read under
  std::string name{};                 ///< its own name
  std::string metric{};               ///< the metric or test that it is about
  double low = 0;                     ///< the least that it allows
  double high = 0;                    ///< the most that it allows
  Estimate estimate{};                ///< the intervals of all the expectations hold jointly
  Verdict verdict = Verdict::unsure;  ///< only `inside` is a pass
  std::vector<Setting> plan{};        ///< what best play came to, if it is about that
};

/// Does the balance that was written down still hold? Some scenario must have an expectation. Each
/// names its own metric, so `options.metric` must be empty.
KILLDICE_EXPORT std::vector<Expectation> check(const std::vector<Scenario>& scenarios,
                                               const Options& options = {},
                                               const std::stop_token& stop = {});

/// A row of coverage.csv.
struct Covered {
  std::string file{};     ///< a rules file or a spreadsheet
  int line = 0;           ///< the line or the row there
  std::string text{};     ///< what stands there
  double battles = 0;     ///< the share of battles in which it happens
  double per_battle = 0;  ///< the times in an average one
  /// "rule", "line", "true" or "false" of a test, "parameter", "column" or "keyword".
  std::string what{};
  bool notable = false;  ///< it never happens, and that does not follow from another row
};

/// Which parts of a rules file never come into play? The reference engine plays 10,000 trials,
/// unless the options give a number.
KILLDICE_EXPORT std::vector<Covered> coverage(const Scenario& scenario, const Options& options = {},
                                              const std::stop_token& stop = {});

}  // namespace killdice
