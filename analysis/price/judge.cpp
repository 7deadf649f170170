#include "analysis/price/price.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/mixture.hpp"
#include "analysis/verdict.hpp"

namespace killdice::analysis {
namespace {

constexpr double kChanceTolerance = 0.05;
constexpr double kDeviationsInTolerance = 0.1;

void buy_armies(const PriceQuestion& question, Prices& found) {
  const Interval limits = question.count_limits();
  for (std::size_t unit = 0; unit < found.units.size(); ++unit) {
    UnitPrice& own = found.units[unit];
    if (!own.price) continue;
    const double wanted = question.whole_units_at(*own.price);
    own.count = static_cast<int>(std::clamp(wanted, limits.low, limits.high));
    for (const std::size_t side : {kOurs, kTheirs}) {
      if (wanted < question.count_limits(side).low || wanted > question.count_limits(side).high)
        found.limited.emplace_back(side, unit);
    }
  }
  for (std::size_t ours = 0; ours < found.units.size(); ++ours) {
    for (std::size_t theirs = 0; theirs < found.units.size(); ++theirs) {
      if (ours == theirs || !found.units[ours].price || !found.units[theirs].price) continue;
      found.pairs.push_back(
          {{{ours, theirs}, {found.units[ours].count, found.units[theirs].count}}});
    }
  }
}

/// To two figures, as it is printed.
double usual_tolerance(const model::Metric& metric, const std::vector<PlayedArmies>& pairs) {
  if (metric.is_yes_no()) return kChanceTolerance;
  double variance = 0;
  for (const PlayedArmies& pair : pairs) {
    variance += std::pow(pair.estimate.value_or(Estimate{}).sd.value_or(0), 2) /
                static_cast<double>(pairs.size());
  }
  if (variance == 0) return 0;
  const double tolerance = kDeviationsInTolerance * std::sqrt(variance);
  const double scale = std::pow(10, 1 - std::floor(std::log10(tolerance)));
  return std::round(tolerance * scale) / scale;
}

/// Marks the pairs that lie on a circle of uneven ones, by Warshall's transitive closure.
void find_circles(Prices& found) {
  const std::size_t units = found.units.size();
  std::vector<std::vector<bool>> leads_to(units, std::vector<bool>(units));
  for (const Meeting& met : found.uneven) leads_to[met.units[0]][met.units[1]] = true;
  for (std::size_t through = 0; through < units; ++through) {
    for (std::vector<bool>& from : leads_to) {
      for (std::size_t to = 0; to < units && from[through]; ++to)
        from[to] = from[to] || leads_to[through][to];
    }
  }
  for (Meeting& met : found.uneven) met.in_circle = leads_to[met.units[1]][met.units[0]];
}

/// An estimate at 95% by itself, and with an interval that holds for all the pairs at once.
struct Readings {
  Estimate alone;
  Estimate joint;
};

std::map<Armies, Readings> play_pairs(const PriceQuestion& question, const Effort& effort,
                                      std::uint32_t first_stage, Executor& executor,
                                      Prices& found) {
  const Gauge gauge(question.settings.kind(), question.measure);
  std::map<Armies, Readings> readings;
  const auto task = [&](std::size_t i) {
    return gauge.task(question.settings_of(found.pairs[i].armies), effort,
                      first_stage + static_cast<std::uint32_t>(i));
  };
  const auto take = [&](std::size_t i, const runner::CellResult& played) {
    const auto [alone, problem] = read_result(played, gauge);
    if (!alone) {
      if (found.first_skip.text.empty())
        found.first_skip = problem.after("with " + question.describe(found.pairs[i].armies) + ": ");
      return;
    }
    found.pairs[i].estimate = alone;
    readings[found.pairs[i].armies] = {
        *alone, gauge.read(outcome_of(played), kAlpha / static_cast<double>(found.pairs.size()))};
    found.trials += alone->trials.value_or(0);
    found.short_of_precision |= gauge.falls_short(outcome_of(played), effort);
  };
  executor.play({"whole units", found.pairs.size(), task, gauge.index()}, take);
  return readings;
}

/// The lower end for wins / (wins + losses). It is the share s at which MOVER's lower end for
/// (1 - s) wins - s losses is 0, as in Donner and Zou's interval for a ratio.
double least_share(double wins, double fewest_wins, double losses, double most_losses) {
  constexpr int kHalvings = 50;
  Interval share{0, 1};
  for (int halving = 0; halving < kHalvings; ++halving) {
    const double s = (share.low + share.high) / 2;
    const double reach = std::hypot((1 - s) * (wins - fewest_wins), s * (most_losses - losses));
    ((1 - s) * wins - s * losses > reach ? share.low : share.high) = s;
  }
  return share.low;
}

/// How far above even an army scores against another, from independent estimates of the metric with
/// the army as ours and as theirs. For a count that is half its lead. For a chance it is its share
/// of the wins less a half, where wins that neither army takes as ours count for neither.
Estimate score_above_even(const Estimate& as_ours, const Estimate& as_theirs,
                          const model::Metric& metric) {
  const double lead = as_ours.mean - as_theirs.mean;
  Estimate score{.mean = lead / 2, .trials = as_ours.trials};
  const std::optional<Interval> leads = difference_interval(as_theirs, as_ours);
  if (!leads || !as_ours.interval || !as_theirs.interval) return score;
  Interval reach{leads->low / 2, leads->high / 2};

  // The two chances add up to 1 unless fights are drawn, or one side has the better of the rules.
  const Interval& ours = *as_ours.interval;
  const Interval& theirs = *as_theirs.interval;
  if (metric.is_yes_no() && ours.low + theirs.low < 1 && ours.high + theirs.high > 0) {
    const double decided = std::min(1.0, as_ours.mean + as_theirs.mean);
    if (decided > 0) score.mean /= decided;
    const Interval of_decided{
        least_share(as_ours.mean, ours.low, as_theirs.mean, theirs.high) - 0.5,
        0.5 - least_share(as_theirs.mean, theirs.low, as_ours.mean, ours.high)};
    reach = ours.high + theirs.high <= 1 ? of_decided
                                         : Interval{std::min(reach.low, of_decided.low),
                                                    std::max(reach.high, of_decided.high)};
  }
  score.interval = score.trials ? reach : Interval{score.mean, score.mean};
  return score;
}

/// The score about the target, within the metric's bounds.
Estimate about_target(Estimate score, double target, model::Bounds bounds) {
  const auto moved = [&](double figure) {
    return std::clamp<double>(target + figure, bounds.least, bounds.greatest);
  };
  score.mean = moved(score.mean);
  if (score.interval) score.interval = {moved(score.interval->low), moved(score.interval->high)};
  return score;
}

}  // namespace

void judge_prices(const PriceQuestion& question, const Effort& effort, int direction,
                  std::uint32_t first_stage, Executor& executor, Prices& found) {
  buy_armies(question, found);
  if (found.pairs.empty()) return;
  const std::map<Armies, Readings> readings =
      play_pairs(question, effort, first_stage, executor, found);
  const model::Metric metric = question.measure.describe(question.settings.kind());
  found.tolerance = question.tolerance.value_or(usual_tolerance(metric, found.pairs));
  const auto is_limited = [&](std::size_t unit) {
    return std::any_of(found.limited.begin(), found.limited.end(),
                       [&](const auto& one) { return one.second == unit; });
  };
  for (PlayedArmies& pair : found.pairs) {
    // A metric that our units lower is to the credit of the army that is theirs.
    const Armies credited = direction < 0 ? pair.armies.swapped() : pair.armies;
    const auto own = readings.find(credited);
    const auto rival = readings.find(credited.swapped());
    if (own == readings.end() || rival == readings.end()) continue;
    const Meeting met{pair.armies.units,
                      about_target(score_above_even(own->second.alone, rival->second.alone, metric),
                                   question.target, metric.bounds)};
    pair.score = met.estimate;
    UnitPrice& unit = found.units[met.units[kOurs]];
    if (!unit.best || met.estimate.mean > unit.best->estimate.mean) unit.best = met;
    if (!unit.worst || met.estimate.mean < unit.worst->estimate.mean) unit.worst = met;

    // Armies that were played at a limit are not those that the prices buy.
    if (is_limited(met.units[kOurs]) || is_limited(met.units[kTheirs])) continue;
    const Estimate joint = score_above_even(own->second.joint, rival->second.joint, metric);
    const Verdict verdict = judge(joint.interval, {-found.tolerance, found.tolerance});
    if (verdict == Verdict::outside && joint.mean > 0) found.uneven.push_back(met);
    if (met.units[kOurs] > met.units[kTheirs]) continue;
    if (verdict == Verdict::inside) found.even.push_back(met);
    if (verdict == Verdict::unsure) found.undecided.push_back(met);
  }
  find_circles(found);
}

}  // namespace killdice::analysis
