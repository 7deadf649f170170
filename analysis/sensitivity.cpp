#include "analysis/sensitivity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "analysis/axes.hpp"
#include "analysis/sensitivity/sobol_points.hpp"
#include "analysis/sensitivity/survey.hpp"
#include "analysis/sensitivity/surveyor.hpp"
#include "analysis/verdict.hpp"
#include "model/errors.hpp"

namespace killdice::analysis {
namespace {

/// A combination's number must fit in 64 bits.
constexpr std::uint64_t kMostCombinations = std::uint64_t{1} << 62;
/// The trials that are shared among the combinations by default.
constexpr std::uint64_t kUsualBudget = 48'000'000;
constexpr std::uint64_t kReferenceBudget = 6'000'000;
constexpr std::uint64_t kFewestUsualTrials = 256;
constexpr std::uint64_t kFirstLookTrials = 256;
/// A precision for a count is planned from the widest spread in a few combinations.
constexpr std::uint64_t kPilotTrials = 4096;
constexpr double kWidestYesNoSd = 0.5;

std::optional<std::size_t> choose_unit(const Grid& grid, std::optional<std::size_t> asked) {
  if (asked && (*asked >= grid.axes().size() || !varies_a_number(grid, *asked))) {
    throw model::InputError("the unit must be a number that is varied over two or more values");
  }
  for (std::size_t axis = 0; !asked && axis < grid.axes().size(); ++axis) {
    if (varies_a_number(grid, axis)) asked = axis;
  }
  return asked;
}

std::unique_ptr<Sampling> choose_sampling(const SensitivityQuestion& question, const Grid& grid,
                                          std::uint64_t seed) {
  if (grid.size() <= question.most_grid_cells) return whole_grid(grid);
  return std::make_unique<SobolPoints>(grid, seed, question.points);
}

void require_playable(const Grid& grid, const Sampling& sampling,
                      const model::Expressions& expressions, const runner::Method& method) {
  for (std::size_t index = 0; index < sampling.size(); ++index) {
    try {
      runner::check_playable(method, grid.settings(sampling.cell(index)).resolve(), expressions);
    } catch (const model::InputError& error) {
      reject_combination(grid, sampling.cell(index), error.problem());
    }
  }
}

void require_sound_trials(const Sampling& sampling, std::uint64_t trials) {
  if (trials < sampling.parts()) {
    throw model::InputError(
        fmt::format("each combination is played in {0} independent parts; give {0} trials or more",
                    sampling.parts()));
  }
  if (trials > runner::kMostTrials / sampling.size()) {
    throw model::InputError(fmt::format(
        "this study is too large to finish: {} combinations of {} trials each are more than the "
        "most, {:.0e}; ask for fewer trials or less precision",
        sampling.size(), trials, static_cast<double>(runner::kMostTrials)));
  }
}

class Study {
 public:
  Study(const SensitivityQuestion& question, Executor& executor)
      : question_(question),
        executor_(executor),
        grid_(sensitivity_grid(question)),
        gauge_(question.settings.kind(), question.measure),
        surveyor_(grid_, gauge_, executor),
        sampling_(choose_sampling(question, grid_, executor.method().seed)) {}

  Sensitivity run() {
    Sensitivity result{
        .design = grid_.size() <= question_.most_grid_cells ? Design::grid : Design::sobol,
        .combinations = sampling_->size(),
        .unit = choose_unit(grid_, question_.unit)};
    if (!executor_.is_exact()) plan_trials(result);
    if (result.trials && result.design == Design::grid) {
      sampling_ = whole_grid(grid_, seemingly_idle_axes());
    }
    Survey survey = play_survey(result.design, result.trials);
    result.cut_short = survey.cut_short;
    result.scenario = play_scenario();
    result.spread = find_spread(survey, gauge_.yes_no());
    bound_effects(survey, result);
    for (std::size_t axis = 0; axis < grid_.axes().size(); ++axis) {
      result.influences.push_back(find_influence(grid_, survey, axis));
    }
    find_worth(grid_, survey, gauge_.yes_no(), result);
    std::stable_sort(
        result.influences.begin(), result.influences.end(),
        [](const Influence& a, const Influence& b) { return a.total.value > b.total.value; });
    return result;
  }

 private:
  void plan_trials(Sensitivity& result) {
    const Effort& effort = question_.effort;
    std::uint64_t trials = effort.trials.value_or(usual_trials());
    if (effort.precision) {
      const double errors = normal_critical(kAlpha) * widest_sd() / *effort.precision;
      const double needed = std::max<double>(std::ceil(errors * errors), kFewestUsualTrials);
      const auto cap = static_cast<double>(effort.trials.value_or(kDefaultTrialCap));
      result.short_of_precision = needed > cap;
      trials = static_cast<std::uint64_t>(std::min(needed, cap));
    }
    require_sound_trials(*sampling_, trials);
    result.trials = trials;
  }

  bool is_given() const { return model::given_in(question_.measure.expressions) != nullptr; }

  std::uint64_t usual_trials() const {
    const bool slow = executor_.method().engine == runner::Engine::reference;
    const std::uint64_t share = (slow ? kReferenceBudget : kUsualBudget) / sampling_->size();
    return std::clamp(share / kFewestUsualTrials * kFewestUsualTrials, kFewestUsualTrials,
                      kUsualTrials);
  }

  double widest_sd() {
    if (gauge_.yes_no() && !is_given()) return kWidestYesNoSd;
    double widest = 0;
    for (const Estimate& seen : surveyor_.look_at(pilot_cells(*sampling_), kPilotTrials, "pilot")) {
      // A test that few trials fit widens the interval, and so does room for a value not yet met.
      constexpr double kUsualExcess = 1.25;
      const double arm = seen.interval ? seen.interval->longer_arm(seen.mean) : 0;
      const double implied = arm * std::sqrt(kPilotTrials) / normal_critical(kAlpha);
      widest = std::max({widest, seen.sd.value_or(0), implied / kUsualExcess});
    }
    return widest;
  }

  std::vector<std::size_t> seemingly_idle_axes() {
    std::vector<std::uint64_t> cells(grid_.size());
    std::iota(cells.begin(), cells.end(), 0);
    std::vector<std::optional<double>> means;
    for (const Estimate& seen : surveyor_.look_at(cells, kFirstLookTrials, "first look")) {
      means.emplace_back(seen.mean);
    }
    return idle_axes(grid_, means);
  }

  /// Trials or a precision that were asked for are given to every combination.
  Survey play_survey(Design design, std::optional<std::uint64_t> trials) {
    const Effort& effort = question_.effort;
    const auto* const points = dynamic_cast<const SobolPoints*>(sampling_.get());
    const bool is_free = !effort.trials && !effort.precision && !is_given();
    if (points != nullptr && trials && is_free && !surveyor_.has_begun(*points, *trials) &&
        surveyor_.two_stages_pay(*points, *trials)) {
      return surveyor_.play_in_two_stages(*points, *trials);
    }
    return surveyor_.play(*sampling_, design, trials);
  }

  /// On Sobol points an effect is a sum of two estimates, which can overshoot every combination of
  /// which it is the average.
  void bound_effects(Survey& survey, const Sensitivity& result) const {
    const Spread& spread = result.spread;
    survey.plausible = survey.possible = span_of(gauge_.metric().bounds);
    if (result.design == Design::grid) return;
    survey.plausible = survey.possible = {spread.min, spread.max};
    for (const auto& [cell, interval] : survey.joint_intervals) {
      survey.possible = {std::min(survey.possible.low, interval.low),
                         std::max(survey.possible.high, interval.high)};
    }
  }

  /// On the dice of a plain run, so that the two agree.
  std::optional<Estimate> play_scenario() {
    const auto task = [&](std::size_t) { return gauge_.task(grid_.base(), question_.effort, 0); };
    std::optional<Estimate> found;
    executor_.play({"scenario", 1, task, gauge_.index()},
                   [&](std::size_t, const runner::CellResult& played) {
                     if (played.outcome) found = gauge_.read(*played.outcome);
                   });
    return found;
  }

  const SensitivityQuestion& question_;
  Executor& executor_;
  const Grid grid_;
  const Gauge gauge_;
  const Surveyor surveyor_;
  std::unique_ptr<Sampling> sampling_;
};

}  // namespace

Grid sensitivity_grid(const SensitivityQuestion& question) {
  if (question.vary.empty()) throw model::InputError("nothing to vary; name a parameter to vary");
  return {question.settings, question.vary, kMostCombinations};
}

void require_answerable(const SensitivityQuestion& question, const runner::Method& method) {
  const Grid grid = sensitivity_grid(question);
  choose_unit(grid, question.unit);
  const std::unique_ptr<Sampling> sampling = choose_sampling(question, grid, method.seed);
  require_playable(grid, *sampling, question.measure.expressions, method);
  const Effort& effort = question.effort;
  if (method.engine != runner::Engine::exact && effort.trials && !effort.precision) {
    require_sound_trials(*sampling, *effort.trials);
  }
}

Sensitivity sensitivity(const SensitivityQuestion& question, Executor& executor) {
  require_answerable(question, executor.method());
  return Study(question, executor).run();
}

}  // namespace killdice::analysis
