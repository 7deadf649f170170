#pragma once

#include <vector>

#include "ir/graph.hpp"

namespace killdice::ir {

/// Builds one compiled form from another, node by node and in order, simplifying it afresh. Every
/// draw and loop is kept, and in its order, so the two use the same random numbers. So is every
/// carried node: its range may be speculated, which must be checked even if it has made all that
/// reads the node a constant.
class Copier {
 public:
  explicit Copier(const Ssa& from);

  Graph graph;

  /// What a node of the old form has become.
  Id operator[](Id old) const { return old == kNoId ? kNoId : copies_[old]; }
  void set(Id old, Id copy) { copies_[old] = copy; }
  /// Copies a node whose operands are copied already. `range` is for a `carried`.
  Id copy(Id old, Interval range);
  /// A draw that is thrown whether or not a trial comes to it.
  Id unguarded_draw(Op op, Id operand, int detail);

  Ssa finish() &&;

 private:
  const Ssa& from_;
  std::vector<Id> copies_;
};

}  // namespace killdice::ir
