#include "exact/choices/walker.hpp"

#include <algorithm>

#include "ir/arithmetic.hpp"

namespace killdice::exact::choices {
namespace {

constexpr rules::Work kWorkOfAnInstruction = 3;
constexpr rules::Work kWorkToPlanANode = 150;

std::vector<Id> nodes_of_aim(const Ssa& ssa, const model::Aim& aim) {
  std::vector<Id> nodes;
  nodes.reserve(aim.scores.size());
  for (const auto& [metric, score] : aim.scores) nodes.push_back(ssa.results[metric]);
  return nodes;
}

/// Those that would bring no further loop's value, and no total, into the states. The rest are made
/// when the odds of the play that is found are worked out.
std::vector<Id> checks_worth_making(const Schedule& bare, const std::vector<Total>& totals) {
  const Ssa& ssa = bare.ssa;
  std::vector<bool> is_costly(ssa.nodes.size());
  std::vector<Id> checks;
  for (Id id = 0; id < std::ssize(ssa.nodes); ++id) {
    const Node& node = ssa[id];
    const auto moves_it = [&](const Total& total) { return total.slopes[id] != 0; };
    const auto costs = [&](Id operand) { return operand != kNoId && is_costly[operand]; };
    is_costly[id] = bare.has(id)
                        ? std::any_of(totals.begin(), totals.end(), moves_it)
                        : node.op == Op::carried ||
                              std::any_of(node.operands.begin(), node.operands.end(), costs);
    if (node.op == Op::check && !is_costly[id]) checks.push_back(id);
  }
  return checks;
}

Schedule schedule_for(const Ssa& ssa, const model::Aim& aim, std::vector<Total>& totals,
                      Budget& budget) {
  budget.spend(kWorkToPlanANode * ssa.nodes.size());
  const Schedule bare(ssa, nodes_of_aim(ssa, aim));
  totals = find_totals(bare, aim, budget);
  return {ssa, bare.roots, checks_worth_making(bare, totals)};
}

}  // namespace

Walker::Walker(const Ssa& ssa, const model::Aim& aim, Budget& budget)
    : ssa_(ssa),
      aim_(aim),
      budget_(budget),
      schedule_(schedule_for(ssa, aim, totals_, budget)),
      layouts_(schedule_.order.size()),
      carried_(ssa.nodes.size()) {
  for (const Node& node : ssa.nodes) values_.push_back(node.range.low);
  for (const Id id : schedule_.order) {
    const Node& node = ssa[id];
    Instruction& instruction =
        code_.emplace_back(Instruction{node.op, node.decimal, id, node.operands});
    // An operand that is lacking is read, and not used.
    std::replace(instruction.operands.begin(), instruction.operands.end(), kNoId, id);
    if (node.op == Op::loop) {
      carried_[id] = schedule_.carried_by(id);
      instruction.other_end = schedule_.place[schedule_.repeat_of[id]];
    } else if (node.op == Op::repeat) {
      const Id loop = node.operands[1];
      instruction.other_end = schedule_.place[loop] + static_cast<int>(carried_[loop].size());
    }
  }
}

bool Walker::is_shifted(Id id) const {
  return std::any_of(totals_.begin(), totals_.end(),
                     [&](const Total& total) { return total.slopes[id] != 0; });
}

bool Walker::end_round(Id loop) {
  const std::vector<Id>& all = carried_[loop];
  scratch_.resize(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) scratch_[i] = values_[ssa_[all[i]].operands[1]];
  for (std::size_t i = 0; i < all.size(); ++i) {
    const double next = values_[all[i]] = scratch_[i];
    const ir::Interval range = ssa_[all[i]].range;
    if (!range.holds({next, next}) && range.size() > ir::kMostWhileRounds && !is_shifted(all[i]))
      return false;
  }
  return true;
}

int Walker::run(int from) {
  double* const values = values_.data();
  int rounds = 0;
  for (int at = from; at < places(); ++at) {
    const Instruction& step = code_[at];
    const auto [a, b, c] = step.operands;
    switch (step.op) {
      // The commonest are here, which spares a call.
      case Op::less:
        values[step.node] = values[a] < values[b] ? 1 : 0;
        break;
      case Op::equal:
        values[step.node] = values[a] == values[b] ? 1 : 0;
        break;
      case Op::and_:
        values[step.node] = values[a] * values[b];
        break;
      case Op::not_:
        values[step.node] = 1 - values[a];
        break;
      case Op::select:
        values[step.node] = values[values[a] != 0 ? b : c];
        break;
      case Op::table:
        values[step.node] =
            ssa_.tables[ssa_[step.node].detail].at(values[a], b == step.node ? 0 : values[b]);
        break;
      case Op::check:
        if (values[a] != 0) throw Failed{ssa_[step.node].detail};
        break;
      case Op::loop:
        for (const Id carried : carried_[step.node])
          values[carried] = values[ssa_[carried].operands[0]];
        at = values[a] != 0 ? at + static_cast<int>(carried_[step.node].size()) : step.other_end;
        break;
      case Op::repeat: {
        const bool again = values[a] != 0;
        if (!end_round(b)) return kTooFar;
        if (!again) break;
        if (++rounds > ir::kMostSteps) return kEndless;
        budget_.spend(kWorkOfAnInstruction * (at - step.other_end));
        at = step.other_end;
        break;
      }
      case Op::after:
        values[step.node] = values[a];
        break;
      default:
        if (!ir::is_draw(step.op)) {
          values[step.node] = ir::apply(step.op, step.decimal, values[a], values[b], values[c]);
        } else if (values[a] == 0) {
          values[step.node] = 0;
        } else {
          budget_.spend(kWorkOfAnInstruction * std::max(at - from, 1));
          return at;
        }
    }
  }
  budget_.spend(kWorkOfAnInstruction * (places() - from));
  return kEnd;
}

double Walker::aim() const {
  return aim_.of([&](std::size_t metric) { return values_[ssa_.results[metric]]; });
}

Walker::StopLayout& Walker::layout_at(int stop) {
  if (layouts_[stop]) return *layouts_[stop];
  budget_.spend(kWorkToPlanANode * ssa_.nodes.size());
  const Id draw = code_[stop].node;
  const KnownFlags flags(schedule_, draw);
  StopLayout& layout = *(layouts_[stop] = std::make_unique<StopLayout>());
  layout.live = live_at(schedule_, draw, &flags);
  layout.inputs = ssa_.inputs_of_draw(draw);
  layout.inputs.erase(layout.inputs.begin());
  const std::vector<Id> read = live_at(schedule_, draw, nullptr);
  std::set_difference(read.begin(), read.end(), layout.live.begin(), layout.live.end(),
                      std::back_inserter(layout.blanks),
                      [&](Id a, Id b) { return schedule_.place[a] < schedule_.place[b]; });

  rules::Layout bits;
  for (const Id id : layout.live) {
    Node node = ssa_[id];
    if (is_shifted(id)) node.range = ir::any_number(false);
    layout.fields.push_back(bits.place(node));
    layout.ranges.push_back(node.range);
  }
  layout.words = bits.words();

  Id outermost = draw;
  while (schedule_.loop_of[outermost] != kNoId) outermost = schedule_.loop_of[outermost];
  for (const Total& total : totals_) {
    const auto last = std::find_if(layout.live.rbegin(), layout.live.rend(),
                                   [&](Id id) { return std::abs(total.slopes[id]) == 1; });
    if (total.loop == outermost && last != layout.live.rend())
      layout.shifts.emplace_back(&total, *last);
  }
  return layout;
}

double Walker::save(int stop, Word* key) {
  const StopLayout& layout = *layouts_[stop];
  double reward = 0;
  for (const auto& [total, zero] : layout.shifts) {
    const double shift = values_[zero] * total->slopes[zero];
    for (const Id id : layout.live) values_[id] -= shift * total->slopes[id];
    reward += shift * total->slope_of_aim;
  }
  // Only what has been worked out from a blank can be out of its range.
  for (std::size_t i = 0; i < layout.live.size(); ++i) {
    const ir::Interval range = layout.ranges[i];
    layout.fields[i].write(key, std::min(std::max(values_[layout.live[i]], range.low), range.high));
  }
  budget_.spend(2 * kWorkOfAnInstruction * layout.live.size());
  return reward;
}

void Walker::load(int stop, const Word* key) {
  const StopLayout& layout = *layouts_[stop];
  loaded_.resize(layout.live.size());
  for (std::size_t i = 0; i < loaded_.size(); ++i)
    values_[layout.live[i]] = loaded_[i] = layout.fields[i].read(key);
}

std::span<const double> Walker::inputs(int stop) {
  scratch_.clear();
  for (const Id id : layouts_[stop]->inputs) scratch_.push_back(values_[id]);
  return scratch_;
}

int Walker::go_on(int stop, double value) {
  const StopLayout& layout = *layouts_[stop];
  for (std::size_t i = 0; i < loaded_.size(); ++i) values_[layout.live[i]] = loaded_[i];
  for (const Id id : layout.blanks) values_[id] = ssa_[id].range.low;
  values_[code_[stop].node] = value;
  return run(stop + 1);
}

}  // namespace killdice::exact::choices
