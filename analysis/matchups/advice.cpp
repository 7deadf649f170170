#include "analysis/matchups/payoffs.hpp"

#include <algorithm>

#include "analysis/matchups/matrix_game.hpp"

namespace killdice::analysis {
namespace {

/// For all the games that are solved to rule out one side's choices.
constexpr double kMostPayoffsToRuleOut = 8e6;
/// The simplex method's shares are less exact than the payoffs, by about this factor.
constexpr double kRoundingInAMix = 1000;

/// What can be said of one side's choices that have no share.
class Adviser {
 public:
  Adviser(const Payoffs& payoffs, const Matchups& found, std::size_t side)
      : payoffs_(payoffs),
        found_(found),
        side_(side),
        mixes_{found.mix_of(kOurs), found.mix_of(kTheirs)},
        is_certain_(payoffs.is_certain()),
        has_saddle_(surely_is_best_answer(kOurs) && surely_is_best_answer(kTheirs)),
        least_value_(least_of(lows_of_mix(side))),
        gains_(gains_over(-least_of(lows_of_mix(1 - side)))) {}

  Advice advice_for(std::size_t own) const {
    if (found_.choices[side_][own].dominated) return Advice::never;
    if (is_certain_) return ties(own) ? Advice::as_good : Advice::never;
    return trails_afresh(own) && surely_is_no_best_answer(own) ? Advice::never : Advice::unsure;
  }

 private:
  static double least_of(const std::vector<double>& figures) {
    return *std::min_element(figures.begin(), figures.end());
  }

  /// The least that a side's mix may score against each of the other's choices.
  std::vector<double> lows_of_mix(std::size_t side) const {
    std::vector<double> lows(payoffs_.count(1 - side));
    for (const std::size_t own : mixes_[side]) {
      for (std::size_t other = 0; other < lows.size(); ++other)
        lows[other] += found_.choices[side][own].share * payoffs_.bounds(side, own, other).low;
    }
    return lows;
  }

  /// The least that each choice of the mix may score over a value. In a large game the whole mix
  /// stands for them, which rules out less.
  MatrixGame gains_over(double value) const {
    MatrixGame gains{mixes_[side_].size(), payoffs_.count(1 - side_)};
    if (static_cast<double>(gains.rows * gains.columns) *
            static_cast<double>(payoffs_.count(side_)) >
        kMostPayoffsToRuleOut) {
      gains = {1, gains.columns, lows_of_mix(side_)};
    } else {
      for (const std::size_t own : mixes_[side_]) {
        for (std::size_t other = 0; other < gains.columns; ++other)
          gains.payoffs.push_back(payoffs_.bounds(side_, own, other).low);
      }
    }
    for (double& gain : gains.payoffs) gain -= value;
    return gains;
  }

  /// Whether a side takes one choice, and no other can do better against the other side's first.
  bool surely_is_best_answer(std::size_t side) const {
    if (mixes_[side].size() > 1) return false;
    const std::size_t best = mixes_[side].front();
    for (std::size_t own = 0; own < payoffs_.count(side); ++own) {
      if (own != best && payoffs_.least_lead(side, best, own, mixes_[1 - side].front()) < 0)
        return false;
    }
    return true;
  }

  // Best play takes only best answers to the other side's best mix. That mix holds every choice to
  // the value, and a best answer to it reaches the value. If the game whose rows are the ways to
  // break those conditions is won, no mix of the other side's can meet them all.
  bool surely_is_no_best_answer(std::size_t own) const {
    if (has_saddle_) {
      return payoffs_.least_lead(side_, mixes_[side_].front(), own, mixes_[1 - side_].front()) > 0;
    }
    MatrixGame breaches = gains_;
    ++breaches.rows;
    for (std::size_t other = 0; other < breaches.columns; ++other)
      breaches.payoffs.push_back(least_value_ - payoffs_.bounds(side_, own, other).high);
    return breaches.floor_of(solve(breaches).rows) > payoffs_.rounding();
  }

  /// Against the other side's mix, with higher the better.
  Interval afresh(std::size_t own) const {
    const Interval ours = found_.choices[side_][own].estimate.interval.value_or(Interval{});
    return side_ == kOurs ? ours : Interval{-ours.high, -ours.low};
  }

  bool trails_afresh(std::size_t own, double by = 0) const {
    return std::any_of(mixes_[side_].begin(), mixes_[side_].end(), [&](std::size_t taken) {
      return afresh(own).high + by < afresh(taken).low;
    });
  }

  bool ties(std::size_t own) const {
    if (mixes_[side_].size() > 1) return !trails_afresh(own, kRoundingInAMix * payoffs_.rounding());
    return payoffs_.worst_mean(side_, own) >= least_value_ - payoffs_.rounding();
  }

  const Payoffs& payoffs_;
  const Matchups& found_;
  std::size_t side_;
  std::array<std::vector<std::size_t>, 2> mixes_;
  bool is_certain_;
  bool has_saddle_;
  /// The least that best play may be worth to this side.
  double least_value_;
  /// Over the most that it may be worth.
  MatrixGame gains_;
};

}  // namespace

void advise(const Payoffs& payoffs, Matchups& found) {
  for (const std::size_t side : {kOurs, kTheirs}) {
    const Adviser adviser(payoffs, found, side);
    std::vector<ChoiceResult>& all = found.choices[side];
    bool is_settled = true;
    for (std::size_t own = 0; own < all.size(); ++own) {
      all[own].advice = all[own].share > 0 ? Advice::sometimes : adviser.advice_for(own);
      is_settled &= all[own].advice != Advice::unsure;
    }
    const std::vector<std::size_t> mix = found.mix_of(side);
    if (mix.size() > 1 && found.must_mix) continue;
    for (const std::size_t own : mix) {
      if (mix.size() == 1 && is_settled) {
        all[own].advice = Advice::always;
      } else if (!payoffs.is_certain()) {
        all[own].advice = Advice::unsure;
      }
    }
  }
}

}  // namespace killdice::analysis
