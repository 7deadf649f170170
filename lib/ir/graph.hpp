#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "ir/arithmetic.hpp"
#include "ir/form.hpp"

namespace killdice::ir {

/// Builds the compiled form. A pure operation is simplified, given a range, and shared with any
/// like it (value numbering). It belongs to the innermost loop that an operand belongs to, so what
/// does not change is worked out before the loop.
///
/// Every simplification keeps the value for all operands in their ranges, and not only on the side
/// of a branch that is taken.
class Graph {
 public:
  /// It is thrown in place of having more nodes than these, or of more calls of `make`, which may
  /// come to no new node.
  struct TooLarge {};
  std::int64_t most_nodes = std::numeric_limits<Id>::max();
  std::int64_t makes_left = std::numeric_limits<std::int64_t>::max();

  /// The ids of the constants 0 and 1.
  static constexpr Id kFalse = 0;
  static constexpr Id kTrue = 1;

  explicit Graph(Details details = {});

  /// A reference lasts only until the next node is made.
  const Node& operator[](Id id) const { return nodes_[id]; }
  Id size() const { return static_cast<Id>(nodes_.size()); }
  Details& details() { return details_; }
  const Details& details() const { return details_; }
  Interval range(Id id) const { return nodes_[id].range; }
  bool is_constant(Id id) const { return nodes_[id].op == Op::constant; }
  /// Of a constant.
  double value(Id id) const { return nodes_[id].range.low; }

  Id constant(double value);
  /// Any operation from Op::add to Op::select. `decimal` matters only to those that can overflow.
  Id make(Op op, bool decimal, Id a, Id b = kNoId, Id c = kNoId);
  Id table(Table table, Id row, Id column = kNoId);
  /// The node that is paired with the index's value. For any other value, one of them.
  Id pick(Id index, std::span<const std::pair<int, Id>> cases);

  Id add(Id a, Id b) { return make(Op::add, false, a, b); }
  Id subtract(Id a, Id b) { return make(Op::subtract, false, a, b); }
  Id multiply(Id a, Id b) { return make(Op::multiply, false, a, b); }
  Id plus(Id a, double b) { return add(a, constant(b)); }
  Id minimum(Id a, Id b) { return make(Op::minimum, false, a, b); }
  Id maximum(Id a, Id b) { return make(Op::maximum, false, a, b); }
  Id clamp(Id a, Id low, Id high) { return minimum(maximum(a, low), high); }
  Id less(Id a, Id b) { return make(Op::less, false, a, b); }
  Id at_most(Id a, Id b) { return negate(less(b, a)); }
  Id equal(Id a, Id b) { return make(Op::equal, false, a, b); }
  Id negate(Id a) { return make(Op::not_, false, a); }
  Id both(Id a, Id b) { return make(Op::and_, false, a, b); }
  Id either(Id a, Id b) { return negate(both(negate(a), negate(b))); }
  Id select(Id flag, Id yes, Id no) { return make(Op::select, false, flag, yes, no); }

  /// 0 is the outside of all loops.
  int region() const { return region_; }
  int region_of(Id id) const { return regions_of_[id]; }

  /// A draw in a region that is open. It may be an outer one, if its operands are not from further
  /// in.
  Id draw(Op op, int region, Id guard, Id operand, int detail);
  /// It is kept though nothing reads it, since a player has been asked.
  Id choice(Id guard, std::span<const Id> told, Choice detail);
  /// A constant, if its range allows no more.
  Id input(int number, Interval range, bool decimal = false);
  void check(Id failed, int fault);
  /// Keeps a node in the finished form, though nothing reads it.
  void keep(Id id) { kept_.push_back(id); }

  /// A loop is built by these, in this order.
  void open_loop(Id guard, int detail);
  Id carry(Id first, Interval range, bool decimal, int number);
  void set_next(Id carried, Id next) { nodes_[carried].operands[1] = next; }
  Id close_loop(Id again);
  Id after(Id carried, Id repeat);

  /// Forgets the checks and loops that were made since the mark.
  struct Mark {
    std::size_t kept;
    int region;
  };
  Mark mark() const { return {kept_.size(), region_}; }
  void roll_back(Mark mark);

  /// How far into a sum, and into a condition, `range_if` looks.
  static constexpr int kNarrowingDepth = 2;
  /// The node's range in the trials where the flag has this truth.
  Interval range_if(Id id, Id flag, bool truth, int depth = kNarrowingDepth) const;
  /// Tells the graph what a node's range is, by some means that it does not have.
  void set_range(Id id, Interval range) { nodes_[id].range = range; }
  /// Works out afresh the ranges in the innermost open loop, from those of its carried nodes.
  void renew_ranges();

  /// The nodes that the results, the checks and the loops need, in order.
  Ssa finish(std::span<const Id> results) &&;

 private:
  struct Region {
    Id loop;
    int parent;
  };

  Id append(const Node& node, int region);
  Id share(Node node);
  void grow_buckets();
  std::size_t bucket_of(const Node& node) const;
  int intern(Table table);

  // ranges.cpp
  Interval range_for(const Node& node) const;
  Interval bounded_by(Id id, Interval range, Id flag, bool truth, int depth) const;

  // simplify.cpp; each gives kNoId if it has nothing simpler
  Id simplify(Op op, bool decimal, Id a, Id b, Id c);
  Id simplify_add(Id a, Id b);
  Id simplify_subtract(Id a, Id b);
  Id simplify_extreme(Op op, Id a, Id b);
  Id simplify_less(Id a, Id b);
  Id simplify_equal(Id a, Id b);
  Id simplify_and(Id a, Id b);
  Id simplify_select(Id flag, Id yes, Id no);
  Id simplify_table(Table& table, Id& row);
  /// A whole node as another plus a constant, which may be 0.
  std::pair<Id, double> split_offset(Id id) const;
  bool is_exact(Id id) const;
  bool implies(Id flag, Id other, bool truth, int depth) const;

  Details details_;
  std::vector<Node> nodes_;
  /// A region that is inside another has a higher number.
  std::vector<int> regions_of_;
  std::vector<Region> regions_;
  int region_ = 0;
  std::vector<Id> kept_;

  /// An open-addressed hash table of the pure nodes but for constants.
  std::vector<Id> buckets_;
  std::size_t shared_ = 0;
  std::vector<Id> small_constants_;
  std::unordered_map<double, Id> constants_;
  std::unordered_multimap<std::size_t, int> tables_by_hash_;
};

/// For each node, whether it is one of these or one that they depend on.
std::vector<bool> reachable(const std::vector<Node>& nodes, std::vector<Id> waiting);

}  // namespace killdice::ir
