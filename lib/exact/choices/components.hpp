#pragma once

#include "exact/choices/game_graph.hpp"

namespace killdice::exact::choices {

/// The graph's strongly connected components, by Tarjan's algorithm. Each comes after all that it
/// can lead to, and within one a state tends to come after those that it leads to.
class Components {
 public:
  Components(const GameGraph& graph, Budget& budget);

  std::size_t size() const { return ends_.size(); }
  std::span<const Index> operator[](std::size_t component) const {
    return {order_.data() + (component == 0 ? 0 : ends_[component - 1]),
            order_.data() + ends_[component]};
  }
  /// A state's place among the members of a component. If it is no member, that is past their end.
  Index place_in(std::span<const Index> members, Index state) const {
    return places_[state] - static_cast<Index>(members.data() - order_.data());
  }

 private:
  Store<Index> order_;
  Store<Index> ends_;
  Store<Index> places_;
};

/// How often a trial comes to each state of a graph that has no open choice, and ends.
Store<double> expected_visits(const GameGraph& graph, Budget& budget);

}  // namespace killdice::exact::choices
