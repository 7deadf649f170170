#include "analysis/price/price.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "analysis/mixture.hpp"
#include "analysis/price/even_ratio.hpp"
#include "analysis/price/fit.hpp"
#include "analysis/price/whole_units.hpp"

namespace killdice::analysis {
namespace {

/// By default, for all the pairs of one round of fresh trials.
constexpr double kPricingTrials = 4e6;
constexpr std::uint64_t kFewestPricingTrials = 20'000;
/// The search plays armies for this part of those trials.
constexpr std::uint64_t kSearchPart = 32;
constexpr std::uint64_t kFewestSearchTrials = 2048;
/// The search takes a sign for sure many times over, so it must seldom be wrong in one.
constexpr double kSearchAlpha = 0.002;

/// Even ratios depend a little on the armies' size, and so on the prices. The search is repeated
/// until no price moves by this part of itself.
constexpr double kSettled = 0.001;
constexpr int kMostSearches = 8;
/// The part by which a slope is supposed to be out.
constexpr double kSlopeError = 0.2;

/// The search has stage 1, and each round of fresh trials has a million of its own.
constexpr std::uint32_t kSlopesStage = 1'000'000;
constexpr std::uint32_t kEvenFightsStage = 2'000'000;
constexpr std::uint32_t kWholeUnitsStage = 3'000'000;

using Units = std::array<std::size_t, 2>;

/// The two ratios of a range that are played afresh.
std::array<double, 2> ratios_to_replay(const EvenRatios& even) {
  return {(even.range.low + even.middle()) / 2, (even.middle() + even.range.high) / 2};
}

/// A line that the lead follows near 0.
struct Line {
  double crossing = 0;
  double slope = 0;
};

/// From the leads at those two ratios, or from the search if they are too vague to better it.
/// Nothing if they rise much less than the search's did: the lead then lingers near 0.
std::optional<Line> line_through(const EvenRatios& even, const Lead& low, const Lead& high) {
  const std::array<double, 2> at = ratios_to_replay(even);
  const double slope = (high.mean - low.mean) / (at[1] - at[0]);
  if (!(2 * slope / even.slope > 1)) return std::nullopt;
  if (high.side_of(low) == 0) return Line{even.middle(), even.slope};
  return Line{std::clamp(at[0] - low.mean / slope, even.range.low, even.range.high),
              std::abs(slope) < std::abs(even.slope) ? slope : even.slope};
}

/// For half the trials.
Effort half_of(Effort effort) {
  if (effort.trials) effort.trials = (*effort.trials + 1) / 2;
  if (effort.precision) *effort.precision *= std::numbers::sqrt2;
  return effort;
}

class Pricing {
 public:
  Pricing(const PriceQuestion& question, Executor& executor)
      : question_(question),
        executor_(executor),
        gauge_(question.settings.kind(), question.measure),
        units_(question.units().size()),
        base_count_(first_armies(question).counts[kOurs]),
        effort_(question.effort),
        log_prices_(units_) {
    usual_trials_ = shared_trials(kPricingTrials, units_ * (units_ - 1), kFewestPricingTrials,
                                  executor.method().engine);
    if (!effort_.trials && !effort_.precision) effort_.trials = usual_trials_;
    for (std::size_t a = 0; a < units_; ++a) {
      for (std::size_t b = a + 1; b < units_; ++b) pairs_.push_back({{{a, b}}});
    }
  }

  Prices find() && {
    Ladders ladders;
    do {
      ladders = climb_ladders(question_, leads_);
    } while (play_for_search(Refusals::pass));
    if (!has_figures_) throw model::InputError(result_.first_skip);
    if (ladders.direction != 0) result_.first_skip = {};
    result_.setbacks = ladders.setbacks;
    result_.base_is_too_many = ladders.base_is_too_many;
    if (ladders.direction != 0 && !ladders.base_is_too_many) {
      for (std::size_t unit = 0; unit < units_; ++unit)
        log_prices_[unit] = std::log(base_count_ / ladders.even_counts[unit]);
      refit();
      for (int search = 0; search < kMostSearches; ++search) {
        search_ratios(ladders.direction);
        if (refit() < kSettled) break;
      }
      if (!executor_.is_exact()) find_lines();
    }
    set_prices();
    list_pairs_with_no_ratio();
    judge_prices(question_, effort_, ladders.direction, kWholeUnitsStage, executor_, result_);
    return std::move(result_);
  }

 private:
  /// A pair's armies in the last search, and what it found.
  struct Pair {
    Pairing pairing;
    RatioFound found{};
    /// From fresh trials.
    std::optional<Line> line{};
  };
  /// A ladder can do without armies that the engine refuses, but a price cannot.
  enum class Refusals { pass, stop };

  /// Fits the prices to the ratios so far, and sizes the armies by them. Returns the most that a
  /// price moved.
  double refit() {
    std::vector<MeasuredRatio> ratios;
    for (const auto& [pairing, found, line] : pairs_) {
      if (found.even)
        ratios.push_back({pairing.units, line ? line->crossing : found.even->middle()});
    }
    const auto fitted = fit_prices(ratios, units_, question_.base);
    double moved = 0;
    for (std::size_t unit = 0; unit < units_; ++unit) {
      const double now = fitted[unit].value_or(LogPrice{log_prices_[unit]}).value;
      moved = std::max(moved, std::abs(now - std::exchange(log_prices_[unit], now)));
    }
    for (Pair& pair : pairs_) {
      const auto [ours, theirs] = pair.pairing.units;
      pair.pairing.size = base_count_ / std::exp((log_prices_[ours] + log_prices_[theirs]) / 2);
    }
    return moved;
  }

  void search_ratios(int direction) {
    std::vector<double> guesses;
    for (const auto& [pairing, found, line] : pairs_) {
      const auto [ours, theirs] = pairing.units;
      guesses.push_back(found.even ? found.even->middle()
                                   : log_prices_[theirs] - log_prices_[ours]);
    }
    do {
      for (std::size_t i = 0; i < pairs_.size(); ++i) {
        pairs_[i].found =
            find_even_ratios(question_, pairs_[i].pairing, guesses[i], direction, leads_);
      }
    } while (play_for_search(Refusals::stop));
  }

  bool play_for_search(Refusals refusals) {
    const std::vector<Armies> wanted = leads_.take_wanted();
    if (wanted.empty()) return false;
    const std::uint64_t fresh = effort_.precision ? usual_trials_ : effort_.trials.value_or(0);
    const Effort effort{std::max(fresh / kSearchPart, kFewestSearchTrials)};
    const auto task = [&](std::size_t i) {
      return gauge_.task(question_.settings_of(wanted[i]), effort, 1);
    };
    const auto take = [&](std::size_t i, const runner::CellResult& played) {
      const auto [found, problem] = read_result(played, gauge_, kSearchAlpha);
      leads_.add(wanted[i], found);
      if (found) {
        result_.trials += found->trials.value_or(0);
        has_figures_ = true;
        return;
      }
      const model::Problem reason = problem.after("with " + question_.describe(wanted[i]) + ": ");
      if (refusals == Refusals::stop && !played.outcome &&
          !conflict_in(question_.settings_of(wanted[i])))
        throw model::InputError(reason);
      if (result_.first_skip.text.empty()) result_.first_skip = reason;
    };
    executor_.play({"search", wanted.size(), task, gauge_.index()}, take);
    return true;
  }

  /// The lead of each of these on fresh trials.
  std::vector<std::optional<Lead>> fresh_leads(const std::vector<WeightedArmies>& wanted,
                                               const Effort& effort, std::uint32_t stage) {
    std::vector<Armies> keys;
    std::vector<Mixture> mixtures;
    for (const WeightedArmies& parts : wanted) {
      for (const bool swapped : {false, true}) {
        Mixture& mixture = mixtures.emplace_back();
        for (const auto& [share, armies] : parts) {
          mixture.push_back({share, keys.size()});
          keys.push_back(swapped ? armies.swapped() : armies);
        }
      }
    }
    const MixtureResults played = play_mixtures(
        {"even fights", std::move(mixtures),
         [&](std::size_t key) { return question_.settings_of(keys[key]); }, effort, stage},
        gauge_, executor_);
    result_.short_of_precision |= played.short_of_precision;
    if (result_.first_skip.text.empty()) result_.first_skip = played.first_skip;
    std::vector<std::optional<Lead>> leads(wanted.size());
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      const std::optional<Estimate>& ours = played.estimates[2 * i];
      const std::optional<Estimate>& theirs = played.estimates[2 * i + 1];
      if (!ours || !theirs) continue;
      result_.trials += ours->trials.value_or(0) + theirs->trials.value_or(0);
      if (const auto bounds = difference_interval(*theirs, *ours))
        leads[i] = Lead{ours->mean - theirs->mean, *bounds};
    }
    return leads;
  }

  void find_lines() {
    std::vector<WeightedArmies> wanted;
    for (const auto& [pairing, found, line] : pairs_) {
      if (!found.even) continue;
      for (const double ratio : ratios_to_replay(*found.even))
        wanted.push_back(armies_at(question_, pairing, ratio));
    }
    const auto leads = fresh_leads(wanted, half_of(effort_), kSlopesStage);
    auto next = leads.begin();
    for (auto& [pairing, found, line] : pairs_) {
      if (!found.even) continue;
      const std::optional<Lead>& low = *next++;
      const std::optional<Lead>& high = *next++;
      if (low && high) line = line_through(*found.even, *low, *high);
    }
    refit();
  }

  /// One step of Newton's method on fresh trials takes out the luck of all before. A pair with no
  /// line has an error such that `z` of them reach the ends of its range.
  std::vector<MeasuredRatio> remeasured_ratios(double z) {
    std::vector<WeightedArmies> wanted;
    for (const auto& [pairing, found, line] : pairs_) {
      if (line) wanted.push_back(armies_at(question_, pairing, line->crossing));
    }
    const auto leads = fresh_leads(wanted, effort_, kEvenFightsStage);
    auto next = leads.begin();
    std::vector<MeasuredRatio> ratios;
    for (const auto& [pairing, found, line] : pairs_) {
      if (!found.even) continue;
      const std::optional<Lead> lead = line ? *next++ : std::nullopt;
      if (line && lead) {
        const double step = -lead->mean / line->slope;
        const double error = lead->bounds.longer_arm(lead->mean) / normal_critical(kAlpha);
        ratios.push_back({pairing.units, line->crossing + step,
                          std::hypot(error / line->slope, kSlopeError * step)});
      } else {
        const double reach = found.even->range.high - found.even->middle();
        ratios.push_back(
            {pairing.units, found.even->middle(), executor_.is_exact() ? 0 : reach / z});
      }
    }
    return ratios;
  }

  // The prices' intervals share half of the 5%, and the verdicts on the pairs the other half.
  void set_prices() {
    const double z = normal_critical(kAlpha / 2 / static_cast<double>(units_ - 1));
    for (const auto& found : fit_prices(remeasured_ratios(z), units_, question_.base)) {
      const bool is_base = result_.units.size() == question_.base;
      UnitPrice& unit = result_.units.emplace_back();
      if (!found) continue;
      const auto price_of = [&](double worth) {
        return is_base ? worth : price_for_whole_units(question_, worth);
      };
      const double reach = std::exp(z * found->error);
      unit.worth = question_.base_price * std::exp(found->value);
      unit.worth_interval = {unit.worth / reach, unit.worth * reach};
      unit.price = price_of(unit.worth);
      unit.interval = {price_of(unit.worth_interval.low), price_of(unit.worth_interval.high)};
    }
  }

  // Where more is not always better, the ends of the counts say nothing of what lies between.
  void list_pairs_with_no_ratio() {
    for (const auto& [pairing, found, line] : pairs_) {
      const Units units = pairing.units;
      const auto is_theirs = [&](const Setback& one) {
        return one.unit == units[kOurs] || one.unit == units[kTheirs];
      };
      if (found.even || result_.base_is_too_many ||
          std::any_of(result_.setbacks.begin(), result_.setbacks.end(), is_theirs))
        continue;
      (found.never_even ? result_.never_even : result_.unmatched).push_back(units);
    }
  }

  const PriceQuestion& question_;
  Executor& executor_;
  const Gauge gauge_;
  const std::size_t units_;
  const double base_count_;
  Effort effort_;
  std::uint64_t usual_trials_ = 0;
  Leads leads_;
  bool has_figures_ = false;
  std::vector<Pair> pairs_;
  /// Over the base's, as far as the search has come.
  std::vector<double> log_prices_;
  Prices result_;
};

}  // namespace

Prices price(const PriceQuestion& question, Executor& executor) {
  require_answerable(question, executor.method());
  return Pricing(question, executor).find();
}

}  // namespace killdice::analysis
