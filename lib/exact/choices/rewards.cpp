#include "exact/choices/rewards.hpp"

#include <algorithm>
#include <optional>

namespace killdice::exact::choices {
namespace {

/// Follows a change in one carried value forward through the rest of the trial.
class Slopes {
 public:
  Slopes(const Schedule& schedule, const KnownFlags& flags)
      : schedule_(schedule), ssa_(schedule.ssa), flags_(flags), slopes_(ssa_.nodes.size()) {}

  /// Empty unless it changes every node by a fixed amount, and no draw, choice or loop.
  std::vector<double> from(Id total) && {
    slopes_[total] = 1;
    const Id loop = schedule_.loop_of[total];
    for (std::size_t at = schedule_.place[loop] + 1; at < schedule_.order.size(); ++at) {
      const Id id = schedule_.order[at];
      if (ssa_[id].op == Op::carried && schedule_.loop_of[id] == loop) continue;
      const std::optional<double> slope = slope_of(id);
      if (!slope || (ssa_[id].op == Op::repeat && !end_round(ssa_[id].operands[1]))) return {};
      slopes_[id] = *slope;
    }
    return std::move(slopes_);
  }

 private:
  bool is_constant(Id id) const { return ssa_[id].op == Op::constant; }

  std::optional<double> slope_of(Id id) const {
    const Node& node = ssa_[id];
    const auto [a, b, c] = node.operands;
    const std::vector<Id> reads = flags_.reads(id);
    if (std::all_of(reads.begin(), reads.end(), [&](Id read) { return slopes_[read] == 0; }))
      return 0;
    if (node.decimal) return std::nullopt;
    if (node.op == Op::carried || node.op == Op::after) return slopes_[a];
    if (node.op == Op::add) return slopes_[a] + slopes_[b];
    if (node.op == Op::subtract) return slopes_[a] - slopes_[b];
    if (node.op == Op::multiply && is_constant(b)) return slopes_[a] * ssa_[b].range.low;
    // A result is held within its limits, where a check fails.
    if ((node.op == Op::minimum || node.op == Op::maximum) && is_constant(b) &&
        std::abs(ssa_[b].range.low) >= ir::kLargestResult)
      return slopes_[a];
    if (node.op == Op::select && slopes_[a] == 0 && slopes_[reads[1]] == slopes_[reads.back()])
      return slopes_[reads[1]];
    return std::nullopt;
  }

  /// Each carried value must keep its slope, unless it is only set, by a loop that is entered.
  bool end_round(Id loop) {
    const bool is_entered = flags_.is(ssa_[loop].operands[0], true);
    for (const Id carried : schedule_.carried_by(loop)) {
      const double next = slopes_[ssa_[carried].operands[1]];
      if (next != slopes_[carried] && (schedule_.is_read_in_round[carried] || !is_entered))
        return false;
      slopes_[carried] = next;
    }
    return true;
  }

  const Schedule& schedule_;
  const Ssa& ssa_;
  const KnownFlags& flags_;
  std::vector<double> slopes_;
};

}  // namespace

std::vector<Total> find_totals(const Schedule& schedule, const model::Aim& aim, Budget& budget) {
  constexpr rules::Work kWorkToFollowANode = 60;
  const Ssa& ssa = schedule.ssa;
  std::vector<Total> totals;
  for (const Id loop : schedule.order) {
    if (ssa[loop].op != Op::loop || schedule.loop_of[loop] != kNoId) continue;
    const KnownFlags flags(schedule, loop);
    for (const Id carried : schedule.carried_by(loop)) {
      if (ssa[carried].decimal || ssa[carried].is_flag() || !schedule.is_read_in_round[carried])
        continue;
      budget.spend(kWorkToFollowANode * ssa.nodes.size());
      std::vector<double> slopes = Slopes(schedule, flags).from(carried);
      if (slopes.empty()) continue;
      const double of_aim = aim.of([&](std::size_t metric) { return slopes[ssa.results[metric]]; });
      totals.push_back({loop, std::move(slopes), of_aim});
    }
  }
  return totals;
}

}  // namespace killdice::exact::choices
