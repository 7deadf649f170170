#include "exact/rules/planning/parts.hpp"

#include <algorithm>
#include <numeric>

#include "exact/rules/planning/slice.hpp"
#include "ir/graph.hpp"

namespace killdice::exact::rules {
namespace {

/// For each node, whether it can be worked out from those that are known, with no more dice.
std::vector<bool> following_from(const Ssa& ssa, std::vector<bool> known) {
  for (std::size_t id = 0; id < known.size(); ++id) {
    const Node& node = ssa.nodes[id];
    if (known[id] || !(is_pure(node.op) || node.op == Op::check)) continue;
    known[id] = std::all_of(node.operands.begin(), node.operands.end(),
                            [&](Id operand) { return operand == kNoId || known[operand]; });
  }
  return known;
}

}  // namespace

std::vector<bool> needed_by(const Ssa& ssa, const Part& part) {
  std::vector<Id> roots = part.checks;
  for (const int result : part.results) roots.push_back(ssa.results[result]);
  return ir::reachable(ssa.nodes, std::move(roots));
}

Part whole_of(const Ssa& ssa) {
  Part whole = {.results = std::vector<int>(ssa.results.size())};
  std::iota(whole.results.begin(), whole.results.end(), 0);
  for (Id id = 0; id < static_cast<Id>(ssa.nodes.size()); ++id) {
    if (ssa[id].op == Op::check || ssa[id].op == Op::repeat) whole.checks.push_back(id);
  }
  return whole;
}

std::vector<Part> parts_of(const Ssa& ssa) {
  const Part whole = whole_of(ssa);
  const auto last_loop = std::find_if(whole.checks.rbegin(), whole.checks.rend(),
                                      [&](Id id) { return ssa[id].op == Op::repeat; });
  std::vector<Part> parts = {{.checks = {whole.checks.begin(), last_loop.base()}}};
  std::vector<Id> late(last_loop.base(), whole.checks.end());
  for (const int result : whole.results) {
    Part& part = parts.emplace_back(Part{.results = {result}});
    const std::vector<bool> follows = following_from(ssa, needed_by(ssa, part));
    const auto own =
        std::stable_partition(late.begin(), late.end(), [&](Id id) { return !follows[id]; });
    part.checks.assign(own, late.end());
    late.erase(own, late.end());
  }
  parts.front().checks.insert(parts.front().checks.end(), late.begin(), late.end());
  return parts;
}

Part joined(std::span<const Part> parts) {
  Part all;
  for (const Part& part : parts) {
    all.results.insert(all.results.end(), part.results.begin(), part.results.end());
    all.checks.insert(all.checks.end(), part.checks.begin(), part.checks.end());
  }
  return all;
}

}  // namespace killdice::exact::rules
