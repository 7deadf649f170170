#include "analysis/price/even_ratio.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/verdict.hpp"

namespace killdice::analysis {
namespace {

/// A thousand to one. No price list is of use beyond it.
constexpr double kWidestRatio = 6.9;
constexpr double kFirstRoughStep = 0.2;
constexpr double kFirstFineStep = 0.04;
/// Bisection ends at these widths. Within one square of whole armies it needs no more trials.
constexpr double kRoughWidth = 0.02;
constexpr double kFineWidth = 1e-10;
/// In margins: how far from the target a point must be to be surely on its side, and how far apart
/// two must be to give a slope.
constexpr double kMarginsToASide = 2;
constexpr double kMarginsToASlope = 6;
/// A count that is this near a whole number is that number.
constexpr double kWholeEnough = 1e-9;

}  // namespace

std::vector<std::pair<double, Armies>> armies_at(const PriceQuestion& question,
                                                 const Pairing& pairing, double ratio) {
  const auto held = [&](std::size_t side, double count) {
    return std::clamp(count, question.count_limits(side).low, question.count_limits(side).high);
  };
  const double times = std::exp(ratio);
  const double theirs = held(kTheirs, held(kOurs, pairing.size * std::sqrt(times)) / times);
  const std::array counts = {held(kOurs, theirs * times), theirs};

  std::vector<std::pair<double, Armies>> all = {{1, {pairing.units}}};
  for (const std::size_t side : {kOurs, kTheirs}) {
    const double whole = std::floor(counts[side] + kWholeEnough);
    const double part = counts[side] - whole;
    for (std::size_t i = all.size(); i-- > 0;) {
      all[i].second.counts[side] = static_cast<int>(whole);
      if (part < kWholeEnough) continue;
      all.emplace_back(all[i].first * part, all[i].second);
      ++all.back().second.counts[side];
      all[i].first *= 1 - part;
    }
  }
  return all;
}

std::optional<RatioSearch::Point> RatioSearch::point_at(double ratio) {
  std::vector<std::pair<double, Armies>> parts = armies_at(question_, pairing_, ratio);
  if (rough_) parts = {{1, std::max_element(parts.begin(), parts.end())->second}};
  Point point{ratio, -question_.target};
  bool is_whole = true;
  for (const auto& [share, armies] : parts) {
    const auto known = played_.find(armies);
    if (known == played_.end()) {
      wanted_.insert(armies);
      waiting_ = true;
    }
    const Estimate* found = known != played_.end() && known->second ? &*known->second : nullptr;
    is_whole &= found != nullptr;
    if (found == nullptr) continue;
    point.excess += share * found->mean;
    point.margin += share * found->interval.value_or(Interval{}).longer_arm(found->mean);
  }
  return is_whole ? std::optional(point) : std::nullopt;
}

// It looks both ways, since more of ours may make the measure higher or lower.
std::optional<RatioSearch::Bracket> RatioSearch::find_bracket(double guess) {
  const Interval ours = question_.count_limits(kOurs);
  const Interval theirs = question_.count_limits(kTheirs);
  const double lowest = std::clamp(std::log(ours.low / theirs.high), -kWidestRatio, kWidestRatio);
  const double highest = std::clamp(std::log(ours.high / theirs.low), -kWidestRatio, kWidestRatio);
  guess = std::clamp(guess, lowest, highest);

  std::vector<Point> clear;
  for (double step = rough_ ? kFirstRoughStep : kFirstFineStep;; step *= 2) {
    for (const double ratio : {std::max(lowest, guess - step), std::min(highest, guess + step)}) {
      const std::optional<Point> point = point_at(ratio);
      if (!point || std::abs(point->excess) <= kMarginsToASide * point->margin + kRounding)
        continue;
      clear.insert(ratio < guess ? clear.begin() : clear.end(), *point);
    }
    if (waiting_) return std::nullopt;
    const auto crossing =
        std::adjacent_find(clear.begin(), clear.end(), [](const Point& a, const Point& b) {
          return (a.excess < 0) != (b.excess < 0) && a.ratio < b.ratio;
        });
    if (crossing != clear.end()) return Bracket{crossing[0], crossing[1]};
    if (guess - step <= lowest && guess + step >= highest) return std::nullopt;
  }
}

std::optional<EvenRatio> RatioSearch::find(const Pairing& pairing, double guess, bool rough) {
  pairing_ = pairing;
  rough_ = rough;
  waiting_ = false;
  const std::optional<Bracket> bracket = find_bracket(guess);
  if (!bracket) return std::nullopt;
  auto [low, high] = *bracket;
  double slope = 0;
  do {
    const double rise = high.excess - low.excess;
    if (slope == 0 || std::abs(rise) > kMarginsToASlope * std::max(low.margin, high.margin)) {
      slope = rise / (high.ratio - low.ratio);
    }
    const std::optional<Point> middle = point_at((low.ratio + high.ratio) / 2);
    if (!middle) return std::nullopt;
    ((middle->excess < 0) == (low.excess < 0) ? low : high) = *middle;
  } while (high.ratio - low.ratio > (rough ? kRoughWidth : kFineWidth));
  return EvenRatio{(low.ratio + high.ratio) / 2, slope};
}

std::vector<Armies> RatioSearch::take_wanted() {
  const std::set<Armies> wanted = std::exchange(wanted_, {});
  return {wanted.begin(), wanted.end()};
}

}  // namespace killdice::analysis
