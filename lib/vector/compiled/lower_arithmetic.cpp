#include <algorithm>
#include <cmath>

#include "ir/arithmetic.hpp"
#include "vector/compiled/lowering.hpp"

namespace killdice::vector {
namespace {

using ir::Id;
using ir::Interval;
using ir::kNoId;
using ir::Node;
using ir::Op;

Interval unsigned_lane(int width) { return {0, std::ldexp(1.0, width * 8) - 1}; }
Interval signed_lane(int width) {
  const double half = std::ldexp(1.0, width * 8 - 1);
  return {-half, half - 1};
}

bool needs_doubles(const ir::Ssa& ssa, const Node& node) {
  const auto is_decimal = [&](Id id) { return id != kNoId && ssa[id].decimal; };
  if (node.decimal || std::any_of(node.operands.begin(), node.operands.end(), is_decimal))
    return true;
  if (node.op <= Op::multiply) {
    return !Interval{-ir::kLargestWhole, ir::kLargestWhole}.holds(node.range);
  }
  return node.op <= Op::power || node.op == Op::round || node.op == Op::floor;
}

/// Of `maximum(a - b, 0)`: whether one saturating subtraction does it.
bool is_floored_difference(const ir::Ssa& ssa, const Node& node) {
  if (node.op != Op::maximum || ssa[node.operands[1]].range != Interval{0, 0}) return false;
  const Node& difference = ssa[node.operands[0]];
  return difference.op == Op::subtract && !needs_doubles(ssa, difference) &&
         unsigned_lane(2).holds(
             hull(ssa[difference.operands[0]].range, ssa[difference.operands[1]].range));
}

class ArithmeticLowering {
 public:
  ArithmeticLowering(PlanBuilder& builder, const ir::Ssa& ssa, Id id)
      : to_(builder),
        ssa_(ssa),
        id_(id),
        node_(ssa[id]),
        a_(node_.operands[0]),
        b_(node_.operands[1]) {}

  void lower() {
    if (needs_doubles(ssa_, node_)) return on_doubles();
    switch (node_.op) {
      case Op::add:
      case Op::subtract:
        return to_.set_number(id_, sum());
      case Op::multiply: {
        const int a = to_.number(a_, width());
        return to_.set_number(id_, to_.emit(Action::multiply, a, to_.number(b_, width())));
      }
      case Op::minimum:
      case Op::maximum:
        return to_.set_number(id_, extreme());
      case Op::absolute:
        return to_.set_number(id_, absolute());
      case Op::less:
      case Op::equal:
        return to_.set_mask(id_, {comparison(), false});
      case Op::and_: {
        const Mask a = to_.mask(a_);
        return to_.set_mask(id_, both(a, to_.mask(b_)));
      }
      case Op::select:
        return node_.is_flag() && ssa_[b_].is_flag() && ssa_[node_.operands[2]].is_flag()
                   ? to_.set_mask(id_, select_flag())
                   : to_.set_number(id_, select_number());
      default:
        return;  // a negation is only the other sense of its operand's mask
    }
  }

 private:
  int width() const { return width_for(node_.range); }
  Interval both_ranges() const { return hull(ssa_[a_].range, ssa_[b_].range); }

  void on_doubles() {
    PlanStep step = {
        .action = Action::apply, .k = node_.decimal ? 1 : 0, .detail = static_cast<int>(node_.op)};
    for (std::size_t i = 0; i < step.in.size() && node_.operands[i] != kNoId; ++i) {
      step.in[i] = to_.number(node_.operands[i], kDoubleWidth);
    }
    to_.set_number(id_, to_.emit(step, kDoubleWidth));
  }

  /// A mask is -1 for yes, so to add a flag is to subtract its mask.
  int sum() {
    const bool adds = node_.op == Op::add;
    const auto is_plain = [&](Id id) { return to_.is_mask(id) && !to_.mask(id, width()).inverted; };
    if (adds && !is_plain(b_) && to_.is_mask(a_)) std::swap(a_, b_);
    if (!to_.is_mask(b_)) {
      const int a = to_.number(a_, width());
      return to_.emit(adds ? Action::add : Action::subtract, a, to_.number(b_, width()));
    }
    const Mask flag = to_.mask(b_, width());
    if (!flag.inverted) {
      return to_.emit(adds ? Action::subtract : Action::add, to_.number(a_, width()), flag.row);
    }
    // An inverted flag is its mask plus one.
    const double one = adds ? 1 : -1;
    const int start = ssa_[a_].op == Op::constant ? to_.constant(ssa_[a_].range.low + one, width())
                                                  : to_.emit(Action::add, to_.number(a_, width()),
                                                             to_.constant(one, width()));
    return to_.emit(adds ? Action::add : Action::subtract, start, flag.row);
  }

  int shifted(Id id, int lanes, double by) {
    if (ssa_[id].op == Op::constant) return to_.constant(ssa_[id].range.low + by, lanes);
    const int row = to_.number(id, lanes);
    return by == 0 ? row : to_.emit(Action::add, row, to_.constant(by, lanes));
  }

  int extreme() {
    if (is_floored_difference(ssa_, node_)) {
      const auto [from, taken, unused] = ssa_[a_].operands;
      const int lanes = unsigned_lane(1).holds(hull(ssa_[from].range, ssa_[taken].range)) ? 1 : 2;
      const int row = to_.number(from, lanes);
      return to_.emit(Action::subtract_floored, row, to_.number(taken, lanes));
    }
    const Interval all = both_ranges();
    const int lanes = width_for(all);
    const bool is_signed = all.low < 0 && signed_lane(lanes).holds(all);
    const double by = is_signed || unsigned_lane(lanes).holds(all) ? 0 : -all.low;
    const Action action = node_.op == Op::minimum
                              ? (is_signed ? Action::least_signed : Action::least)
                              : (is_signed ? Action::most_signed : Action::most);
    const int a = shifted(a_, lanes, by);
    const int row = to_.emit(action, a, shifted(b_, lanes, by));
    return by == 0 ? row : to_.emit(Action::subtract, row, to_.constant(by, lanes));
  }

  int absolute() {
    const double most = std::max(-ssa_[a_].range.low, ssa_[a_].range.high);
    const int lanes = width_for({-most, most});
    const int row = to_.number(a_, lanes);
    return to_.emit(Action::most_signed, row,
                    to_.emit(Action::subtract, to_.constant(0, lanes), row));
  }

  int comparison() {
    const Interval all = both_ranges();
    const int lanes = width_for(all);
    const bool fits = node_.op == Op::equal || signed_lane(lanes).holds(all);
    const double by = fits ? 0 : signed_lane(lanes).low - all.low;
    const int a = shifted(a_, lanes, by);
    return to_.emit(node_.op == Op::less ? Action::less : Action::equal, a, shifted(b_, lanes, by));
  }

  Mask both(Mask a, Mask b) {
    if (a.inverted && b.inverted) return {to_.emit(Action::or_, a.row, b.row), true};
    if (a.inverted) std::swap(a, b);
    return {to_.emit(b.inverted ? Action::and_not : Action::and_, a.row, b.row), false};
  }

  Mask select_flag() {
    const Mask flag = to_.mask(a_);
    Mask yes = to_.mask(b_);
    Mask no = to_.mask(node_.operands[2]);
    if (flag.inverted) std::swap(yes, no);
    if (yes.inverted != no.inverted) no.row = to_.emit(Action::xor_, no.row, to_.constant(-1, 1));
    return {to_.emit(Action::select, flag.row, yes.row, no.row), yes.inverted};
  }

  int select_number() {
    const Mask flag = to_.mask(a_, width());
    Id yes = b_;
    Id no = node_.operands[2];
    if (flag.inverted) std::swap(yes, no);
    const auto is_zero = [&](Id id) { return ssa_[id].range == Interval{0, 0}; };
    if (is_zero(no)) return to_.emit(Action::and_, flag.row, to_.number(yes, width()));
    if (is_zero(yes)) return to_.emit(Action::and_not, to_.number(no, width()), flag.row);
    const int first = to_.number(yes, width());
    return to_.emit(Action::select, flag.row, first, to_.number(no, width()));
  }

  PlanBuilder& to_;
  const ir::Ssa& ssa_;
  Id id_;
  const Node& node_;
  Id a_;
  Id b_;
};

}  // namespace

void lower_arithmetic(PlanBuilder& builder, const ir::Ssa& ssa, Id id) {
  ArithmeticLowering(builder, ssa, id).lower();
}

}  // namespace killdice::vector
