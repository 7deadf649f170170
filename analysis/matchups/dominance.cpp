#include "analysis/matchups/dominance.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "analysis/matchups/matrix_game.hpp"
#include "analysis/verdict.hpp"

namespace killdice::analysis {
namespace {

/// Of the span of the payoffs: a tenth of a point, for a chance.
constexpr double kNegligiblePart = 0.001;
/// From so many trials on the same dice, two equal means are taken as equal.
constexpr std::uint64_t kTrialsToTie = 4096;
/// A larger game than this is not solved anew for each choice. Only its best mix is tried.
constexpr std::size_t kMostPayoffsForEach = 40'000;

bool dominates(const Payoffs& payoffs, std::size_t side, std::size_t rival, std::size_t own) {
  bool is_better = false;
  for (std::size_t other = 0; other < payoffs.count(1 - side); ++other) {
    const double lead = payoffs.least_lead(side, rival, own, other);
    if (lead < -payoffs.negligible()) return false;
    is_better |= lead > payoffs.negligible();
  }
  return is_better;
}

}  // namespace

Payoffs::Payoffs(const Choices& choices, const std::vector<Estimate>& pairs,
                 std::vector<Interval> joint, bool yes_no)
    : choices_(choices), pairs_(pairs), joint_(std::move(joint)) {
  const auto [lowest, highest] =
      std::minmax_element(pairs.begin(), pairs.end(),
                          [](const Estimate& a, const Estimate& b) { return a.mean < b.mean; });
  const double span = yes_no ? 1 : highest->mean - lowest->mean;
  negligible_ = pairs.front().trials ? kNegligiblePart * span : kRounding * std::max(1.0, span);
}

double Payoffs::mean(std::size_t side, std::size_t own, std::size_t other) const {
  const double ours = pairs_[choices_.pair(side, own, other)].mean;
  return side == kOurs ? ours : -ours;
}

Interval Payoffs::bounds(std::size_t side, std::size_t own, std::size_t other) const {
  const Interval& ours = joint_[choices_.pair(side, own, other)];
  return side == kOurs ? ours : Interval{-ours.high, -ours.low};
}

double Payoffs::least_lead(std::size_t side, std::size_t rival, std::size_t own,
                           std::size_t other) const {
  const bool ties = mean(side, rival, other) == mean(side, own, other) &&
                    pairs_[choices_.pair(side, own, other)].trials >= kTrialsToTie;
  return ties ? 0 : bounds(side, rival, other).low - bounds(side, own, other).high;
}

// At a saddle point, what the two sides can make sure of with one choice each adds up to 0.
bool Payoffs::surely_has_no_saddle() const {
  constexpr double kEndless = std::numeric_limits<double>::infinity();
  double sum = 0;
  for (const std::size_t side : {kOurs, kTheirs}) {
    double best = -kEndless;
    for (std::size_t own = 0; own < count(side); ++own) {
      double floor = kEndless;
      for (std::size_t other = 0; other < count(1 - side); ++other)
        floor = std::min(floor, bounds(side, own, other).high);
      best = std::max(best, floor);
    }
    sum += best;
  }
  return sum < -negligible_;
}

std::vector<ChoiceResult> dominated_choices(const Payoffs& payoffs, std::size_t side) {
  std::vector<ChoiceResult> all(payoffs.count(side));
  // A rival that is known to be dominated is passed over, so some choice is always left.
  for (std::size_t own = 0; own < all.size(); ++own) {
    for (std::size_t rival = 0; rival < all.size() && !all[own].dominated; ++rival) {
      if (!all[rival].dominated && dominates(payoffs, side, rival, own))
        all[own] = {.dominated = true, .dominated_by = rival};
    }
  }
  // A rival may have been found wanting since, and its own rival is then of more use to know.
  for (ChoiceResult& choice : all) {
    while (choice.dominated_by && all[*choice.dominated_by].dominated)
      choice.dominated_by = all[*choice.dominated_by].dominated_by;
  }
  return all;
}

// The best mix for the purpose is that of the game whose payoffs are the others' leads over the
// choice.
void mark_dominated_by_mixes(const Payoffs& payoffs, std::size_t side,
                             std::vector<ChoiceResult>& choices) {
  const auto is_open = [](const ChoiceResult& choice) { return !choice.dominated; };
  const std::size_t columns = payoffs.count(1 - side);
  const bool is_small =
      std::count_if(choices.begin(), choices.end(), is_open) * columns <= kMostPayoffsForEach;
  for (std::size_t own = 0; own < choices.size(); ++own) {
    if (choices[own].dominated || choices[own].share > 0) continue;
    MatrixGame leads{0, columns};
    std::vector<double> shares;
    for (std::size_t rival = 0; rival < choices.size(); ++rival) {
      if (rival == own || (is_small ? choices[rival].dominated : choices[rival].share == 0))
        continue;
      ++leads.rows;
      shares.push_back(choices[rival].share);
      for (std::size_t other = 0; other < columns; ++other)
        leads.payoffs.push_back(payoffs.least_lead(side, rival, own, other));
    }
    choices[own].dominated =
        leads.floor_of(is_small ? solve(leads).rows : shares) > payoffs.negligible();
  }
}

}  // namespace killdice::analysis
