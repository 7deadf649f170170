#include "vector/compiled/lowering.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "ir/arithmetic.hpp"

namespace killdice::vector {
namespace {

using ir::Id;
using ir::Interval;
using ir::Node;
using ir::Op;

/// In passes, for LoopCosts: what a node comes to once tables have taken their share, and a draw.
constexpr double kPassesToANode = 0.7;
constexpr double kPassesToADraw = 8;
/// The rounds that an inner loop is supposed to make.
constexpr double kInnerRounds = 3;

class Lowering {
 public:
  Lowering(const ir::Ssa& ssa, const SharedParts& shared) : ssa_(ssa), shared_(shared), to_(ssa) {}

  Plan lower(bool stores_last) && {
    for (Id id = 0; id < static_cast<Id>(ssa_.nodes.size()); ++id) lower(id);
    count_results();
    if (stores_last) {
      put({.action = Action::store, .in = {to_.plain_mask(ssa_.results.back()), kNoRow, kNoRow}});
    }
    return std::move(to_.plan);
  }

 private:
  struct OpenLoop {
    int place;
    int active;
    std::size_t mark;
  };
  /// A carried node's row, which a flag has as a mask.
  struct Home {
    int row;
    bool is_mask;
  };

  int active() const { return open_.empty() ? Plan::kLiveRow : open_.back().active; }
  void put(const PlanStep& step) { to_.plan.steps.push_back(step); }

  void lower(Id id) {
    const Node& node = ssa_[id];
    if (node.op == Op::constant || node.op == Op::carried) return;
    if (node.op == Op::table) return lower_table(to_, ssa_, id);
    if (is_pure(node.op)) return lower_arithmetic(to_, ssa_, id);
    if (is_draw(node.op)) return lower_draw(id);
    if (node.op == Op::input) {
      return to_.set_number(
          id, to_.emit({.action = Action::load, .detail = node.detail}, width_for(node.range)));
    }
    if (node.op == Op::loop) return open_loop(id);
    if (node.op == Op::repeat) return close_loop(node);
    if (node.op == Op::after) return move_in(id, homes_.at(node.operands[0]));
    put({.action = Action::check,
         .in = {to_.plain_mask(node.operands[0]), active(), kNoRow},
         .detail = node.detail});
  }

  void lower_draw(Id id) {
    const Node& node = ssa_[id];
    const Id operand = node.operands[1];
    Plan& plan = to_.plan;
    const auto emit = [&](Action action, int in, std::size_t detail, int width) {
      return to_.emit({action, kNoRow, {in, kNoRow, kNoRow}, node.detail, static_cast<int>(detail)},
                      width);
    };
    if (node.op == Op::uniform) {
      return to_.set_number(id, node.detail > 0
                                    ? emit(Action::roll, kNoRow, 0, width_for(node.range))
                                    : emit(Action::roll_sides, to_.number(operand, 2), 0, 2));
    }
    if (node.op == Op::chance && node.detail == ir::kNoId) {
      return to_.set_mask(
          id, {emit(Action::attempt_of, to_.number(operand, kDoubleWidth), 0, 1), false});
    }
    if (node.op == Op::chance) {
      plan.attempts.emplace_back(ssa_.chances[node.detail]);
      return to_.set_mask(id, {emit(Action::attempt, kNoRow, plan.attempts.size() - 1, 1), false});
    }
    if (node.op == Op::weighted) {
      plan.families.push_back(shared_.families[node.detail]);
      const int width = plan.families.back()->shuffled ? 1 : 2;
      return to_.set_number(
          id, emit(Action::draw, to_.number(operand, width), plan.families.size() - 1, width));
    }
    plan.binomials.push_back(BinomialTables::of(ssa_.chances[node.detail]));
    const int width = width_for(node.range);
    to_.set_number(
        id, emit(Action::score, to_.number(operand, width), plan.binomials.size() - 1, width));
    plan.steps.back().limit = static_cast<int>(node.range.high);
  }

  void move_in(Id id, Home home) {
    home.is_mask ? to_.set_mask(id, {home.row, false}) : to_.set_number(id, home.row);
  }

  int row_for(Id id, Home home) {
    return home.is_mask ? to_.plain_mask(id) : to_.number(id, to_.width_of(home.row));
  }

  int copy_of(int row) { return to_.emit(Action::copy, row, kNoRow); }

  void open_loop(Id id) {
    const Node& node = ssa_[id];
    PlanLoop loop = {node.detail, ssa_.loops[node.detail].is_while, shared_.loops[node.detail]};
    for (Id carried = id + 1; ssa_[carried].op == Op::carried; ++carried) {
      const Node& own = ssa_[carried];
      const Id first = own.operands[0];
      const bool is_mask =
          own.is_flag() && ssa_[first].is_flag() && ssa_[own.operands[1]].is_flag();
      const int width = own.decimal ? kDoubleWidth : width_for(own.range);
      const Home home = {copy_of(is_mask ? to_.plain_mask(first) : to_.number(first, width)),
                         is_mask};
      homes_[carried] = home;
      loop.carried.push_back(home.row);
    }
    const Mask guard = to_.mask(node.operands[0]);
    const int lanes =
        to_.emit(guard.inverted ? Action::and_not : Action::and_, active(), guard.row);
    open_.push_back({static_cast<int>(to_.plan.loops.size()), lanes, to_.mark()});
    to_.plan.loops.push_back(std::move(loop));
    put({.action = Action::enter, .in = {lanes, kNoRow, kNoRow}, .detail = open_.back().place});
    for (Id carried = id + 1; ssa_[carried].op == Op::carried; ++carried)
      move_in(carried, homes_[carried]);
  }

  void check_speculation(const Node& carried) {
    const Interval next = ssa_[carried.operands[1]].range;
    if (carried.decimal || carried.range.holds(next)) return;
    const int width = width_for(hull(carried.range, next));
    const int row = to_.number(carried.operands[1], width);
    const auto span = static_cast<std::uint32_t>(carried.range.high - carried.range.low);
    put({Action::bound,
         kNoRow,
         {row, to_.converted(active(), -1, width), kNoRow},
         static_cast<int>(carried.range.low),
         carried.detail,
         static_cast<int>(span),
         static_cast<int>(std::min(carried.range.low, next.low))});
  }

  void close_loop(const Node& repeat) {
    const OpenLoop loop = open_.back();
    const std::vector<int> rows = to_.plan.loops[loop.place].carried;
    // All take their next values at once, so one that is another's row is first set aside.
    const auto steady = [&](int row) {
      return std::find(rows.begin(), rows.end(), row) == rows.end() ? row : copy_of(row);
    };
    std::vector<std::pair<int, int>> moves;
    for (Id carried = repeat.operands[1] + 1; ssa_[carried].op == Op::carried; ++carried) {
      check_speculation(ssa_[carried]);
      const Home home = homes_[carried];
      const int next = row_for(ssa_[carried].operands[1], home);
      if (next != home.row) moves.emplace_back(home.row, steady(next));
    }
    Mask again = to_.mask(repeat.operands[0]);
    again.row = steady(again.row);
    std::map<int, int> active_by_width;
    for (const auto& [home, next] : moves) {
      const auto [mask, is_new] = active_by_width.try_emplace(to_.width_of(home));
      if (is_new) mask->second = to_.converted(loop.active, -1, mask->first);
      PlanStep step = {Action::select, home, {mask->second, next, home}};
      if (mask->first == kDoubleWidth) {
        step.action = Action::apply;
        step.detail = static_cast<int>(Op::select);
      }
      put(step);
    }
    put({again.inverted ? Action::and_not : Action::and_,
         loop.active,
         {loop.active, again.row, kNoRow}});
    put({.action = Action::again, .in = {loop.active, kNoRow, kNoRow}, .detail = loop.place});
    to_.forget_since(loop.mark);
    open_.pop_back();
  }

  /// Counts each result by the row that it is a function of: one row of endings serves them all.
  void count_results() {
    std::map<Id, std::vector<Count::Use>> uses;
    for (std::size_t metric = 0; metric < ssa_.results.size(); ++metric) {
      Count::Use use = {static_cast<int>(metric)};
      Id id = ssa_.results[metric];
      while (look_through(id, use)) {
      }
      uses[id].push_back(std::move(use));
    }
    for (auto& [id, of_row] : uses) {
      Interval range = ssa_[id].range;
      int row = kNoRow;
      if (to_.is_mask(id)) {
        const Mask flag = to_.mask(id);
        row = flag.row;
        range = {-1, 0};
        for (Count::Use& use : of_row) {
          const auto at = [&](double truth) {
            return use.table.entries.empty() ? truth : use.table.at(truth);
          };
          use.table = {-1, 0, 1, {at(flag.inverted ? 0 : 1), at(flag.inverted ? 1 : 0)}};
        }
      } else {
        row = to_.number(id, width_for(range));
      }
      put({.action = Action::count,
           .in = {row, kNoRow, kNoRow},
           .detail = static_cast<int>(to_.plan.counts.size())});
      to_.plan.counts.push_back(
          {static_cast<int>(range.low), static_cast<int>(range.high), std::move(of_row)});
    }
  }

  /// Moves from a result to the node that it is a function of, if that is no harder to count.
  bool look_through(Id& id, Count::Use& use) const {
    const Node& node = ssa_[id];
    const auto [a, b, c] = node.operands;
    const auto is_fixed = [&](Id operand) { return ssa_[operand].op == Op::constant; };
    const auto fixed = [&](Id operand) { return static_cast<int>(ssa_[operand].range.low); };
    if (!use.table.entries.empty() || a == ir::kNoId || ssa_[a].decimal) return false;
    const bool is_sum =
        (node.op == Op::add && is_fixed(b)) || (node.op == Op::subtract && is_fixed(a));
    const Id inner = node.op == Op::subtract ? b : a;
    if (is_sum && ssa_[inner].range.size() == node.range.size()) {
      use.offset += use.scale * fixed(node.op == Op::add ? b : a);
      use.scale *= node.op == Op::add ? 1 : -1;
    } else if (node.op == Op::table && b == ir::kNoId &&
               ssa_[a].range.size() <= std::max(node.range.size(), 1.0 * kShuffleEntries / 2)) {
      use.table = ssa_.tables[node.detail];
    } else {
      return false;
    }
    id = inner;
    return true;
  }

  const ir::Ssa& ssa_;
  const SharedParts& shared_;
  PlanBuilder to_;
  std::vector<OpenLoop> open_;
  std::map<Id, Home> homes_;
};

}  // namespace

SharedParts::SharedParts(const ir::Ssa& ssa)
    : loops(ssa.loops.size()), families(ssa.families.size()) {
  struct Open {
    Id start;
    double cost = 0;
    std::set<Id> rows{};
  };
  std::vector<Open> open = {{0}};
  for (Id id = 0; id < static_cast<Id>(ssa.nodes.size()); ++id) {
    const Node& node = ssa[id];
    if (node.op == Op::weighted && !families[node.detail]) {
      families[node.detail] = std::make_shared<const FamilyTables>(*ssa.families[node.detail]);
    }
    for (const Id operand : node.operands) {
      if (operand == ir::kNoId || ssa[operand].op == Op::constant || node.op == Op::carried)
        continue;
      for (Open& loop : open) {
        if (operand < loop.start) loop.rows.insert(operand);
      }
    }
    if (node.op == Op::loop) open.push_back({id});
    if (node.op == Op::carried) open.back().rows.insert({id, -id});  // in, and out again
    if (node.op != Op::not_) open.back().cost += is_draw(node.op) ? kPassesToADraw : kPassesToANode;
    if (node.op == Op::repeat) {
      const double cost = open.back().cost;
      loops[ssa[open.back().start].detail] = {cost, static_cast<int>(open.back().rows.size())};
      open.pop_back();
      open.back().cost += kInnerRounds * cost;
    }
  }
}

Plan lower(const ir::Ssa& ssa, const SharedParts& shared, bool stores_last) {
  Plan plan = Lowering(ssa, shared).lower(stores_last);
  drop_unread_steps(plan);
  join_chains(plan);
  share_rows(plan);
  return plan;
}

}  // namespace killdice::vector
