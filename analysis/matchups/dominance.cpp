#include "analysis/matchups/payoffs.hpp"

#include <algorithm>

#include "analysis/matchups/matrix_game.hpp"

namespace killdice::analysis {
namespace {

/// A larger game than this is not solved anew for each choice. Only its best mix is tried.
constexpr std::size_t kMostPayoffsForEach = 40'000;

bool dominates(const Payoffs& payoffs, std::size_t side, std::size_t rival, std::size_t own) {
  bool is_better = false;
  for (std::size_t other = 0; other < payoffs.count(1 - side); ++other) {
    const double lead = payoffs.least_lead(side, rival, own, other);
    if (lead < -payoffs.rounding()) return false;
    is_better |= lead > payoffs.rounding();
  }
  return is_better;
}

}  // namespace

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
        leads.floor_of(is_small ? solve(leads).rows : shares) > payoffs.rounding();
  }
}

}  // namespace killdice::analysis
