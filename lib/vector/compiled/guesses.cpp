#include "vector/compiled/guesses.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "language/compiler/ssa/copier.hpp"

namespace killdice::vector {
namespace {

using compiler::Id;
using compiler::Interval;
using compiler::Op;

/// A guess reaches one of these from 0. Each leaves a round some room within its width of lane.
constexpr std::array kReaches = {100.0, 1000.0, 30'000.0, 10'000'000.0, compiler::kBeyondWhole};
constexpr int kWholeChance = 100;
/// How many `select`s deep the common factor of a chance is looked for.
constexpr int kFactorDepth = 6;

double reach_for(double size) { return *std::lower_bound(kReaches.begin(), kReaches.end() - 1, size); }

/// A number that divides a hundred and every value of the node.
int common_factor(const compiler::Ssa& ssa, Id id, int depth) {
  const compiler::Node& node = ssa[id];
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

Id drawn_chance(compiler::Copier& copier, const compiler::Ssa& ssa, Id percent) {
  compiler::Graph& graph = copier.graph;
  if (ssa[percent].op == Op::constant) {
    std::vector<double>& chances = graph.details().chances;
    chances.push_back(ssa[percent].range.low / kWholeChance);
    return copier.unguarded_draw(Op::chance, copier[percent], static_cast<int>(chances.size()) - 1);
  }
  if (ssa[percent].decimal) return copier.unguarded_draw(Op::chance, copier[percent], compiler::kNoId);
  const int factor = std::min(common_factor(ssa, percent, kFactorDepth), kWholeChance / 2);
  const int sides = kWholeChance / factor;
  const Id face = copier.unguarded_draw(Op::uniform, graph.constant(sides), sides);
  return graph.less(face, graph.make(Op::floor_divide, false, copier[percent], graph.constant(factor)));
}

}  // namespace

void Guesses::widen(int carried, Interval seen) {
  Interval& guess = widened_[carried];
  if (seen.low < 0) guess.low = std::min(guess.low, -reach_for(-seen.low));
  guess.high = std::max(guess.high, reach_for(seen.high));
}

compiler::Ssa Guesses::narrowed(const compiler::Ssa& ssa) const {
  compiler::Copier copier(ssa);
  for (Id id = 0; id < static_cast<Id>(ssa.nodes.size()); ++id) {
    const compiler::Node& node = ssa[id];
    const auto [first, second, third] = node.operands;
    Interval range = node.range;
    if (node.op == Op::carried && !node.decimal) {
      Interval guess = hull({0, kReaches.front()}, copier.graph.range(copier[first]));
      if (const auto found = widened_.find(node.detail); found != widened_.end()) {
        guess = hull(guess, found->second);
      }
      if (const Interval narrow = within(guess, range); !narrow.is_point()) range = narrow;
    }
    if (node.op == Op::chance) {
      copier.set(id, drawn_chance(copier, ssa, second));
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
