// A result's ends are those of its range. Its leap is the most that one throw, or one loop, can
// move it while the others stay as they are: a bounded difference, in McDiarmid's sense. So the
// damage of 100 attacks leaps by that of one, and 100 men lost on one shared throw leap by 100.
// The bound is found for all the throws at once, by going back from the result as in reverse-mode
// differentiation.
#include "ir/reach.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "ir/arithmetic.hpp"

namespace killdice::ir {
namespace {

/// A result that spans no more than this gains nothing from a closer look.
constexpr double kSmallSpan = 12;
constexpr int kDeepestBranch = 6;

double span_of(Interval range) { return range.high - range.low; }

/// A change of d in a node moves the result by `slope` times d, plus `jump`, at most.
struct Pull {
  double slope = 0;
  double jump = 0;
};

class LeapFinder {
 public:
  LeapFinder(const Ssa& ssa, const std::vector<Interval>& early, Id result)
      : ssa_(ssa), early_(early), most_(span_of(early[result])), pulls_(result + 1) {
    pulls_[result].slope = 1;
  }

  double leap() && {
    for (auto id = static_cast<Id>(pulls_.size()) - 1; id >= 0 && leap_ < most_; --id) {
      if (ssa_[id].op == Op::repeat) {
        id = go_back_through_loop(id);
      } else if (effect_of(id) > 0) {
        go_back_through(id);
      }
    }
    return std::min(most_, std::max(leap_, of_inputs_));
  }

 private:
  /// Of any change at all in the node.
  double effect_of(Id id) const {
    const double span = span_of(early_[id]);
    return span > 0 ? std::min(most_, pulls_[id].slope * span + pulls_[id].jump) : 0;
  }

  void pull(Id id, Pull more) {
    if (id == kNoId) return;
    // Both stop where they could move the result no further, and so never overflow.
    pulls_[id] = {std::min(pulls_[id].slope + more.slope, kBeyondWhole),
                  std::min(pulls_[id].jump + more.jump, kBeyondWhole)};
  }

  void go_back_through(Id id) {
    const Node& node = ssa_[id];
    const auto [a, b, c] = node.operands;
    const Pull own = pulls_[id];
    const auto size_of = [&](Id other) { return std::max(-early_[other].low, early_[other].high); };
    if (node.op == Op::add || node.op == Op::subtract || node.op == Op::minimum ||
        node.op == Op::maximum || node.op == Op::absolute) {
      pull(a, own);
      pull(b, own);
    } else if (node.op == Op::multiply) {
      pull(a, {own.slope * size_of(b), own.jump});
      pull(b, {own.slope * size_of(a), own.jump});
    } else if (node.op == Op::select) {
      go_back_through_select(id);
    } else if (node.op == Op::binomial) {  // each of its tries is a throw
      leap_ = std::max(leap_, own.slope + own.jump);
      pull(b, own);
    } else if (is_draw(node.op)) {  // no result depends on a draw's guard
      leap_ = std::max(leap_, effect_of(id));
      pull(b, {0, effect_of(id)});
    } else if (node.op == Op::input) {  // one throw may move them all
      of_inputs_ += effect_of(id);
    } else if (node.op == Op::after) {
      pull(b, {0, effect_of(id)});
    } else {
      for (const Id operand : node.operands) pull(operand, {0, effect_of(id)});
    }
  }

  /// The two sides are often one total, with something added on one of them. Then the flag moves
  /// only what is added, and the total counts once.
  void go_back_through_select(Id id) {
    const auto [flag, yes, no] = ssa_[id].operands;
    const Pull own = pulls_[id];
    double gap = span_of(early_[id]);
    pull(yes, own);
    pull(no, own);
    Id base = std::min(yes, no);
    for (int depth = 0; depth < kDeepestBranch && base != kNoId; ++depth, base = total_in(base)) {
      const std::optional<Interval> one = added_to(base, yes, kDeepestBranch);
      const std::optional<Interval> other = one ? added_to(base, no, kDeepestBranch) : one;
      if (!one || !other) continue;
      gap = std::min(gap, span_of(hull(*one, *other)));
      pull(base, {-own.slope, -own.jump});
      break;
    }
    pull(flag, {0, own.slope * gap + own.jump});
  }

  /// The running total that a node is likely to have been made from, or kNoId.
  Id total_in(Id id) const {
    const auto [a, b, c] = ssa_[id].operands;
    if (ssa_[id].op == Op::select) return std::min(b, c);
    if (ssa_[id].op == Op::subtract) return a;
    if (ssa_[id].op != Op::add) return kNoId;
    return span_of(early_[a]) >= span_of(early_[b]) ? a : b;
  }

  /// What a node adds to `base`, if it is that plus something on every way through it.
  std::optional<Interval> added_to(Id base, Id id, int depth) const {
    if (id == base) return Interval{};
    if (id < base || depth == 0) return std::nullopt;
    const Op op = ssa_[id].op;
    const auto [a, b, c] = ssa_[id].operands;
    if (op == Op::select) {
      const std::optional<Interval> one = added_to(base, b, depth - 1);
      const std::optional<Interval> other = one ? added_to(base, c, depth - 1) : one;
      return one && other ? std::optional(hull(*one, *other)) : std::nullopt;
    }
    if (op != Op::add && op != Op::subtract) return std::nullopt;
    if (const auto part = added_to(base, a, depth - 1))
      return apply(op, true, *part, early_[b], {});
    const auto part = op == Op::add ? added_to(base, b, depth - 1) : std::nullopt;
    return part ? std::optional(apply(op, true, *part, early_[a], {})) : std::nullopt;
  }

  /// A loop counts as one throw, and so does any change in what it reads. Gives its first node.
  Id go_back_through_loop(Id repeat) {
    const Id loop = ssa_[repeat].operands[1];
    const double effect = pulls_[repeat].jump;
    leap_ = std::max(leap_, effect);
    for (Id id = loop; id < repeat && effect > 0; ++id) {
      for (const Id operand : ssa_[id].operands) {
        if (operand < loop) pull(operand, {0, effect});
      }
    }
    return loop;
  }

  const Ssa& ssa_;
  const std::vector<Interval>& early_;
  const double most_;
  std::vector<Pull> pulls_;
  double leap_ = 0;
  double of_inputs_ = 0;
};

/// Of those that values are made from, which leaves out the limits that they are held to.
double largest_number(const Ssa& ssa) {
  double largest = 0;
  const auto take = [&](const Node& node) {
    const double size = std::max(-node.range.low, node.range.high);
    if (size < kLargestResult) largest = std::max(largest, size);
  };
  for (const Node& node : ssa.nodes) {
    if (node.op == Op::table) take(node);
    if (node.op != Op::add && node.op != Op::subtract && node.op != Op::multiply &&
        node.op != Op::select && node.op != Op::carried)
      continue;
    for (const Id operand : node.operands) {
      if (operand != kNoId && ssa[operand].op == Op::constant) take(ssa[operand]);
    }
  }
  return largest;
}

}  // namespace

std::vector<model::Reach> reach_of(const Ssa& ssa, std::span<const model::Reach> inputs) {
  std::vector<model::Reach> all;
  all.reserve(ssa.results.size());
  for (const Id result : ssa.results) {
    const Interval ends = within(ssa[result].range, {-kLargestResult, kLargestResult});
    all.push_back(
        {static_cast<int>(ends.low), static_cast<int>(ends.high), static_cast<int>(span_of(ends))});
  }
  const auto is_small = [](const model::Reach& reach) { return reach.leap <= kSmallSpan; };
  if (std::all_of(all.begin(), all.end(), is_small)) return all;

  const Probes probes = probe(ssa);
  const std::vector<Interval> early = early_ranges(ssa, inputs, probes.moves);
  const double largest = inputs.empty() ? largest_number(ssa) : kLargestResult;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (is_small(all[i])) continue;
    // In a whole battle the ranges run away, to millions of men. A leap is believed only up to a
    // few times what the probes have shown, or the largest number in the rules.
    constexpr double kTimesBelieved = 4;
    const double believed =
        kTimesBelieved * std::max({largest, probes.result_sizes[i], kSmallSpan});
    const double found = LeapFinder(ssa, early, ssa.results[i]).leap();
    all[i].leap = static_cast<int>(std::ceil(std::min({found, believed, 1.0 * all[i].leap})));
  }
  return all;
}

}  // namespace killdice::ir
