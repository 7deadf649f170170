#include "vector/compiled/speculation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <stdexcept>

#include "ir/copier.hpp"

namespace killdice::vector {
namespace {

using ir::Id;
using ir::Interval;
using ir::Op;

/// A speculated range reaches one of these from 0. Each leaves a round some room within its width
/// of lane.
constexpr std::array kReaches = {Speculation::kUsualReach, 1000.0, 30'000.0, 10'000'000.0,
                                 ir::kBeyondWhole};
constexpr int kWholeChance = 100;
/// How many `select`s deep the common factor of a chance is looked for.
constexpr int kFactorDepth = 6;

double reach_for(double size) {
  return *std::lower_bound(kReaches.begin(), kReaches.end() - 1, size);
}

/// A number that divides a hundred and every value of the node.
int common_factor(const ir::Ssa& ssa, Id id, int depth) {
  const ir::Node& node = ssa[id];
  int factor = kWholeChance;
  if (node.op == Op::constant) return std::gcd(factor, static_cast<int>(node.range.low));
  if (node.op == Op::table) {
    for (const double entry : ssa.tables[node.detail].entries) {
      factor = std::gcd(factor, static_cast<int>(entry));
    }
    return factor;
  }
  if (node.op != Op::select || depth == 0) return 1;
  return std::gcd(common_factor(ssa, node.operands[1], depth - 1),
                  common_factor(ssa, node.operands[2], depth - 1));
}

Id attempt(ir::Copier& copier, double chance) {
  std::vector<double>& chances = copier.graph.details().chances;
  chances.push_back(std::min(chance, std::nextafter(1.0, 0.0)));
  const Id percent = copier.graph.constant(chance * kWholeChance);
  return copier.unguarded_draw(Op::chance, percent, static_cast<int>(chances.size()) - 1);
}

/// For each node, its only reader, if it has just one.
std::vector<Id> sole_readers(const ir::Ssa& ssa) {
  constexpr Id kSeveral = -2;
  std::vector<Id> readers(ssa.nodes.size(), ir::kNoId);
  for (Id id = 0; id < static_cast<Id>(readers.size()); ++id) {
    for (const Id operand : ssa[id].operands) {
      if (operand != ir::kNoId) readers[operand] = readers[operand] == ir::kNoId ? id : kSeveral;
    }
  }
  for (const Id result : ssa.results) readers[result] = kSeveral;
  return readers;
}

/// A die that is slow to throw, and is only asked whether it beats a number, is one attempt.
std::optional<Id> as_attempt(ir::Copier& copier, const ir::Ssa& ssa, Id id, Id reader) {
  const ir::Node& draw = ssa[id];
  const bool is_slow =
      draw.op == Op::weighted || (draw.op == Op::uniform && draw.range.size() > kShuffleEntries);
  if (!is_slow || reader < 0 || ssa[reader].op != Op::less) return std::nullopt;
  const ir::Node& given = ssa[draw.operands[1]];
  const ir::Node& limit = ssa[ssa[reader].operands[0]];
  if (given.op != Op::constant || limit.op != Op::constant || !draw.range.holds(limit.range))
    return std::nullopt;
  const auto first = static_cast<std::ptrdiff_t>(limit.range.low) + 1;
  double chance = (given.range.low - static_cast<double>(first)) / given.range.low;
  if (draw.op == Op::weighted) {
    const dice::Distribution& chances =
        (*ssa.families[draw.detail])[static_cast<std::size_t>(given.range.low)];
    chance =
        std::accumulate(chances.begin() + std::min(first, std::ssize(chances)), chances.end(), 0.0);
  }
  return copier.graph.plus(attempt(copier, chance), limit.range.low);
}

Id drawn_chance(ir::Copier& copier, const ir::Ssa& ssa, Id percent) {
  ir::Graph& graph = copier.graph;
  if (ssa[percent].op == Op::constant)
    return attempt(copier, ssa[percent].range.low / kWholeChance);
  if (ssa[percent].decimal) return copier.unguarded_draw(Op::chance, copier[percent], ir::kNoId);
  const int factor = std::min(common_factor(ssa, percent, kFactorDepth), kWholeChance / 2);
  const int sides = kWholeChance / factor;
  const Id face = copier.unguarded_draw(Op::uniform, graph.constant(sides), sides);
  return graph.less(face,
                    graph.make(Op::floor_divide, false, copier[percent], graph.constant(factor)));
}

}  // namespace

void Speculation::widen(int carried, Interval seen) {
  Interval& speculated = widened_[carried];
  if (speculated.holds(seen))
    throw std::logic_error("a loop's value has left the range that was proved for it");
  if (seen.low < 0) speculated.low = std::min(speculated.low, -reach_for(-seen.low));
  speculated.high = std::max(speculated.high, reach_for(seen.high));
}

ir::Ssa Speculation::narrowed(const ir::Ssa& ssa) const {
  ir::Copier copier(ssa);
  const std::vector<Id> readers = sole_readers(ssa);
  for (Id id = 0; id < static_cast<Id>(ssa.nodes.size()); ++id) {
    const ir::Node& node = ssa[id];
    const auto [first, second, third] = node.operands;
    Interval range = node.range;
    if (node.op == Op::carried && !node.decimal) {
      Interval speculated = hull({0, first_reach_}, copier.graph.range(copier[first]));
      if (const auto found = widened_.find(node.detail); found != widened_.end()) {
        speculated = hull(speculated, found->second);
      }
      if (const Interval narrow = within(speculated, range); !narrow.is_point()) range = narrow;
    }
    if (node.op == Op::chance) {
      copier.set(id, drawn_chance(copier, ssa, second));
    } else if (const auto flag = as_attempt(copier, ssa, id, readers[id])) {
      copier.set(id, *flag);
    } else if (node.op == Op::uniform && ssa[second].op == Op::constant) {
      const auto sides = static_cast<int>(ssa[second].range.low);
      copier.set(id, copier.unguarded_draw(Op::uniform, copier[second], sides));
    } else {
      copier.copy(id, range);
    }
  }
  return std::move(copier).finish();
}

}  // namespace killdice::vector
