#pragma once

#include <cstdint>
#include <map>
#include <stop_token>
#include <vector>

#include "exact/chances.hpp"
#include "games/barrage.hpp"

// The stages in solving a barrage: the ranging, what one bomb can do, and what they all do.
namespace killdice::exact {

/// For each size of the last miss, the chance that ranging ends with it after 0, 1, 2... moves. The
/// miss is as likely to be long as short.
std::vector<Distribution> work_out_ranging(const games::Barrage& barrage);

/// For each kind of burst, the faces of a man's save die on which he lives.
using Risk = std::vector<std::uint8_t>;

/// What one bomb can do, once the ranging has fixed where the template lies.
struct Exposure {
  /// Of `all_ways` equally likely ways, those that give each kind of burst: a spot, and the air or
  /// the ground. Kinds that cannot happen are left out.
  std::vector<int> ways;
  int all_ways = 0;
  int air_ways = 0;
  /// The men whom some burst can kill, by their place in the target, gathered by the risk they run.
  std::map<Risk, std::vector<int>> men_at_risk;

  int men_in_reach() const;
};

Exposure expose(const games::Barrage& barrage, const games::Ground& ground, int miss);

/// The most men that may be within reach of one template. A product of their saves must fit in 64
/// bits, and rounding grows about threefold with each.
inline constexpr int kMostMenInReach = 24;

/// The chance of each number of bombs that can be fired, the largest number first.
using Bombs = std::map<int, double, std::greater<>>;

/// The steps that `add_casualties` takes.
double casualty_steps(const Exposure& exposure, const Bombs& bombs);

/// Adds what these bombs do to the distribution of men `killed` and to each man's chance in `men`.
void add_casualties(const Exposure& exposure, Bombs bombs, Distribution& killed,
                    std::vector<double>& men, const std::stop_token& stop);

}  // namespace killdice::exact
