#include "exact/choices/value_iteration.hpp"

#include <algorithm>
#include <limits>

namespace killdice::exact::choices {
namespace {

constexpr double kNeverEnds = std::numeric_limits<double>::quiet_NaN();

/// One component at a time, copied so that its sweeps stay in the cache. A state has *moves*: the
/// dice have one, and a side one for each edge that it may take.
class ValueIteration {
 public:
  ValueIteration(const GameGraph& graph, const Components& components, Orders orders,
                 Budget& budget)
      : graph_(graph),
        components_(components),
        orders_(orders),
        budget_(budget),
        solution_{Store<double>(graph.size(), 0, budget),
                  Store<bool>(graph.targets.size(), false, budget)},
        members_(budget),
        moves_(budget),
        links_(budget),
        values_(budget) {}

  Solution run() && {
    for (std::size_t component = 0; component < components_.size(); ++component) {
      const std::span<const Index> states = components_[component];
      copy(states);
      if (!solve()) {
        // To keep the sides clear of it would bar one of them from what may be its best.
        std::fill(solution_.values.begin(), solution_.values.end(), kNeverEnds);
        break;
      }
      for (std::size_t i = 0; i < states.size(); ++i) solution_.values[states[i]] = values_[i];
    }
    return std::move(solution_);
  }

 private:
  using Owner = GameGraph::Owner;
  /// Whether each side takes its best move. If not it takes any, at random.
  using Effort = std::array<bool, model::kSides>;

  struct Member {
    Index first_move;
    Index moves_end;
    Owner owner;
  };
  struct Move {
    /// What it gets from rewards, and from states outside the component.
    double fixed = 0;
    Index first_link = 0;
    Index links_end = 0;
    Index edge = 0;
    bool may_leave = false;
  };
  struct Link {
    Index member;
    double chance;
  };

  std::span<Move> moves_of(Index member) {
    return {moves_.data() + members_[member].first_move,
            moves_.data() + members_[member].moves_end};
  }
  template <class Test>
  bool leads_to(const Move& move, const Test& test) const {
    return std::any_of(links_.begin() + move.first_link, links_.begin() + move.links_end,
                       [&](const Link& link) { return test(link.member); });
  }
  double value_of(const Move& move) const {
    double value = move.fixed;
    for (Index link = move.first_link; link < move.links_end; ++link)
      value += links_[link].chance * values_[links_[link].member];
    return value;
  }
  void spend_a_sweep() { budget_.spend(2 * moves_.size() + links_.size()); }

  void add_move(std::span<const Index> states, Index first_edge, Index edges,
                const double* chances) {
    Move move = {.first_link = static_cast<Index>(links_.size()), .edge = first_edge};
    for (Index edge = first_edge; edge < first_edge + edges; ++edge) {
      const double chance = chances != nullptr ? *chances++ : 1;
      const Index place = components_.place_in(states, graph_.targets[edge]);
      const bool leaves = place >= states.size();
      if (!leaves) links_.push_back({place, chance});
      move.fixed +=
          chance * (graph_.reward(edge) + (leaves ? solution_.values[graph_.targets[edge]] : 0));
      move.may_leave |= leaves;
    }
    move.links_end = static_cast<Index>(links_.size());
    if (!std::isnan(move.fixed)) moves_.push_back(move);
  }

  void copy(std::span<const Index> states) {
    constexpr rules::Work kWorkToCopy = 15;
    members_.clear();
    moves_.clear();
    links_.clear();
    for (const Index index : states) {
      const GameGraph::State& state = graph_.states[index];
      const auto first = static_cast<Index>(moves_.size());
      budget_.spend(kWorkToCopy * (1 + state.edges));
      if (state.owner == Owner::end) {
        moves_.push_back({.fixed = graph_.numbers[state.detail], .may_leave = true});
      } else if (state.owner == Owner::dice) {
        add_move(states, state.first_edge, state.edges, &graph_.numbers[state.detail]);
      } else if (const auto* orders =
                     state.is_choice() ? orders_[static_cast<int>(state.owner)] : nullptr) {
        add_move(states, state.first_edge + (*orders)[state.detail], 1, nullptr);
      } else {
        for (Index edge = 0; edge < state.edges; ++edge)
          add_move(states, state.first_edge + edge, 1, nullptr);
      }
      members_.push_back({first, static_cast<Index>(moves_.size()), state.owner});
    }
    values_.assign(states.size(), 0);
  }

  /// The least set that has each member which passes. `passes` is given the set so far.
  template <class Passes>
  std::vector<bool> closure(const Passes& passes) {
    std::vector<bool> set(members_.size());
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      spend_a_sweep();
      for (Index member = 0; member < members_.size(); ++member) {
        if (!set[member] && passes(member, set)) set[member] = has_grown = true;
      }
    }
    return set;
  }
  bool may_come_nearer(const Move& move, const std::vector<bool>& nearer) const {
    return move.may_leave || leads_to(move, [&](Index member) { return nearer[member]; });
  }

  /// Whether no way of playing stays in the component for ever. The values are then unique.
  bool must_be_left() {
    const std::vector<bool> left = closure([&](Index member, const std::vector<bool>& set) {
      const std::span<Move> moves = moves_of(member);
      return !moves.empty() && std::all_of(moves.begin(), moves.end(), [&](const Move& move) {
        return may_come_nearer(move, set);
      });
    });
    return std::find(left.begin(), left.end(), false) == left.end();
  }

  /// Takes away every move after which an end is no longer sure, however well both sides try.
  void drop_endless_moves() {
    for (bool has_dropped = true; std::exchange(has_dropped, false);) {
      const std::vector<bool> can_end = closure([&](Index member, const std::vector<bool>& set) {
        const std::span<Move> moves = moves_of(member);
        return std::any_of(moves.begin(), moves.end(),
                           [&](const Move& move) { return may_come_nearer(move, set); });
      });
      const auto risks_it = [&](const Move& move) {
        return leads_to(move, [&](Index member) { return !can_end[member]; });
      };
      for (Index member = 0; member < members_.size(); ++member) {
        const std::span<Move> moves = moves_of(member);
        const auto dropped = moves.end() - std::remove_if(moves.begin(), moves.end(), risks_it);
        members_[member].moves_end -= static_cast<Index>(dropped);
        has_dropped |= dropped > 0;
      }
    }
  }

  /// Gives the largest change, relative to a value that is above 1.
  double sweep(Effort effort) {
    spend_a_sweep();
    double change = 0;
    for (Index member = 0; member < members_.size(); ++member) {
      const std::span<const Move> moves = moves_of(member);
      if (moves.empty()) {
        values_[member] = kNeverEnds;
        continue;
      }
      const Owner owner = members_[member].owner;
      double value = value_of(moves[0]);
      for (std::size_t other = 1; other < moves.size(); ++other) {
        const double its = value_of(moves[other]);
        value = !effort[static_cast<int>(owner)]
                    ? value + (its - value) / static_cast<double>(other + 1)
                : owner == Owner::high ? std::max(value, its)
                                       : std::min(value, its);
      }
      change = std::max(change, std::abs(value - values_[member]) / std::max(1.0, std::abs(value)));
      values_[member] = value;
    }
    return change;
  }

  /// False if the values have not settled after many more sweeps than a `while` may have rounds.
  bool converge(Effort effort) {
    constexpr double kError = 1e-12;
    constexpr double kRounding = 4e-16;
    constexpr int kMostSweeps = 20 * ir::kMostWhileRounds;
    double before = 0;
    for (int sweeps = 0; sweeps < kMostSweeps; ++sweeps) {
      // If changes go on shrinking as they do, those to come add up to this much.
      const double change = sweep(effort);
      if (change <= kRounding || (change < kError && change * change < kError * (before - change)))
        return true;
      before = change;
    }
    return false;
  }

  /// Where the sides could stall, the equations have other solutions, in which they do. From the
  /// values of play that ends, a move is taken only if it gains. If it matters which side has the
  /// first try, then whoever ends the game loses by it, and neither will.
  bool converge_from_random_play() {
    if (!converge({false, false})) return false;
    const Store<double> at_random = values_;
    if (!converge({true, false}) || !converge({true, true})) return false;
    const Store<double> high_first = std::exchange(values_, at_random);
    if (!converge({false, true}) || !converge({true, true})) return false;
    return std::equal(values_.begin(), values_.end(), high_first.begin(),
                      [](double a, double b) { return std::isnan(a) || are_tied(a, b); });
  }

  /// Puts the members in an order in which each has a best move to an earlier one, or out.
  bool mark_stalling_moves() {
    const std::vector<bool> ends = closure([&](Index member, const std::vector<bool>& set) {
      const std::span<Move> moves = moves_of(member);
      const auto advances = [&](const Move& move) {
        return may_come_nearer(move, set) && are_tied(value_of(move), values_[member]);
      };
      if (std::none_of(moves.begin(), moves.end(), advances)) return moves.empty();
      for (const Move& move : moves) solution_.stalls[move.edge] = !advances(move);
      return true;
    });
    return std::find(ends.begin(), ends.end(), false) == ends.end();
  }

  /// False if a side gains by going on for ever, or neither will be the one to end it.
  bool solve() {
    if (links_.empty()) {
      sweep({true, true});
      return true;
    }
    if (must_be_left()) return converge({true, true});
    drop_endless_moves();
    return converge_from_random_play() && mark_stalling_moves();
  }

  const GameGraph& graph_;
  const Components& components_;
  Orders orders_;
  Budget& budget_;
  Solution solution_;
  Store<Member> members_;
  Store<Move> moves_;
  Store<Link> links_;
  Store<double> values_;
};

}  // namespace

Solution iterate_values(const GameGraph& graph, const Components& components, Orders orders,
                        Budget& budget) {
  return ValueIteration(graph, components, orders, budget).run();
}

}  // namespace killdice::exact::choices
