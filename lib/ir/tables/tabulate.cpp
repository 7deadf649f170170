// Chooses a cut, or none, for each node that is needed, first by area flow and then by exact area;
// and builds the tables.
#include "ir/tables/tabulate.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "ir/copier.hpp"
#include "ir/tables/costs.hpp"
#include "ir/tables/cuts.hpp"

namespace killdice::ir {
namespace {

/// How often every needed node looks again at its choice.
constexpr int kImprovingRounds = 2;

struct Cover {
  /// For each node, its cut, or null to work it out as it stands.
  std::vector<const Cut*> cuts;
  /// How many of the nodes that are needed read it. A draw, a check or a loop is always needed.
  std::vector<int> readers;
};

std::span<const Id> inputs_of(const Node& node, const Cut* cut) {
  if (cut != nullptr) return std::span(cut->leaves).first(cut->leaf_count);
  const auto absent = std::count(node.operands.begin(), node.operands.end(), kNoId);
  return std::span(node.operands).first(node.operands.size() - absent);
}

std::vector<const Cut*> cheapest_cuts(const Ssa& ssa, const Cuts& cuts,
                                      const std::vector<double>& readers) {
  std::vector<const Cut*> chosen(ssa.nodes.size());
  std::vector<double> flow(ssa.nodes.size());
  for (std::size_t id = 0; id < chosen.size(); ++id) {
    const Node& node = ssa.nodes[id];
    if (!is_pure(node.op) || cuts.ranges[id].is_point()) continue;
    const auto total = [&](const Cut* cut, double cost) {
      for (const Id input : inputs_of(node, cut)) cost += flow[input];
      return cost;
    };
    double best = total(nullptr, plain_cost(ssa, node, cuts.ranges));
    for (const Cut& cut : cuts.of[id]) {
      if (cut.values.empty() || total(&cut, cut.cost) >= best) continue;
      best = total(&cut, cut.cost);
      chosen[id] = &cut;
    }
    flow[id] =
        node.op == Op::not_ && chosen[id] == nullptr ? best : best / std::max(readers[id], 1.0);
  }
  return chosen;
}

/// Improves a cover node by node, by what each choice really adds or saves: the cost of the nodes
/// that only it needs ("exact area").
class CoverImprover {
 public:
  CoverImprover(const Ssa& ssa, const Cuts& cuts)
      : cover{cheapest_cuts(ssa, cuts, readers_of(ssa)), std::vector<int>(ssa.nodes.size())},
        ssa_(ssa),
        cuts_(cuts) {
    std::vector<Id> roots = ssa.results;
    for (Id id = 0; id < static_cast<Id>(ssa.nodes.size()); ++id) {
      const Op op = ssa[id].op;
      plain_costs_.push_back(is_pure(op) && !is_fixed(id) ? plain_cost(ssa, ssa[id], cuts.ranges)
                                                          : 0);
      if (!is_pure(op) && op != Op::after) roots.push_back(id);
    }
    count(roots, 1);
    for (int round = 0; round < kImprovingRounds; ++round) {
      for (Id id = 0; id < static_cast<Id>(ssa.nodes.size()); ++id) {
        if (cover.readers[id] == 0 || cuts.of[id].empty() || is_fixed(id)) continue;
        try_cut(id, nullptr);
        for (const Cut& cut : cuts.of[id]) {
          if (!cut.values.empty()) try_cut(id, &cut);
        }
      }
    }
  }

  Cover cover;

 private:
  bool is_fixed(Id id) const { return is_pure(ssa_[id].op) && cuts_.ranges[id].is_point(); }
  double cost_of(Id id, const Cut* cut) const {
    return cut != nullptr ? cut->cost : plain_costs_[id];
  }

  /// Gives the nodes a reader more or fewer, and returns the cost of all that comes to be needed or
  /// ceases to be.
  double count(std::span<const Id> nodes, int change) {
    double cost = 0;
    waiting_.assign(nodes.begin(), nodes.end());
    while (!waiting_.empty()) {
      const Id id = waiting_.back();
      waiting_.pop_back();
      cover.readers[id] += change;
      if (cover.readers[id] != (change > 0 ? 1 : 0) || is_fixed(id)) continue;
      cost += cost_of(id, cover.cuts[id]);
      const auto inputs = inputs_of(ssa_[id], cover.cuts[id]);
      waiting_.insert(waiting_.end(), inputs.begin(), inputs.end());
    }
    return cost;
  }

  void try_cut(Id id, const Cut* cut) {
    const Cut* const old = cover.cuts[id];
    if (cut == old) return;
    const double added = cost_of(id, cut) + count(inputs_of(ssa_[id], cut), 1);
    const double saved = cost_of(id, old) + count(inputs_of(ssa_[id], old), -1);
    if (added < saved) {
      cover.cuts[id] = cut;
      return;
    }
    count(inputs_of(ssa_[id], old), 1);
    count(inputs_of(ssa_[id], cut), -1);
  }

  const Ssa& ssa_;
  const Cuts& cuts_;
  std::vector<double> plain_costs_;
  std::vector<Id> waiting_;
};

/// An index of a table, with the values that the table is made for.
struct Axis {
  Id node;
  Interval range;

  int size() const { return static_cast<int>(range.size()); }
  int first() const { return static_cast<int>(range.low); }
};

/// One index from 0 for both.
Axis flattened(Graph& graph, Axis row, Axis column) {
  const Interval range = {0, row.range.size() * column.range.size() - 1};
  if (range.size() <= kShuffled) {
    Table places = {row.first(), column.first(), column.size(),
                    std::vector<double>(row.size() * column.size())};
    std::iota(places.entries.begin(), places.entries.end(), 0);
    return {graph.table(std::move(places), row.node, column.node), range};
  }
  const Id start =
      graph.multiply(graph.plus(row.node, -row.first()), graph.constant(column.size()));
  return {graph.add(start, graph.plus(column.node, -column.first())), range};
}

Id table_of(Graph& graph, std::vector<Axis> axes, std::vector<double> values, bool of_flags,
            bool of_bytes) {
  if (axes.size() == kMostLeaves) axes = {flattened(graph, axes[0], axes[1]), axes[2]};
  if (axes.size() == 2 && of_bytes) {
    Folded small =
        folded({axes[0].first(), axes[1].first(), axes[1].size(), std::move(values)}, of_flags);
    if (!small.row_of.empty()) {
      axes[0] = {graph.table({axes[0].first(), 0, 1, small.row_of}, axes[0].node),
                 {0, small.table.rows() - 1.0}};
    }
    if (!small.column_of.empty()) {
      axes[1] = {graph.table({axes[1].first(), 0, 1, small.column_of}, axes[1].node),
                 {0, small.table.columns - 1.0}};
    }
    if (small.table.entries.size() <= kLargestShuffled) {
      return graph.table(std::move(small.table), axes[0].node, axes[1].node);
    }
    values = std::move(small.table.entries);
  }
  const Axis index = axes.size() == 1 ? axes[0] : flattened(graph, axes[0], axes[1]);
  return graph.table({.first_row = index.first(), .entries = std::move(values)}, index.node);
}

}  // namespace

Ssa tabulate(const Ssa& ssa) {
  const Cuts cuts = find_cuts(ssa);
  const Cover cover = CoverImprover(ssa, cuts).cover;
  Copier copier(ssa);
  Graph& graph = copier.graph;
  for (Id id = 0; id < static_cast<Id>(ssa.nodes.size()); ++id) {
    if (cover.readers[id] == 0) continue;
    const Interval range = cuts.ranges[id];
    if (is_pure(ssa[id].op) && range.is_point()) {
      copier.set(id, graph.constant(range.low));
    } else if (const Cut* cut = cover.cuts[id]) {
      std::vector<Axis> axes;
      for (const Id leaf : inputs_of(ssa[id], cut))
        axes.push_back({copier[leaf], cuts.ranges[leaf]});
      const bool of_bytes = !ssa[id].decimal && range.size() <= kLargestShuffled;
      copier.set(id, table_of(graph, axes, cut->values, Interval{0, 1}.holds(range), of_bytes));
    } else {
      copier.copy(id, range);
    }
    const Id copy = copier[id];
    if (copy == kNoId || !is_pure(graph[copy].op)) continue;
    const Interval tight = within(range, graph.range(copy));
    graph.set_range(copy, tight);
    if (tight.is_point()) copier.set(id, graph.constant(tight.low));
  }
  return std::move(copier).finish();
}

}  // namespace killdice::ir
