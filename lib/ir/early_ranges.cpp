#include "ir/reach.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ir/arithmetic.hpp"

namespace killdice::ir {
namespace {

constexpr int kRoundsInALeap = 2;

/// All but 1e-12 of a binomial distribution, by Bernstein's inequality.
Interval likely_successes(Interval tries, double chance) {
  constexpr double kLogOfOdds = 28;
  const double third = kLogOfOdds / 3;
  const double variance = tries.high * chance * (1 - chance);
  const double slack = third + std::sqrt(third * third + 2 * kLogOfOdds * variance);
  return {std::floor(tries.low * chance - slack),
          std::min(tries.high, std::ceil(tries.high * chance + slack))};
}

/// The part that is in the range, with room to move by 1 if the range has it: `max(0, turns - 9)`
/// is 0 after two rounds, but is no constant.
Interval with_a_step(Interval early, Interval range) {
  early = within(early, range);
  if (!early.is_point()) return early;
  return within(early.high < range.high ? Interval{early.low, early.high + 1}
                                        : Interval{early.low - 1, early.high},
                range);
}

class EarlyRanges {
 public:
  EarlyRanges(const Ssa& ssa, std::span<const model::Reach> inputs, std::span<const Interval> moves)
      : ssa_(ssa), inputs_(inputs), moves_(moves), ranges_(ssa.nodes.size()) {
    for (int round = 0; round < kRoundsInALeap; ++round) {
      for (std::size_t id = 0; id < ranges_.size(); ++id)
        ranges_[id] = range_of(static_cast<Id>(id), round);
    }
  }

  std::vector<Interval> take() && { return std::move(ranges_); }

 private:
  Interval operator[](Id id) const { return id == kNoId ? Interval{} : ranges_[id]; }

  Interval range_of(Id id, int round) const {
    const Node& node = ssa_[id];
    const auto& early = *this;
    const auto [a, b, c] = node.operands;
    if (node.op >= Op::add && node.op <= Op::square_root)
      return with_a_step(apply(node.op, node.decimal, early[a], early[b], {}), node.range);
    if (node.op == Op::select) return within(hull(early[b], early[c]), node.range);
    if (node.op == Op::uniform) return with_a_step({0, early[b].high - 1}, node.range);
    if (node.op == Op::binomial)
      return with_a_step(likely_successes(early[b], ssa_.chances[node.detail]), node.range);
    if (node.op == Op::carried) return round == 0 ? early[a] : hull(early[a], early[b]);
    if (node.op == Op::after) {
      const Interval whole = apply(Op::add, true, early[ssa_[a].operands[0]], moves_[id], {});
      return hull(hull(early[a], early[ssa_[a].operands[1]]), within(whole, node.range));
    }
    if (node.op != Op::input) return node.range;
    const model::Reach& input = inputs_[node.detail];
    return {1.0 * input.least, 1.0 * input.least + input.leap};
  }

  const Ssa& ssa_;
  std::span<const model::Reach> inputs_;
  std::span<const Interval> moves_;
  std::vector<Interval> ranges_;
};

}  // namespace

std::vector<Interval> early_ranges(const Ssa& ssa, std::span<const model::Reach> inputs,
                                   std::span<const Interval> moves) {
  return EarlyRanges(ssa, inputs, moves).take();
}

}  // namespace killdice::ir
