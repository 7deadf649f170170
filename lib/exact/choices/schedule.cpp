#include "exact/choices/schedule.hpp"

#include <algorithm>

#include "ir/graph.hpp"

namespace killdice::exact::choices {

Schedule::Schedule(const Ssa& form, const std::vector<Id>& its_roots, const std::vector<Id>& checks)
    : ssa(form),
      roots(its_roots),
      place(ssa.nodes.size(), -1),
      loop_of(place.size(), kNoId),
      repeat_of(place.size(), kNoId),
      is_read_in_round(place.size()) {
  const auto count = static_cast<Id>(place.size());
  std::vector<Id> wanted = roots;
  wanted.insert(wanted.end(), checks.begin(), checks.end());
  for (Id id = 0; id < count; ++id) {
    if (ssa[id].op == Op::choice || ssa[id].op == Op::repeat) wanted.push_back(id);
  }
  const std::vector<bool> needed = ir::reachable(ssa.nodes, std::move(wanted));

  // A node's time is the last of those that keep their order which it must come after.
  std::vector<Id> time(count, kNoId);
  const auto start_of_round = [&](Id loop) {
    while (loop != kNoId && ssa[loop + 1].op == Op::carried) ++loop;
    return loop;
  };
  Id loop = kNoId;
  for (Id id = 0; id < count; ++id) {
    const Node& node = ssa[id];
    if (node.op == Op::repeat) {
      repeat_of[loop] = id;
      loop = loop_of[loop];
    }
    loop_of[id] = loop;
    if (node.op == Op::loop) loop = id;
    if (!needed[id] || node.op == Op::constant || node.op == Op::see) continue;
    order.push_back(id);
    const bool moves = ir::is_pure(node.op) || node.op == Op::check;
    time[id] = moves ? start_of_round(loop) : id;
    for (const Id operand : reads(id)) {
      if (moves) time[id] = std::max(time[id], time[operand]);
      if (node.op != Op::after) is_read_in_round[operand] = true;
    }
    if (node.op == Op::carried) is_read_in_round[node.operands[1]] = true;
  }
  std::stable_sort(order.begin(), order.end(), [&](Id a, Id b) { return time[a] < time[b]; });
  for (int at = 0; at < std::ssize(order); ++at) place[order[at]] = at;
}

std::vector<Id> Schedule::reads(Id id) const {
  const Node& node = ssa[id];
  if (ir::is_draw(node.op)) return ssa.inputs_of_draw(id);
  if (!ir::is_pure(node.op)) return {node.operands[0]};
  std::vector<Id> operands(node.operands.begin(), node.operands.end());
  std::erase(operands, kNoId);
  return operands;
}

std::vector<Id> Schedule::carried_by(Id loop) const {
  std::vector<Id> all;
  for (Id id = loop + 1; ssa[id].op == Op::carried; ++id) {
    if (has(id)) all.push_back(id);
  }
  return all;
}

KnownFlags::KnownFlags(const Schedule& schedule, Id guarded)
    : schedule_(schedule), known_(schedule.place.size(), kUnknown) {
  const Ssa& ssa = schedule.ssa;
  for (Id id = guarded; id != kNoId; id = schedule.loop_of[id]) assume(ssa[id].operands[0], true);
  for (Id id = 0; id < std::ssize(known_); ++id) {
    if (known_[id] == kUnknown) known_[id] = follows(ssa[id]);
  }
}

void KnownFlags::assume(Id id, bool truth) {
  for (std::vector<std::pair<Id, bool>> waiting = {{id, truth}}; !waiting.empty();) {
    const auto [flag, holds] = waiting.back();
    waiting.pop_back();
    if (std::exchange(known_[flag], holds ? kTrue : kFalse) != kUnknown) continue;
    const Node& node = schedule_.ssa[flag];
    if (node.op == Op::not_) waiting.emplace_back(node.operands[0], !holds);
    if (node.op == Op::and_ && holds)
      waiting.insert(waiting.end(), {{node.operands[0], true}, {node.operands[1], true}});
  }
}

KnownFlags::Truth KnownFlags::follows(const Node& node) const {
  const auto [a, b, c] = node.operands;
  if (node.op == Op::constant && node.is_flag()) return node.range.low == 0 ? kFalse : kTrue;
  if (node.op == Op::not_ && known_[a] != kUnknown) return is(a, true) ? kFalse : kTrue;
  if (node.op == Op::and_ && (is(a, false) || is(b, false))) return kFalse;
  if (node.op == Op::and_ && is(a, true)) return known_[b];
  if (node.op == Op::select && known_[a] != kUnknown) return known_[is(a, true) ? b : c];
  return kUnknown;
}

std::vector<Id> KnownFlags::reads(Id id) const {
  const Node& node = schedule_.ssa[id];
  const auto [a, b, c] = node.operands;
  if (node.op == Op::select && known_[a] != kUnknown) return {a, is(a, true) ? b : c};
  const bool is_product = node.op == Op::and_ || node.op == Op::multiply;
  if ((is_product || ir::is_draw(node.op)) && is(a, false)) return {a};
  if (is_product && is(b, false)) return {b};
  return schedule_.reads(id);
}

/// Backward liveness, from the end of the trial to the draw.
std::vector<Id> live_at(const Schedule& schedule, Id draw, const KnownFlags* flags) {
  const Ssa& ssa = schedule.ssa;
  std::vector<bool> needed(schedule.place.size());
  std::vector<bool> is_needed_after(needed.size());
  for (const Id root : schedule.roots) needed[root] = true;

  // Any later round may read all that the loop takes from outside it.
  const auto need_invariants = [&](Id loop) {
    for (int at = schedule.place[loop] + 1; at <= schedule.place[schedule.repeat_of[loop]]; ++at) {
      const Id id = schedule.order[at];
      std::vector<Id> reads = schedule.reads(id);
      if (ssa[id].op == Op::carried && schedule.loop_of[id] == loop) reads.clear();
      if (ssa[id].op == Op::carried) reads.push_back(ssa[id].operands[1]);
      for (const Id operand : reads) {
        if (schedule.place[operand] < schedule.place[loop]) needed[operand] = true;
      }
    }
  };
  for (Id loop = schedule.loop_of[draw]; loop != kNoId; loop = schedule.loop_of[loop])
    need_invariants(loop);

  for (int at = static_cast<int>(schedule.order.size()) - 1; at >= schedule.place[draw]; --at) {
    const Id id = schedule.order[at];
    const Node& node = ssa[id];
    if (node.op == Op::after) {
      if (needed[id]) is_needed_after[node.operands[0]] = true;
      continue;
    }
    if (node.op == Op::repeat) {
      const Id loop = node.operands[1];
      if (flags != nullptr && flags->is(ssa[loop].operands[0], false)) {
        const std::vector<Id> carried = schedule.carried_by(loop);
        at = schedule.place[carried.empty() ? loop : carried.back()] + 1;
        continue;
      }
      for (const Id carried : schedule.carried_by(loop)) {
        if (is_needed_after[carried] || schedule.is_read_in_round[carried])
          needed[ssa[carried].operands[1]] = true;
      }
    }
    const bool may_be_dead = ir::is_pure(node.op) || node.op == Op::carried;
    if (may_be_dead && !needed[id] && !is_needed_after[id]) continue;
    for (const Id operand : flags != nullptr ? flags->reads(id) : schedule.reads(id))
      needed[operand] = true;
  }

  std::vector<Id> live;
  for (int at = 0; at < schedule.place[draw]; ++at) {
    if (needed[schedule.order[at]]) live.push_back(schedule.order[at]);
  }
  return live;
}

}  // namespace killdice::exact::choices
