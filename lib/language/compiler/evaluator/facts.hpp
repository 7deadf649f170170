#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "language/compiler/evaluator/abstract_value.hpp"

namespace killdice::language::compiler {

/// What is known of nodes in the trials that come to the present place, from the conditions that
/// they passed on the way. It decides branches and drops checks, but is never a node's range.
class Facts {
 public:
  explicit Facts(Graph& graph) : graph_(graph) {}

  void assume(Id flag, bool truth = true, int depth = kDepth);
  Interval range(Id id, int depth = kDepth) const;
  /// A node that has the same value here, and may be simpler.
  Id settle(Id id);

  std::size_t mark() const { return trail_.size(); }
  void roll_back(std::size_t mark);

 private:
  /// How far from a node its facts are followed.
  static constexpr int kDepth = 3;

  Interval noted(Id id) const;
  void note(Id id, Interval range);

  Graph& graph_;
  /// By node, for those that have been noted.
  std::vector<Interval> ranges_;
  std::vector<std::pair<Id, Interval>> trail_;
};

}  // namespace killdice::language::compiler
