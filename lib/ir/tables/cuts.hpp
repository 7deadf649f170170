#pragma once

#include <array>
#include <vector>

#include "ir/form.hpp"

// Which nodes are functions of a few small whole numbers. This is cut enumeration, as logic
// synthesis uses to map circuits onto lookup tables (Mishchenko, Cho, Chatterjee and Brayton,
// "Combinational and sequential mapping with priority cuts", 2007).
namespace killdice::ir {

inline constexpr int kMostLeaves = 3;

/// A node's value for every choice of values of its *leaves*, the last of which changes fastest.
struct Cut {
  /// In order, and then kNoId.
  std::array<Id, kMostLeaves> leaves = {kNoId, kNoId, kNoId};
  int leaf_count = 0;
  /// Empty if they were too many to keep, and the cut is then of no use.
  std::vector<double> values{};
  /// Of looking it up, as costs.hpp counts.
  double cost = 0;
};

struct Cuts {
  /// For each node, its best few.
  std::vector<std::vector<Cut>> of;
  /// For each node. A cut shows every value that a node can have, where intervals only bound them:
  /// `x + 4 - x % 4` is no more than 12 if x is at most 11.
  std::vector<Interval> ranges;
};

Cuts find_cuts(const Ssa& ssa);

/// How many nodes read each node. One that reads a negation, or a sum with a constant, counts as
/// reading what is inside it too.
std::vector<double> readers_of(const Ssa& ssa);

}  // namespace killdice::ir
