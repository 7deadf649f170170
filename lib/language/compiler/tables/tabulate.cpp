// Chooses a cut, or none, for each node that is needed, by area flow; and builds the tables.
#include "language/compiler/tables/tabulate.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "language/compiler/ssa/copier.hpp"
#include "language/compiler/tables/costs.hpp"
#include "language/compiler/tables/cuts.hpp"

namespace killdice::language::compiler {
namespace {

/// Each choice counts the readers that the one before left to each node.
constexpr int kChoosingRounds = 3;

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

std::vector<const Cut*> cheapest_cuts(const Ssa& ssa, const Cuts& cuts, const std::vector<double>& readers) {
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
    flow[id] = node.op == Op::not_ && chosen[id] == nullptr ? best : best / std::max(readers[id], 1.0);
  }
  return chosen;
}

std::vector<int> count_readers(const Ssa& ssa, const Cuts& cuts, const std::vector<const Cut*>& chosen) {
  std::vector<int> readers(ssa.nodes.size());
  std::vector<Id> waiting = ssa.results;
  for (Id id = 0; id < static_cast<Id>(ssa.nodes.size()); ++id) {
    if (!is_pure(ssa[id].op) && ssa[id].op != Op::carried && ssa[id].op != Op::after) waiting.push_back(id);
  }
  while (!waiting.empty()) {
    const Id id = waiting.back();
    waiting.pop_back();
    const bool is_new = readers[id]++ == 0;
    if (is_pure(ssa[id].op) && cuts.ranges[id].is_point()) continue;
    if (!is_new && (ssa[id].op != Op::not_ || chosen[id] != nullptr)) continue;
    const auto inputs = inputs_of(ssa[id], chosen[id]);
    waiting.insert(waiting.end(), inputs.begin(), inputs.end());
  }
  return readers;
}

Cover cover_of(const Ssa& ssa, const Cuts& cuts) {
  std::vector<double> readers = readers_of(ssa);
  Cover cover;
  for (int round = 0; round < kChoosingRounds; ++round) {
    cover.cuts = cheapest_cuts(ssa, cuts, readers);
    cover.readers = count_readers(ssa, cuts, cover.cuts);
    for (std::size_t id = 0; id < readers.size(); ++id) {
      readers[id] = (readers[id] + 2 * cover.readers[id]) / 3;
    }
  }
  return cover;
}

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
    Table places = {row.first(), column.first(), column.size(), std::vector<double>(row.size() * column.size())};
    std::iota(places.entries.begin(), places.entries.end(), 0);
    return {graph.table(std::move(places), row.node, column.node), range};
  }
  const Id start = graph.multiply(graph.plus(row.node, -row.first()), graph.constant(column.size()));
  return {graph.add(start, graph.plus(column.node, -column.first())), range};
}

Id table_of(Graph& graph, std::vector<Axis> axes, std::vector<double> values, bool of_flags, bool of_bytes) {
  if (axes.size() == kMostLeaves) axes = {flattened(graph, axes[0], axes[1]), axes[2]};
  if (axes.size() == 2 && of_bytes) {
    Folded small = folded({axes[0].first(), axes[1].first(), axes[1].size(), std::move(values)}, of_flags);
    if (!small.row_of.empty()) {
      axes[0] = {graph.table({axes[0].first(), 0, 1, small.row_of}, axes[0].node), {0, small.table.rows() - 1.0}};
    }
    if (!small.column_of.empty()) {
      axes[1] = {graph.table({axes[1].first(), 0, 1, small.column_of}, axes[1].node), {0, small.table.columns - 1.0}};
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
  const Cover cover = cover_of(ssa, cuts);
  Copier copier(ssa);
  Graph& graph = copier.graph;
  for (Id id = 0; id < static_cast<Id>(ssa.nodes.size()); ++id) {
    if (cover.readers[id] == 0) continue;
    const Interval range = cuts.ranges[id];
    if (is_pure(ssa[id].op) && range.is_point()) {
      copier.set(id, graph.constant(range.low));
    } else if (const Cut* cut = cover.cuts[id]) {
      std::vector<Axis> axes;
      for (const Id leaf : inputs_of(ssa[id], cut)) axes.push_back({copier[leaf], cuts.ranges[leaf]});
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

}  // namespace killdice::language::compiler
