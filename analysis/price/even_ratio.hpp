#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "analysis/price/question.hpp"

// The ratio of counts at which two units are even. Ratios are natural logarithms: 0 is one for one,
// and 0.69 is two of ours to one of theirs.
namespace killdice::analysis {

/// Our unit against theirs, in armies of about one size.
struct Pairing {
  std::array<std::size_t, 2> units{};
  /// The geometric mean of the two counts.
  double size = 1;
};

/// Armies at a ratio. A count of 12.3 is 12 units seven times in ten and 13 the rest, so the
/// measure changes smoothly with the ratio: that is bilinear interpolation between four whole
/// armies. If a count would pass its limit, both are scaled to keep the ratio.
std::vector<std::pair<double, Armies>> armies_at(const PriceQuestion& question,
                                                 const Pairing& pairing, double ratio);

struct EvenRatio {
  double ratio = 0;
  /// What the measure gains for each unit of ratio there.
  double slope = 0;
};

/// Finds where the measure crosses the target, by steps that double and then by bisection. It plays
/// nothing itself: the caller plays what it has asked for, and calls it again.
class RatioSearch {
 public:
  /// The question must outlive it.
  explicit RatioSearch(const PriceQuestion& question) : question_(question) {}

  /// Nothing if it is waiting for `wanted`, or if no ratio that the counts allow is even. A rough
  /// search takes the nearest whole armies, and so plays a quarter as many.
  std::optional<EvenRatio> find(const Pairing& pairing, double guess, bool rough);

  /// The armies that it has asked for since this was last called.
  std::vector<Armies> take_wanted();
  /// Empty for armies whose values do not fit together.
  void add(const Armies& armies, const std::optional<Estimate>& found) { played_[armies] = found; }

 private:
  /// The measure less the target, and its 95% margin.
  struct Point {
    double ratio = 0;
    double excess = 0;
    double margin = 0;
  };
  using Bracket = std::pair<Point, Point>;

  std::optional<Point> point_at(double ratio);
  std::optional<Bracket> find_bracket(double guess);

  const PriceQuestion& question_;
  std::map<Armies, std::optional<Estimate>> played_;
  std::set<Armies> wanted_;
  /// Of the present call of `find`.
  Pairing pairing_;
  bool rough_ = false;
  bool waiting_ = false;
};

}  // namespace killdice::analysis
