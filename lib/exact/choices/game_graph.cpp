#include "exact/choices/game_graph.hpp"

#include <algorithm>
#include <map>

#include "exact/rules/draw.hpp"
#include "language/compiler/menu.hpp"

namespace killdice::exact::choices {
namespace {

using Owner = GameGraph::Owner;

/// A search in which equal states at one stop are merged. It takes the newest first, which keeps
/// states that lead to one another near in memory.
class Explorer {
 public:
  Explorer(const Ssa& ssa, const model::Aim& aim, const Referee& referee, Budget& budget)
      : ssa_(ssa),
        referee_(referee),
        budget_(budget),
        walker_(ssa, aim, budget),
        graph_(budget),
        stops_(walker_.places()),
        waiting_(budget) {}

  GameGraph run() && {
    graph_.numbers.push_back(1);
    begin(add_state(), Owner::dice, 0, 1);
    lead_to(0, walker_.start());
    for (;;) {
      if (waiting_.empty() || arrivals_.size() >= kArrivalsAtOnce) settle_arrivals();
      if (waiting_.empty()) return std::move(graph_);
      const Waiting next = waiting_.back();
      waiting_.pop_back();
      expand(next);
    }
  }

 private:
  /// So many states are looked up together, which lets the memory fetch them side by side.
  static constexpr std::size_t kArrivalsAtOnce = 64;
  static constexpr rules::Work kWorkForAState = 30;
  static constexpr rules::Work kWorkForAFact = 15;

  struct Stop {
    rules::KeySet keys;
    Store<Index> states;
    /// By the draw's operand: where its chances are, and the values that have them.
    std::map<double, std::pair<Index, std::vector<int>>> outcomes{};
  };
  struct Waiting {
    int stop;
    Index key;
  };
  struct Arrival {
    Index edge;
    int stop;
    std::size_t key;
    Word hash;
  };

  Index add_state() {
    graph_.states.emplace_back();
    return graph_.size() - 1;
  }

  /// Gives the first of the state's edges.
  Index begin(Index state, Owner owner, Index detail, std::size_t edges) {
    const auto first = static_cast<Index>(graph_.targets.size());
    graph_.states[state] = {first, detail, static_cast<std::uint16_t>(edges), owner};
    graph_.targets.resize(first + edges);
    if (walker_.has_rewards()) graph_.rewards.resize(first + edges);
    return first;
  }

  Index end_with(int how) {
    // Play that counts too far is a fault unless it is too rare to matter, so any value will do.
    const double value = how == Walker::kEnd ? walker_.aim() : 0;
    const auto [found, is_new] = ends_.try_emplace({how == Walker::kEndless, value}, graph_.size());
    if (is_new) {
      begin(add_state(), how == Walker::kEndless ? Owner::endless : Owner::end,
            static_cast<Index>(graph_.numbers.size()), 0);
      graph_.numbers.push_back(value);
    }
    return found->second;
  }

  void lead_to(Index edge, int stop) {
    if (stop < 0) {
      const Index end = end_with(stop);
      graph_.targets[edge] = end;
      return;
    }
    if (!stops_[stop])
      stops_[stop] =
          std::make_unique<Stop>(Stop{{walker_.words(stop), budget_}, Store<Index>(budget_)});
    const rules::KeySet& keys = stops_[stop]->keys;
    const std::size_t key = arriving_keys_.size();
    for (int word = 0; word < keys.words(); ++word) arriving_keys_.push_back(0);
    const double reward = walker_.save(stop, &arriving_keys_[key]);
    if (walker_.has_rewards()) graph_.rewards[edge] = reward;
    arrivals_.push_back({edge, stop, key, keys.hash(&arriving_keys_[key])});
    keys.prefetch(arrivals_.back().hash);
  }

  void settle_arrivals() {
    for (const Arrival& arrival : arrivals_) {
      Stop& stop = *stops_[arrival.stop];
      budget_.spend(stop.keys.work_to_insert());
      const Index key = stop.keys.insert(&arriving_keys_[arrival.key], arrival.hash);
      if (key == stop.states.size()) {
        stop.states.push_back(add_state());
        waiting_.push_back({arrival.stop, key});
      }
      graph_.targets[arrival.edge] = stop.states[key];
    }
    arrivals_.clear();
    arriving_keys_.clear();
  }

  /// Keeps the chances that are not negligible, and gives where they are and their places.
  std::pair<Index, std::vector<int>> keep(std::span<const double> chances) {
    const auto first = static_cast<Index>(graph_.numbers.size());
    std::vector<int> places;
    for (int place = 0; place < std::ssize(chances); ++place) {
      if (budget_.drops(chances[place])) continue;
      graph_.numbers.push_back(chances[place]);
      places.push_back(place);
    }
    return {first, std::move(places)};
  }

  void throw_dice(Index state, int stop, Index chances, std::span<const int> values) {
    Index edge = begin(state, Owner::dice, chances, values.size());
    for (const int value : values) lead_to(edge++, walker_.go_on(stop, value));
  }

  void expand(Waiting next) {
    budget_.spend(kWorkForAState);
    Stop& stop = *stops_[next.stop];
    const Index state = stop.states[next.key];
    walker_.load(next.stop, stop.keys[next.key]);
    const Node& draw = walker_.draw_at(next.stop);
    const std::span<const double> inputs = walker_.inputs(next.stop);
    if (draw.op != Op::choice) {
      const auto [known, is_new] = stop.outcomes.try_emplace(inputs[0]);
      if (is_new) known->second = keep(rules::chances_of_draw(ssa_, draw, inputs[0]));
      return throw_dice(state, next.stop, known->second.first, known->second.second);
    }
    budget_.spend(kWorkForAFact * inputs.size());
    menu_.read(ssa_.choices[draw.detail], inputs);
    const Ruling ruling = referee_(state, menu_.offer);
    if (ruling.chances.empty()) return leave_open(state, next.stop, ruling);
    auto [chances, options] = keep(ruling.chances);
    for (int& option : options) option = menu_.slots[option];
    throw_dice(state, next.stop, chances, options);
  }

  void leave_open(Index state, int stop, const Ruling& ruling) {
    const int edges = *std::max_element(ruling.edges.begin(), ruling.edges.end()) + 1;
    if (std::ssize(alike_) < edges) alike_.resize(edges);
    for (std::size_t option = 0; option < ruling.edges.size(); ++option)
      alike_[ruling.edges[option]].push_back(menu_.slots[option]);
    Index edge =
        begin(state, static_cast<Owner>(model::side_of(menu_.offer.decision)), ruling.label, edges);
    for (std::vector<int>& slots : std::span(alike_).first(edges)) {
      if (slots.size() == 1) {
        lead_to(edge++, walker_.go_on(stop, slots[0]));
      } else {
        const Index at_random = graph_.targets[edge++] = add_state();
        const std::vector<double> even(slots.size(), 1.0 / static_cast<double>(slots.size()));
        throw_dice(at_random, stop, keep(even).first, slots);
      }
      slots.clear();
    }
  }

  const Ssa& ssa_;
  const Referee& referee_;
  Budget& budget_;
  Walker walker_;
  GameGraph graph_;
  std::vector<std::unique_ptr<Stop>> stops_;
  Store<Waiting> waiting_;
  std::map<std::pair<bool, double>, Index> ends_;
  std::vector<Arrival> arrivals_;
  std::vector<Word> arriving_keys_;
  language::compiler::Menu menu_;
  std::vector<std::vector<int>> alike_;
};

}  // namespace

GameGraph explore(const Ssa& ssa, const model::Aim& aim, const Referee& referee, Budget& budget) {
  return Explorer(ssa, aim, referee, budget).run();
}

}  // namespace killdice::exact::choices
