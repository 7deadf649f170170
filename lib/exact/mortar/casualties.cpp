#include "exact/mortar/stages.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "exact/cost.hpp"
#include "exact/mortar/wide.hpp"

// Bombs are independent, so the chance that all of some set of men live through n of them is their
// chance against one bomb to the nth power. Inclusion and exclusion over every set then gives the
// chance that exactly so many live. Its terms nearly cancel, so the chance against one bomb is
// counted in whole numbers and all the rest is done in wide ones.
namespace killdice::exact {
namespace {

constexpr double kStepsABurst = 3;
constexpr double kStepsAWideOperation = 8;
/// For each set, apart from raising its chance to the powers.
constexpr int kWideOperationsASet = 4;
/// A chance below this is dropped before its low part underflows.
constexpr double kSmallestChance = 1e-280;

/// For each kind of burst, the throws of their save dice on which a set of men all live.
using Throws = std::array<std::uint64_t, 2 * games::kSpots>;

double choose(int all, int some) {
  double ways = 1;
  for (int i = 1; i <= some; ++i) ways = ways * (all - some + i) / i;
  return ways;
}

/// The sets of men to go through, when those who run the same risk are not told apart.
double count_sets(const Exposure& exposure) {
  double sets = 1;
  for (const auto& [risk, men] : exposure.men_at_risk) sets *= static_cast<double>(men.size() + 1);
  return sets;
}

/// The chance of living through all the bombs, from that of living through one, by Horner's rule.
/// There is at least one bomb.
Wide outlive(const Wide& one_bomb, const Bombs& bombs) {
  Wide sum;
  Wide step;
  int step_bombs = 0;
  for (auto entry = bombs.begin(); entry != bombs.end();) {
    const auto [count, chance] = *entry;
    const int gap = count - (++entry == bombs.end() ? 0 : entry->first);
    if (gap != step_bombs) step = power(one_bomb, gap);
    step_bombs = gap;
    sum = (sum + Wide{chance}) * step;
  }
  return sum;
}

int wide_operations_to_outlive(const Bombs& bombs) {
  int operations = 0;
  unsigned step_bombs = 0;
  for (auto entry = bombs.begin(); entry != bombs.end();) {
    const int count = entry->first;
    const unsigned gap = count - (++entry == bombs.end() ? 0 : entry->first);
    operations += 2;
    if (gap != step_bombs) operations += static_cast<int>(std::bit_width(gap)) + std::popcount(gap);
    step_bombs = gap;
  }
  return operations;
}

/// Adds up, for each size of set, the chances that all the men of a set live.
class SetSums {
 public:
  SetSums(const Exposure& exposure, const Bombs& bombs, const std::stop_token& stop)
      : exposure_(exposure), bombs_(bombs), stop_(stop), sums_(exposure.men_in_reach() + 1) {
    one_way_.push_back(Wide{1} / exposure.all_ways);
    while (one_way_.size() < sums_.size()) one_way_.push_back(one_way_.back() / games::kSaveSides);
    Throws nobody;
    nobody.fill(1);
    add_sets(exposure.men_at_risk.begin(), nobody, 0, 1);
  }

  double chance_to_die(const Risk& risk) const {
    Throws throws{};
    std::copy(risk.begin(), risk.end(), throws.begin());
    return (sums_[0] - all_live(throws, 1)).high;
  }

  /// A result that is no larger than its own rounding could be is given as 0, as an impossible one
  /// must be.
  double chance_that_exactly(int live) const {
    Wide sum;
    double size_of_terms = 0;
    for (int size = live; size < std::ssize(sums_); ++size) {
      const Wide term = sums_[size] * Wide{choose(size, live)};
      sum = (size - live) % 2 == 0 ? sum + term : sum - term;
      size_of_terms += term.high * roundings(size);
    }
    return sum.high > size_of_terms * kWideRounding + kSmallestChance ? sum.high : 0;
  }

 private:
  using Group = decltype(Exposure::men_at_risk)::const_iterator;

  /// How many roundings can build up in the sum for one size: those of the chance against one
  /// bomb, once for every bomb, and one for each set added.
  double roundings(int size) const {
    const int men = static_cast<int>(sums_.size()) - 1;
    return (size + kWideOperationsASet) * (bombs_.begin()->first + 1.0) + men + choose(men, size);
  }

  Wide all_live(const Throws& throws, int size) const {
    // In two halves, each of whose sums is exact in a double.
    constexpr std::uint64_t kHalf = std::uint64_t{1} << 32;
    std::uint64_t upper = 0;
    std::uint64_t lower = 0;
    for (std::size_t burst = 0; burst < exposure_.ways.size(); ++burst) {
      upper += throws[burst] / kHalf * exposure_.ways[burst];
      lower += throws[burst] % kHalf * exposure_.ways[burst];
    }
    const Wide ways = exact_sum(static_cast<double>(upper) * kHalf, static_cast<double>(lower));
    return outlive(ways * one_way_[size], bombs_);
  }

  /// Adds every set that is made of `size` men picked already, in `alike` ways, and any from
  /// `group` on.
  void add_sets(Group group, const Throws& picked, int size, double alike) {
    if (group == exposure_.men_at_risk.end()) {
      sums_[size] = sums_[size] + all_live(picked, size) * Wide{alike};
      return;
    }
    check_stop(stop_);
    const Risk& risk = group->first;
    const int men = static_cast<int>(group->second.size());
    ++group;
    add_sets(group, picked, size, alike);
    Throws throws = picked;
    for (int more = 1; more <= men; ++more) {
      for (std::size_t burst = 0; burst < risk.size(); ++burst) throws[burst] *= risk[burst];
      alike = alike * (men - more + 1) / more;
      add_sets(group, throws, size + more, alike);
    }
  }

  const Exposure& exposure_;
  const Bombs& bombs_;
  const std::stop_token& stop_;
  /// By the size of the set, the chance of one way for a bomb to burst and their dice to fall.
  std::vector<Wide> one_way_;
  std::vector<Wide> sums_;
};

}  // namespace

double casualty_steps(const Exposure& exposure, const Bombs& bombs) {
  const int operations = kWideOperationsASet + wide_operations_to_outlive(bombs);
  return count_sets(exposure) * (kStepsABurst * static_cast<double>(exposure.ways.size()) +
                                 kStepsAWideOperation * operations);
}

void add_casualties(const Exposure& exposure, Bombs bombs, Distribution& killed,
                    std::vector<double>& men, const std::stop_token& stop) {
  if (const auto none = bombs.extract(0)) killed[0] += none.mapped();
  if (bombs.empty()) return;

  const SetSums sets(exposure, bombs, stop);
  const int in_reach = exposure.men_in_reach();
  for (int live = 0; live <= in_reach; ++live) {
    killed[in_reach - live] += sets.chance_that_exactly(live);
  }
  for (const auto& [risk, alike] : exposure.men_at_risk) {
    const double dies = sets.chance_to_die(risk);
    for (const int man : alike) men[man] += dies;
  }
}

}  // namespace killdice::exact
