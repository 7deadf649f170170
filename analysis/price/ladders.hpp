#pragma once

#include <optional>
#include <vector>

#include "analysis/price/leads.hpp"

// Ever more of each unit against the army of the base that the budget buys. That shows which way
// the measure runs, roughly what each unit is worth, and whether more of it is always better.
namespace killdice::analysis {

/// More of a unit surely do worse than fewer, against the base's army.
struct Setback {
  std::size_t unit = 0;
  int fewer = 0;
  int more = 0;
};

struct Ladders {
  /// 1 if the stronger army has the higher measure, -1 if the lower, and 0 if nothing shows which.
  int direction = 0;
  /// For each unit, about the fewest that are even with the base's army.
  std::vector<double> even_counts{};
  /// One for each unit at most.
  std::vector<Setback> setbacks{};
  /// Fewer of the base surely beat as many as the budget buys.
  bool base_is_too_many = false;
};

/// It is complete once it leaves `leads` wanting nothing.
Ladders climb_ladders(const PriceQuestion& question, Leads& leads);

}  // namespace killdice::analysis
