#include "exact/choices/components.hpp"

#include <algorithm>

namespace killdice::exact::choices {

Components::Components(const GameGraph& graph, Budget& budget)
    : order_(budget), ends_(budget), places_(graph.size(), 0, budget) {
  constexpr rules::Work kWorkForAnEdge = 10;
  constexpr Index kDone = ~Index{0};
  struct Visit {
    Index state;
    Index edge;
    Index edges_end;
    Index number;
  };
  // For now: 0 if a state is unseen, or the least number of an open state that it is known to
  // reach.
  Store<Index>& lowest = places_;
  Store<Visit> path(budget);
  // Those that have been left, in that order, and are not yet in a component.
  Store<Index> left(budget);
  order_.reserve(graph.size());
  Index numbered = 0;
  const auto enter = [&](Index state) {
    const GameGraph::State& own = graph.states[state];
    budget.spend(kWorkForAnEdge * (1 + own.edges));
    lowest[state] = ++numbered;
    path.push_back({state, own.first_edge, own.first_edge + own.edges, numbered});
  };
  for (enter(0); !path.empty();) {
    Visit& visit = path.back();
    if (visit.edge < visit.edges_end) {
      const Index next = graph.targets[visit.edge];
      if (lowest[next] == 0) {
        enter(next);
      } else {
        lowest[visit.state] = std::min(lowest[visit.state], lowest[next]);
        ++visit.edge;
      }
      continue;
    }
    left.push_back(visit.state);
    if (lowest[visit.state] == visit.number) {
      auto first = left.end();
      while (first != left.begin() && lowest[first[-1]] >= visit.number) lowest[*--first] = kDone;
      order_.insert(order_.end(), first, left.end());
      ends_.push_back(static_cast<Index>(order_.size()));
      left.erase(first, left.end());
    }
    path.pop_back();
  }
  for (Index place = 0; place < order_.size(); ++place) places_[order_[place]] = place;
}

Store<double> expected_visits(const GameGraph& graph, Budget& budget) {
  constexpr double kNegligibleShare = 1e-14;
  constexpr rules::Work kWorkToPush = 5;
  const Components components(graph, budget);
  Store<double> visits(graph.size(), 0, budget);
  Store<double> arriving(graph.size(), 0, budget);
  arriving[0] = 1;
  for (std::size_t component = components.size(); component-- > 0;) {
    const std::span<const Index> members = components[component];
    double all = 0;
    for (double moved = 1; moved > kNegligibleShare * all; all += moved) {
      moved = 0;
      for (auto member = members.rbegin(); member != members.rend(); ++member) {
        const GameGraph::State& state = graph.states[*member];
        const double trials = std::exchange(arriving[*member], 0);
        visits[*member] += trials;
        moved += trials;
        budget.spend(kWorkToPush * (1 + state.edges));
        for (Index edge = 0; edge < state.edges; ++edge)
          arriving[graph.targets[state.first_edge + edge]] +=
              trials * graph.numbers[state.detail + edge];
      }
    }
  }
  return visits;
}

}  // namespace killdice::exact::choices
