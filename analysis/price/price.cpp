#include "analysis/price/price.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/mixture.hpp"
#include "analysis/price/even_ratio.hpp"
#include "analysis/price/fit.hpp"
#include "analysis/quantiles.hpp"
#include "analysis/verdict.hpp"

namespace killdice::analysis {
namespace {

/// By default, for all the pairs of one round of fresh trials.
constexpr double kPricingTrials = 4e6;
constexpr std::uint64_t kFewestPricingTrials = 20'000;
/// The search plays armies for this part of those trials.
constexpr std::uint64_t kSearchPart = 16;
constexpr std::uint64_t kFewestSearchTrials = 2048;

/// Even ratios depend a little on the armies' size, and so on the prices. The search is repeated
/// until no price moves by this part of itself.
constexpr double kSettled = 0.001;
constexpr int kMostSearches = 8;
/// The part by which a slope from the search is supposed to be out.
constexpr double kSlopeError = 0.2;
constexpr double kDeviationsInTolerance = 0.1;

/// The search has stage 1, and each round of fresh trials has this many of its own.
constexpr std::uint32_t kStagesARound = 1'000'000;

using Units = std::array<std::size_t, 2>;
using WeightedArmies = std::vector<std::pair<double, Armies>>;

class Pricing {
 public:
  Pricing(const PriceQuestion& question, Executor& executor)
      : question_(question),
        executor_(executor),
        gauge_(question.settings.kind(), question.measure),
        units_(question.units().size()),
        effort_(question.effort),
        search_(question),
        log_prices_(units_, LogPrice{}) {
    usual_trials_ = shared_trials(kPricingTrials, units_ * (units_ - 1), kFewestPricingTrials,
                                  executor.method().engine);
    if (!effort_.trials && !effort_.precision) effort_.trials = usual_trials_;
    for (std::size_t a = 0; a < units_; ++a) {
      for (std::size_t b = a + 1; b < units_; ++b) pairs_.insert(pairs_.end(), {{a, b}, {b, a}});
    }
    ratios_.resize(pairs_.size());
  }

  Prices find() && {
    for (int search = 0; search < kMostSearches; ++search) {
      const bool rough = search == 0;
      if (search_ratios(rough) < kSettled && !rough) break;
    }
    set_prices();
    std::erase_if(pairs_,
                  [&](Units pair) { return !log_prices_[pair[0]] || !log_prices_[pair[1]]; });
    find_uneven_pairs();
    play_whole_armies();
    return std::move(result_);
  }

 private:
  double log_price(std::size_t unit) const { return log_prices_[unit].value_or(LogPrice{}).value; }
  double affordable(std::size_t unit) const {
    return question_.budget / question_.base_price / std::exp(log_price(unit));
  }
  Pairing pairing_of(Units pair) const {
    return {pair, std::sqrt(affordable(pair[0]) * affordable(pair[1]))};
  }
  double ratio_of_prices(Units pair) const { return log_price(pair[1]) - log_price(pair[0]); }

  /// Those of the pairs that are even at some ratio both ways round. One way alone would price in
  /// going first.
  std::vector<MeasuredRatio> found_ratios() const {
    std::vector<MeasuredRatio> found;
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      const std::optional<EvenRatio>& even = ratios_[i];
      if (even && ratios_[i ^ 1]) found.push_back({pairs_[i], even->ratio});
    }
    return found;
  }

  /// Searches every pair at the present prices, and fits them anew. Returns the most that one
  /// moved.
  double search_ratios(bool rough) {
    pairings_.clear();
    for (const Units pair : pairs_) pairings_.push_back(pairing_of(pair));
    const std::vector<std::optional<EvenRatio>> before = ratios_;
    do {
      for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const double guess = before[i].value_or(EvenRatio{ratio_of_prices(pairs_[i])}).ratio;
        ratios_[i] = search_.find(pairings_[i], guess, rough);
      }
    } while (play_for_search(search_.take_wanted()));

    const auto old = std::exchange(log_prices_, fit_prices(found_ratios(), units_, question_.base));
    double moved = 0;
    for (std::size_t unit = 0; unit < units_; ++unit) {
      moved = std::max(moved, std::abs(log_price(unit) - old[unit].value_or(LogPrice{}).value));
    }
    return moved;
  }

  bool play_for_search(const std::vector<Armies>& wanted) {
    if (wanted.empty()) return false;
    const std::uint64_t fresh = effort_.precision ? usual_trials_ : effort_.trials.value_or(0);
    const Effort effort{std::max(fresh / kSearchPart, kFewestSearchTrials)};
    const auto task = [&](std::size_t i) {
      return gauge_.task(question_.settings_of(wanted[i]), effort, 1);
    };
    executor_.play({"search", wanted.size(), task, gauge_.index()},
                   [&](std::size_t i, const runner::CellResult& played) {
                     if (played.outcome) {
                       const Estimate found = gauge_.read(*played.outcome);
                       result_.trials += found.trials.value_or(0);
                       return search_.add(wanted[i], found);
                     }
                     const model::Problem reason =
                         played.skip_reason.after("with " + question_.describe(wanted[i]) + ": ");
                     if (!conflict_in(question_.settings_of(wanted[i])))
                       throw model::InputError(reason);  // the engine refused
                     if (result_.first_skip.text.empty()) result_.first_skip = reason;
                     search_.add(wanted[i], std::nullopt);
                   });
    return true;
  }

  std::vector<std::optional<Estimate>> play_afresh(std::string purpose,
                                                   const std::vector<WeightedArmies>& wanted,
                                                   double alpha = kAlpha) {
    std::vector<Armies> keys;
    std::vector<Mixture> mixtures;
    for (const WeightedArmies& parts : wanted) {
      Mixture& mixture = mixtures.emplace_back();
      for (const auto& [share, armies] : parts) {
        mixture.push_back({share, keys.size()});
        keys.push_back(armies);
      }
    }
    const MixtureResults played =
        play_mixtures({std::move(purpose), std::move(mixtures),
                       [&](std::size_t key) { return question_.settings_of(keys[key]); }, effort_,
                       ++rounds_ * kStagesARound, alpha},
                      gauge_, executor_);
    result_.short_of_precision |= played.short_of_precision;
    if (result_.first_skip.text.empty()) result_.first_skip = played.first_skip;
    for (const auto& found : played.estimates)
      result_.trials += found ? found->trials.value_or(0) : 0;
    return played.estimates;
  }

  // One step of Newton's method on fresh trials takes out the search's own luck.
  std::vector<MeasuredRatio> remeasured_ratios() {
    std::vector<MeasuredRatio> ratios = found_ratios();
    if (executor_.is_exact()) return ratios;
    std::vector<WeightedArmies> wanted;
    std::vector<double> slopes;
    for (const MeasuredRatio& one : ratios) {
      const std::size_t i = std::find(pairs_.begin(), pairs_.end(), one.units) - pairs_.begin();
      wanted.push_back(armies_at(question_, pairings_[i], one.ratio));
      slopes.push_back(ratios_[i].value_or(EvenRatio{}).slope);
    }
    const std::vector<std::optional<Estimate>> found = play_afresh("even fights", wanted);
    for (std::size_t i = 0; i < ratios.size(); ++i) {
      const Estimate fresh = found[i].value_or(Estimate{question_.target});
      const double step = (question_.target - fresh.mean) / slopes[i];
      const double error =
          fresh.interval.value_or(Interval{}).longer_arm(fresh.mean) / normal_critical(kAlpha);
      ratios[i].ratio += step;
      ratios[i].error = std::hypot(error / slopes[i], kSlopeError * step);
    }
    return ratios;
  }

  void set_prices() {
    log_prices_ = fit_prices(remeasured_ratios(), units_, question_.base);
    for (const std::optional<LogPrice>& found : log_prices_) {
      UnitPrice& unit = result_.units.emplace_back();
      if (!found) continue;
      const double price = question_.base_price * std::exp(found->value);
      const double reach = std::exp(normal_critical(kAlpha) * found->error);
      unit.price = price;
      unit.interval = {price / reach, price * reach};
    }
    for (std::size_t i = 0; i < pairs_.size(); i += 2) {
      if (!ratios_[i] || !ratios_[i + 1]) result_.never_even.push_back(pairs_[i]);
    }
  }

  /// `found` has an entry for each of the pairs.
  std::optional<Meeting> meeting(const std::vector<std::optional<Estimate>>& found,
                                 std::size_t i) const {
    const std::optional<Estimate>& as_ours = found[i];
    const std::optional<Estimate>& as_theirs = found[i ^ 1];
    if (!as_ours || !as_theirs) return std::nullopt;
    const model::Bounds bounds = gauge_.metric().bounds;
    const auto score = [&](double lead) {
      return std::clamp<double>(question_.target + lead / 2, bounds.least, bounds.greatest);
    };
    const Interval lead = difference_interval(*as_theirs, *as_ours).value_or(Interval{});
    return Meeting{pairs_[i],
                   {score(as_ours->mean - as_theirs->mean), as_ours->sd,
                    Interval{score(lead.low), score(lead.high)}, as_ours->trials}};
  }

  // Fractions of a unit are bought here, so that what is left of the budget has no part in it.
  void find_uneven_pairs() {
    std::vector<WeightedArmies> wanted;
    wanted.reserve(pairs_.size());
    for (const Units pair : pairs_)
      wanted.push_back(armies_at(question_, pairing_of(pair), ratio_of_prices(pair)));
    const auto found =
        play_afresh("equal budgets", wanted,
                    2 * kAlpha / std::max<double>(2, static_cast<double>(pairs_.size())));
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      const std::optional<Meeting> met = meeting(found, i);
      if (!met) continue;
      const double deviation = gauge_.yes_no()
                                   ? std::sqrt(question_.target * (1 - question_.target))
                                   : met->estimate.sd.value_or(0);
      const double edge =
          question_.target + question_.tolerance.value_or(kDeviationsInTolerance * deviation);
      if (met->estimate.interval.value_or(Interval{}).low > edge + kRounding)
        result_.uneven.push_back(*met);
    }
  }

  int whole_count(std::size_t side, std::size_t unit) {
    // An exact price of 4 may have come out a hair above it.
    constexpr double kHair = 1e-7;
    const double wanted = std::floor(affordable(unit) + kHair);
    const double count =
        std::clamp(wanted, question_.count_limits(side).low, question_.count_limits(side).high);
    auto& limited = result_.limited;
    if (count != wanted && std::count(limited.begin(), limited.end(), std::pair(side, unit)) == 0)
      limited.emplace_back(side, unit);
    return static_cast<int>(count);
  }

  void play_whole_armies() {
    std::vector<WeightedArmies> wanted;
    for (const Units pair : pairs_) {
      result_.pairs.push_back(
          {{pair, {whole_count(kOurs, pair[0]), whole_count(kTheirs, pair[1])}}});
      wanted.push_back({{1, result_.pairs.back().armies}});
    }
    const auto found = play_afresh("whole units", wanted);
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      result_.pairs[i].estimate = found[i];
      const std::optional<Meeting> met = meeting(found, i);
      if (!met) continue;
      UnitPrice& unit = result_.units[pairs_[i][0]];
      if (!unit.best || met->estimate.mean > unit.best->estimate.mean) unit.best = met;
      if (!unit.worst || met->estimate.mean < unit.worst->estimate.mean) unit.worst = met;
    }
    std::sort(result_.pairs.begin(), result_.pairs.end(),
              [](const PlayedArmies& a, const PlayedArmies& b) { return a.armies < b.armies; });
  }

  const PriceQuestion& question_;
  Executor& executor_;
  const Gauge gauge_;
  const std::size_t units_;
  Effort effort_;
  std::uint64_t usual_trials_ = 0;
  RatioSearch search_;
  /// Each pair of units and then the same the other way round, so that `i ^ 1` is the twin of `i`.
  std::vector<Units> pairs_;
  /// For each of them, the armies of the last search and what it found.
  std::vector<Pairing> pairings_;
  std::vector<std::optional<EvenRatio>> ratios_;
  std::vector<std::optional<LogPrice>> log_prices_;
  std::uint32_t rounds_ = 0;
  Prices result_;
};

}  // namespace

Prices price(const PriceQuestion& question, Executor& executor) {
  require_answerable(question, executor.method());
  return Pricing(question, executor).find();
}

}  // namespace killdice::analysis
