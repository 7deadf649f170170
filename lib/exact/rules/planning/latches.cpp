#include "exact/rules/planning/carried.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "ir/arithmetic.hpp"

namespace killdice::exact::rules {
namespace {

/// A carried flag, and a value for it.
using Latch = std::pair<Id, bool>;

/// How far back from a flag's next value to look.
constexpr int kLatchDepth = 6;

Interval range_when(const Ssa& ssa, Id id, Latch latch, int depth) {
  const Node& node = ssa[id];
  if (id == latch.first) return latch.second ? Interval{1, 1} : Interval{0, 0};
  const bool is_logic = node.op == Op::select || node.op == Op::and_ || node.op == Op::not_;
  if (depth == 0 || !is_logic) return node.range;
  std::array<Interval, 3> given{};
  for (std::size_t i = 0; i < given.size() && node.operands[i] != kNoId; ++i) {
    given[i] = range_when(ssa, node.operands[i], latch, depth - 1);
  }
  return ir::apply(node.op, node.decimal, given[0], given[1], given[2]);
}

bool stays_set(const Ssa& ssa, Latch latch) {
  return range_when(ssa, ssa[latch.first].operands[1], latch, kLatchDepth) ==
         range_when(ssa, latch.first, latch, 0);
}

/// The latch under which every reader in the loop is a choice that passes the value over.
std::optional<Latch> latch_that_hides(const Ssa& ssa, const Readers& readers, Id value, Id loop,
                                      Id repeat) {
  std::optional<Latch> found;
  for (const Id reader : readers[value]) {
    if (reader <= loop || reader > repeat) continue;
    const auto [flag, if_set, if_clear] = ssa[reader].operands;
    if (ssa[reader].op != Op::select || flag == value || if_set == if_clear) return std::nullopt;
    const Latch latch = {flag, if_clear == value};
    if (found.value_or(latch) != latch) return std::nullopt;
    found = latch;
  }
  return found;
}

}  // namespace

void forget_when_latched(const Ssa& ssa, const Readers& readers, Id loop, Id repeat,
                         LoopParts& parts, std::vector<Node>& nodes) {
  std::map<Id, Id> next_of;
  for (const Carried& value : parts.carried) {
    if (value.role == Carried::Role::state) next_of[value.node] = value.next;
  }
  const auto append = [&](const Node& node) {
    nodes.push_back(node);
    return static_cast<Id>(nodes.size()) - 1;
  };
  std::vector<Id> lasting;
  for (const Id value : parts.invariants) {
    const std::optional<Latch> latch = latch_that_hides(ssa, readers, value, loop, repeat);
    if (!latch || next_of.count(latch->first) == 0 || !stays_set(ssa, *latch)) {
      lasting.push_back(value);
      continue;
    }
    const Node old = nodes[value];
    const Id flag = next_of[latch->first];
    Id next = append({.decimal = old.decimal, .range = {old.range.low, old.range.low}});
    if (nodes[flag].op != Op::constant) {
      const auto operands =
          latch->second ? std::array{flag, next, value} : std::array{flag, value, next};
      next = append({Op::select, old.decimal, 0, operands, old.range});
      parts.body.push_back(
          {Task::Kind::pure, next, {std::min(flag, value), std::max(flag, value)}, {next}});
    }
    parts.carried.push_back({Carried::Role::state, value, value, next});
  }
  parts.invariants = std::move(lasting);
}

}  // namespace killdice::exact::rules
