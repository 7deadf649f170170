// Dead code elimination, and the placing of each node in its region.
#include <algorithm>

#include "ir/graph.hpp"

namespace killdice::ir {

std::vector<bool> reachable(const std::vector<Node>& nodes, std::vector<Id> waiting) {
  std::vector<bool> live(nodes.size());
  while (!waiting.empty()) {
    const Id id = waiting.back();
    waiting.pop_back();
    if (id == kNoId || live[id]) continue;
    live[id] = true;
    waiting.insert(waiting.end(), nodes[id].operands.begin(), nodes[id].operands.end());
  }
  return live;
}

std::vector<Id> Ssa::inputs_of_draw(Id draw) const {
  const auto [guard, operand, none] = nodes[draw].operands;
  if (nodes[draw].op != Op::choice) return {guard, operand};
  std::vector<Id> inputs;
  for (Id see = operand; see != kNoId; see = nodes[see].operands[0])
    inputs.push_back(nodes[see].operands[1]);
  inputs.push_back(guard);
  std::reverse(inputs.begin(), inputs.end());
  return inputs;
}

Ssa Graph::finish(std::span<const Id> results) && {
  std::vector<Id> roots(results.begin(), results.end());
  // A check of a flag that its region has checked before cannot fail.
  std::vector<int> checked_in(nodes_.size(), -1);
  for (const Id id : kept_) {
    if (nodes_[id].op == Op::check) {
      int& region = checked_in[nodes_[id].operands[0]];
      if (std::exchange(region, regions_of_[id]) == regions_of_[id]) continue;
    }
    roots.push_back(id);
  }
  const std::vector<bool> live = reachable(nodes_, std::move(roots));
  std::vector<std::vector<Id>> members(regions_.size());
  for (Id id = 0; id < size(); ++id) {
    if (live[id]) members[regions_of_[id]].push_back(id);
  }

  Ssa ssa;
  static_cast<Details&>(ssa) = std::move(details_);
  std::vector<Id> renamed(nodes_.size(), kNoId);
  // A loop stands where its `repeat` was made, after all that was moved out of it.
  const auto place = [&](const auto& self, int region) -> void {
    std::vector<Id>& ids = members[region];
    std::stable_partition(ids.begin(), ids.end(), [&](Id id) {
      return nodes_[id].op == Op::loop || nodes_[id].op == Op::carried;
    });
    for (const Id id : ids) {
      if (nodes_[id].op == Op::repeat) self(self, regions_of_[nodes_[id].operands[1]]);
      renamed[id] = static_cast<Id>(ssa.nodes.size());
      ssa.nodes.push_back(nodes_[id]);
    }
  };
  place(place, 0);
  for (Node& node : ssa.nodes) {
    for (Id& operand : node.operands) {
      if (operand != kNoId) operand = renamed[operand];
    }
  }
  for (const Id id : results) ssa.results.push_back(renamed[id]);
  return ssa;
}

}  // namespace killdice::ir
