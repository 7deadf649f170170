#include "analysis/price/even_ratio.hpp"

#include <algorithm>
#include <cmath>

namespace killdice::analysis {
namespace {

/// A thousand to one. No price list is of use beyond it.
constexpr double kWidestRatio = 6.9;
constexpr double kFirstStep = 0.02;
/// Bisection ends at this width. Within one square of whole armies it needs no more trials.
constexpr double kNarrowest = 1e-10;
/// A count that is this near a whole number is that number.
constexpr double kWholeEnough = 1e-9;

class RatioSearch {
 public:
  RatioSearch(const PriceQuestion& question, const Pairing& pairing, int direction, Leads& leads)
      : question_(question), pairing_(pairing), direction_(direction), leads_(leads) {}

  RatioFound find(double guess) {
    const Interval limits = question_.count_limits();
    const double widest = std::min(std::log(limits.high / limits.low), kWidestRatio);
    guess = std::clamp(guess, -widest, widest);
    for (double step = kFirstStep;; step *= 2) {
      if (!weaker_) look_at(std::max(-widest, guess - step));
      if (!stronger_ && !is_waiting_) look_at(std::min(widest, guess + step));
      if (is_waiting_) return {};
      if (weaker_ && stronger_) break;
      if (step >= widest + std::abs(guess)) {
        return {.never_even = (weaker_ && weaker_->ratio == widest) ||
                              (stronger_ && stronger_->ratio == -widest)};
      }
    }
    const std::optional<Point> low = edge(*weaker_, stronger_->ratio);
    const std::optional<Point> high = low ? edge(*stronger_, low->ratio) : std::nullopt;
    if (!low || !high) return {};
    return {EvenRatios{{low->ratio, high->ratio},
                       (high->lead.mean - low->lead.mean) / (high->ratio - low->ratio)}};
  }

 private:
  struct Point {
    double ratio = 0;
    Lead lead{};
  };

  std::optional<Point> point_at(double ratio) {
    const std::optional<Lead> lead = leads_.of(armies_at(question_, pairing_, ratio));
    is_waiting_ |= leads_.is_waiting();
    return lead ? std::optional(Point{ratio, *lead}) : std::nullopt;
  }

  void look_at(double ratio) {
    const std::optional<Point> point = point_at(ratio);
    if (point && point->lead.sign() != 0)
      (point->lead.sign() == direction_ ? stronger_ : weaker_) = point;
  }

  /// The last point on the way to `beyond` whose lead surely has the sign of the first's.
  std::optional<Point> edge(Point sure, double beyond) {
    while (std::abs(beyond - sure.ratio) > kNarrowest) {
      const std::optional<Point> middle = point_at((sure.ratio + beyond) / 2);
      if (!middle) return std::nullopt;
      if (middle->lead.sign() == sure.lead.sign()) {
        sure = *middle;
      } else {
        beyond = middle->ratio;
      }
    }
    return sure;
  }

  const PriceQuestion& question_;
  const Pairing& pairing_;
  int direction_;
  Leads& leads_;
  /// The nearest points so far at which our army is surely the one or the other.
  std::optional<Point> weaker_;
  std::optional<Point> stronger_;
  bool is_waiting_ = false;
};

}  // namespace

WeightedArmies armies_at(const PriceQuestion& question, const Pairing& pairing, double ratio) {
  const Interval limits = question.count_limits();
  const auto held = [&](double count) { return std::clamp(count, limits.low, limits.high); };
  const double times = std::exp(ratio);
  const double theirs = held(held(pairing.size * std::sqrt(times)) / times);
  const std::array counts = {held(theirs * times), theirs};

  WeightedArmies all = {{1, {pairing.units}}};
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

RatioFound find_even_ratios(const PriceQuestion& question, const Pairing& pairing, double guess,
                            int direction, Leads& leads) {
  return RatioSearch(question, pairing, direction, leads).find(guess);
}

}  // namespace killdice::analysis
