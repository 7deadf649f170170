#include "analysis/price/ladders.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace killdice::analysis {
namespace {

/// A ladder ends at so many times the base's count, if no smaller army wins.
constexpr double kTallestLadder = 8;

struct Rung {
  int count = 0;
  Lead lead{};
};
using Ladder = std::vector<Rung>;

/// They double up to half the base's count, and from there they double in two steps.
std::vector<int> counts_to_climb(Interval limits, int base_count) {
  std::vector<int> counts;
  const auto add = [&](double count) {
    const auto whole = static_cast<int>(std::clamp(std::round(count), limits.low, limits.high));
    if (counts.empty() || whole > counts.back()) counts.push_back(whole);
  };
  for (int halvings = std::ilogb(base_count); halvings > 1; --halvings)
    add(std::ldexp(base_count, -halvings));
  for (int steps = -2; steps <= 2 * std::ilogb(kTallestLadder); ++steps)
    add(base_count * std::pow(std::numbers::sqrt2, steps));
  return counts;
}

Ladder::const_iterator first_win(const Ladder& ladder, int direction) {
  return std::find_if(ladder.begin(), ladder.end(), [&](const Rung& rung) {
    return direction != 0 && rung.lead.sign() == direction;
  });
}

/// Up to the base's count, and on to one rung past the first that wins.
Ladder climb(const PriceQuestion& question, std::size_t unit, int direction, Leads& leads) {
  const int base_count = first_armies(question).counts[kTheirs];
  Ladder ladder;
  bool is_waiting = false;
  for (const int count : counts_to_climb(question.count_limits(), base_count)) {
    if (count > base_count && (is_waiting || ladder.cend() - first_win(ladder, direction) > 1))
      break;
    if (const auto lead = leads.of({{1, {{unit, question.base}, {count, base_count}}}}))
      ladder.push_back({count, *lead});
    is_waiting |= leads.is_waiting();
  }
  return ladder;
}

/// The way in which the lead first surely moves from that of the smallest army.
int first_move(const Ladder& ladder) {
  for (const Rung& rung : ladder) {
    if (const int side = rung.lead.side_of(ladder.front().lead)) return side;
  }
  return 0;
}

double even_count(const Ladder& ladder, int direction) {
  const auto win = first_win(ladder, direction);
  if (win == ladder.end()) return ladder.back().count;
  const auto loss = std::find_if(std::make_reverse_iterator(win), ladder.rend(),
                                 [](const Rung& rung) { return rung.lead.sign() != 0; });
  if (loss == ladder.rend()) return ladder.front().count;
  const double part = loss->lead.mean / (loss->lead.mean - win->lead.mean);
  return loss->count * std::pow(1.0 * win->count / loss->count, part);
}

/// The worst fall from the first win on, or anywhere if no army wins. A fall among armies that are
/// too small to win has no bearing on a price.
std::optional<Setback> setback_in(const Ladder& ladder, std::size_t unit, int direction) {
  const auto win = first_win(ladder, direction);
  std::optional<Setback> worst;
  double deepest = 0;
  for (auto fewer = win == ladder.end() ? ladder.begin() : win; fewer != ladder.end(); ++fewer) {
    for (auto more = fewer + 1; more != ladder.end(); ++more) {
      const double fall = direction * (fewer->lead.mean - more->lead.mean);
      if (fewer->lead.side_of(more->lead) != direction || fall <= deepest) continue;
      deepest = fall;
      worst = Setback{unit, fewer->count, more->count};
    }
  }
  return worst;
}

/// A small army of the base loses to a large one. Failing that, a lead first moves for the better.
int direction_of(const PriceQuestion& question, Leads& leads) {
  const int base_count = first_armies(question).counts[kTheirs];
  const int fewest = counts_to_climb(question.count_limits(), base_count).front();
  const std::optional<Lead> small =
      leads.of({{1, {{question.base, question.base}, {fewest, base_count}}}});
  if (leads.is_waiting()) return 0;
  if (small && small->sign() != 0) return -small->sign();
  for (std::size_t unit = 0; unit < question.units().size(); ++unit) {
    if (const int move = first_move(climb(question, unit, 0, leads))) return move;
  }
  return 0;
}

}  // namespace

Ladders climb_ladders(const PriceQuestion& question, Leads& leads) {
  const int base_count = first_armies(question).counts[kTheirs];
  Ladders found{direction_of(question, leads)};
  if (found.direction == 0) return found;
  for (std::size_t unit = 0; unit < question.units().size(); ++unit) {
    const Ladder ladder = climb(question, unit, found.direction, leads);
    const bool is_base = unit == question.base;
    found.even_counts.push_back(is_base || ladder.empty() ? base_count
                                                          : even_count(ladder, found.direction));
    std::optional<Setback> setback = setback_in(ladder, unit, found.direction);
    const auto win = first_win(ladder, found.direction);
    if (is_base && win != ladder.end() && win->count < base_count) {
      found.base_is_too_many = true;
      setback = Setback{unit, win->count, base_count};
    }
    if (setback) found.setbacks.push_back(*setback);
  }
  return found;
}

}  // namespace killdice::analysis
