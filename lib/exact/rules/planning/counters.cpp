#include "exact/rules/planning/carried.hpp"

#include <array>
#include <map>
#include <optional>

#include "ir/arithmetic.hpp"

namespace killdice::exact::rules {
namespace {

/// A counter's sums, each with its range when the counter is 0.
using Sums = std::map<Id, Interval>;

/// A value that passes through more sums than this in one round is left as a state.
constexpr std::size_t kMostSums = 2000;

/// Arithmetic stops at its limits, and a sum that may reach one is not a plain sum.
bool is_unclipped(Interval range) {
  return Interval{-ir::kLargestWhole, ir::kLargestWhole}.holds(range);
}

/// All that is worked out from the value in its loop, unless some of that is not a sum or a choice.
std::optional<Sums> worked_out_from(const Ssa& ssa, const Readers& readers, Id carried) {
  Sums sums = {{carried, {}}};
  for (auto sum = sums.begin(); sum != sums.end() && sums.size() <= kMostSums; ++sum) {
    for (const Id reader : readers[sum->first]) {
      const Op op = ssa[reader].op;
      if (reader == carried || op == Op::after) continue;
      if (op != Op::add && op != Op::subtract && op != Op::select) return std::nullopt;
      sums.try_emplace(reader);
    }
  }
  return sums.size() <= kMostSums ? std::optional(sums) : std::nullopt;
}

/// Whether the node is the counter, just once, plus something else.
bool is_offset(const Node& node, const Sums& sums) {
  const auto counts = [&](int operand) { return sums.count(node.operands[operand]) > 0; };
  if (node.op == Op::add) return counts(0) != counts(1);
  if (node.op == Op::subtract) return counts(0) && !counts(1);
  return !counts(0) && counts(1) && counts(2);
}

}  // namespace

bool count_from_zero(const Ssa& ssa, const Readers& readers, Id carried, std::vector<Node>& nodes) {
  std::optional<Sums> sums = worked_out_from(ssa, readers, carried);
  if (!sums || sums->count(ssa[carried].operands[1]) == 0) return false;
  for (auto& [id, range] : *sums) {
    const Node& node = ssa[id];
    if (node.decimal || !is_unclipped(node.range)) return false;
    if (id == carried) continue;
    if (!is_offset(node, *sums)) return false;
    std::array<Interval, 3> given{};
    for (std::size_t i = 0; i < given.size() && node.operands[i] != kNoId; ++i) {
      const auto sum = sums->find(node.operands[i]);
      given[i] = sum == sums->end() ? ssa[node.operands[i]].range : sum->second;
    }
    range = ir::apply(node.op, false, given[0], given[1], given[2]);
    if (!is_unclipped(range)) return false;
  }
  for (const auto& [id, range] : *sums) nodes[id].range = range;
  nodes[carried] = Node{};
  return true;
}

}  // namespace killdice::exact::rules
