// The game is solved as if the players saw the whole state. If one option is the best in all the
// states that a situation stands for, they have no need to: a strategy by situations does as well,
// and so is optimal in the real game too.
#include "exact/best_play.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "exact/choices/value_iteration.hpp"
#include "games/rules_file.hpp"
#include "language/compiler/compile.hpp"
#include "language/errors.hpp"
#include "strategy/chooser.hpp"

namespace killdice::exact {
namespace choices {
namespace {

using model::How;
using model::Key;

/// The situations of the open choices. One's label is its place here, and it has an edge for each
/// look: the usual option's first, and the rest in the order of their keys.
class Situations {
 public:
  struct Situation {
    int decision = 0;
    Index first_look = 0;
  };

  explicit Situations(Budget& budget) : looks(budget), budget_(budget) {}

  Ruling open(const strategy::Offer& offer) {
    constexpr std::uint64_t kBytesOfASituation = 64;
    const int options = offer.options();
    own_.resize(options);
    for (int option = 0; option < options; ++option) own_[option] = offer.look(option);
    distinct_ = own_;
    std::swap(distinct_[0], distinct_[offer.usual]);
    std::sort(distinct_.begin() + 1, distinct_.end());
    distinct_.erase(std::unique(distinct_.begin(), distinct_.end()), distinct_.end());
    edges_.resize(options);
    for (int option = 0; option < options; ++option) {
      const auto edge = std::lower_bound(distinct_.begin() + 1, distinct_.end(), own_[option]);
      edges_[option] = option == offer.usual ? 0 : static_cast<int>(edge - distinct_.begin());
    }
    const std::size_t known = all.size();
    const Index label = all.place_of(offer.situation() + offer.decision);
    if (label == known) {
      budget_.take(kBytesOfASituation);
      all.entries()[label].second = {offer.decision, static_cast<Index>(looks.size())};
      looks.insert(looks.end(), distinct_.begin(), distinct_.end());
    }
    return {.edges = edges_, .label = label};
  }

  Index first_look(Index label) const {
    return label < all.size() ? all.entries()[label].second.first_look
                              : static_cast<Index>(looks.size());
  }

  /// By the situation's key plus its decision.
  model::KeyMap<Situation> all;
  Store<Key> looks;

 private:
  Budget& budget_;
  std::vector<Key> own_;
  std::vector<Key> distinct_;
  std::vector<int> edges_;
};

/// A scenario's game, with the best sides' choices open.
class OpenGame {
 public:
  enum class Kind : std::uint8_t { real, real_if_quick, seeing_all };

  OpenGame(const model::Scenario& scenario, Kind kind, const std::stop_token& stop)
      : scenario_(scenario),
        policy_(scenario.play, scenario.kind->choices.decisions()),
        budget_(stop),
        situations_(budget_),
        graph_(explore_game(kind)),
        components_(graph_, budget_),
        best_(iterate_values(graph_, components_, {}, budget_)) {}

  double value() const {
    if (std::isnan(best_.values[0])) raise_endless();
    return best_.values[0];
  }

  std::optional<model::Policy> optimal_policy() {
    // Hide-and-seek goes on for ever only for a hider who sees the seeker.
    if (std::isnan(best_.values[0]) && has_states_that_look_alike()) return std::nullopt;
    const double optimum = value();
    bool is_without_regret = true;
    const Store<std::uint16_t> orders = least_regretted(is_without_regret);
    // Orders that fall short only where good play never goes are still optimal.
    for (int side = 0; side < model::kSides && !is_without_regret; ++side) {
      Orders given{};
      given[side] = &orders;
      if (is_open(side) &&
          !are_tied(iterate_values(graph_, components_, given, budget_).values[0], optimum))
        return std::nullopt;
    }
    model::Policy policy = policy_;
    for (int side = 0; side < model::kSides; ++side) {
      if (is_open(side)) policy.strategies[side] = strategy_of(side, orders);
    }
    return policy;
  }

 private:
  bool is_open(int side) const { return scenario_.play.sides[side].how == How::best; }
  const language::Setup& setup() const { return *games::rules_file_of(scenario_).setup; }

  bool has_states_that_look_alike() const {
    const auto choices =
        std::count_if(graph_.states.begin(), graph_.states.end(),
                      [](const GameGraph::State& state) { return state.is_choice(); });
    return std::cmp_greater(choices, situations_.all.size());
  }

  GameGraph explore_game(Kind kind) {
    constexpr rules::Work kQuickWork = 3'000'000'000;
    constexpr std::size_t kQuickOperations = 5000;
    const bool sees_all = kind == Kind::seeing_all;
    language::compiler::Options options = {
        .sorts_by_insertion = true, .takes_strategies = true, .throws_pools_early = sees_all};
    if (kind == Kind::real_if_quick) {
      budget_.set_limit(kQuickWork);
      options.most_operations = kQuickOperations;
    }
    const Ssa ssa = language::compiler::compile(
        *with_policy(setup(), std::make_shared<model::Policy>(policy_)), options);
    strategy::Chooser chooser(&policy_);
    std::vector<int> apart(strategy::kMostOptions);
    std::iota(apart.begin(), apart.end(), 0);
    const auto referee = [&](Index, const strategy::Offer& offer) -> Ruling {
      if (!is_open(model::side_of(offer.decision))) return {chooser.weigh(offer)};
      if (sees_all) return {.edges = std::span(apart).first(offer.options())};
      return situations_.open(offer);
    };
    try {
      return explore(ssa, scenario_.aim, referee, budget_);
    } catch (const Walker::Failed& failed) {
      auto trying = std::make_shared<model::Policy>(policy_);
      for (int decision = 0; decision < std::ssize(trying->hows); ++decision) {
        if (is_open(model::side_of(decision))) trying->hows[decision] = How::random;
      }
      language::compiler::raise(*with_policy(setup(), trying), ssa.faults[failed.fault]);
    }
  }

  [[noreturn]] void raise_endless() const {
    const language::Program& program = setup().rulebook->program;
    throw model::Fault(language::message_at(
        program.sources, program.choices[0].call->at,
        "with the best play this may never end, since a side can gain by going on, or no choice "
        "leads to an end; give the game a limit of turns"));
  }

  /// For each situation, the edge whose worst loss over all its states is the least.
  Store<std::uint16_t> least_regretted(bool& is_without_regret) {
    constexpr double kCostOfStalling = 4 * kTie;
    constexpr rules::Work kWorkForAnEdge = 20;
    Store<double> regrets(situations_.looks.size(), 0, budget_);
    for (Index index = 0; index < graph_.size(); ++index) {
      const GameGraph::State& state = graph_.states[index];
      const double value = best_.values[index];
      if (!state.is_choice() || std::isnan(value)) continue;
      budget_.spend(kWorkForAnEdge * state.edges);
      double* regret = &regrets[situations_.first_look(state.detail)];
      for (Index edge = state.first_edge; edge < state.first_edge + state.edges; ++edge, ++regret) {
        const double its = graph_.reward(edge) + best_.values[graph_.targets[edge]];
        const double loss = std::isnan(its)        ? HUGE_VAL
                            : are_tied(its, value) ? 0
                                                   : std::abs(its - value);
        *regret = std::max(*regret, loss + (best_.stalls[edge] ? kCostOfStalling : 0));
      }
    }
    Store<std::uint16_t> orders(budget_);
    for (Index label = 0; label < situations_.all.size(); ++label) {
      const auto first = regrets.begin() + situations_.first_look(label);
      const auto least =
          std::min_element(first, regrets.begin() + situations_.first_look(label + 1));
      is_without_regret &= *least == 0;
      orders.push_back(static_cast<std::uint16_t>(least - first));
    }
    return orders;
  }

  model::SharedStrategy strategy_of(int side, const Store<std::uint16_t>& orders) const {
    model::Strategy strategy{std::vector<model::Tactic>(scenario_.kind->choices.sites.size()), 0,
                             scenario_.aim.name};
    for (Index label = 0; label < orders.size(); ++label) {
      const auto& [key, situation] = situations_.all.entries()[label];
      if (model::side_of(situation.decision) != side || orders[label] == 0) continue;
      const Key look = situations_.looks[situation.first_look + orders[label]];
      strategy.tactics[model::site_of(situation.decision)]
          .numbers[strategy::entry_key(key - situation.decision, look)] = 1;
    }
    return model::seal(std::move(strategy));
  }

  const model::Scenario& scenario_;
  model::Policy policy_;
  Budget budget_;
  Situations situations_;
  GameGraph graph_;
  Components components_;
  Solution best_;
};

std::vector<Frequencies> count_choices(const language::Setup& setup, const std::stop_token& stop) {
  /// A part of the visits to a state is counted for a key of one decision.
  struct Share {
    Index state;
    int decision;
    Key key;
    double part;
  };
  Budget budget(stop);
  Store<Share> situations(budget);
  Store<Share> options(budget);
  strategy::Chooser chooser(setup.policy.get());
  const auto referee = [&](Index state, const strategy::Offer& offer) -> Ruling {
    const std::span<const double> chances = chooser.weigh(offer);
    situations.push_back({state, offer.decision, offer.situation(), 1});
    for (int option = 0; option < offer.options(); ++option) {
      if (chances[option] > 0)
        options.push_back({state, offer.decision, strategy::Offer::hash_of(offer.facts_of(option)),
                           chances[option]});
    }
    return {chances};
  };
  const Ssa ssa = language::compiler::compile(
      setup, {.sorts_by_insertion = true, .takes_strategies = true, .keeps_every_choice = true});
  try {
    const Store<double> visits = expected_visits(explore(ssa, {}, referee, budget), budget);
    std::vector<Frequencies> all(setup.policy->hows.size());
    for (const Share& share : situations) {
      all[share.decision].situations[share.key] += visits[share.state];
      all[share.decision].all += visits[share.state];
    }
    for (const Share& share : options)
      all[share.decision].options[share.key] += visits[share.state] * share.part;
    return all;
  } catch (const Walker::Failed& failed) {
    language::compiler::raise(setup, ssa.faults[failed.fault]);
  }
}

template <class Solve>
auto within_budget(const Solve& solve) {
  try {
    return solve();
  } catch (const rules::OverBudget& excess) {
    rules::refuse_as_too_large(excess);
  }
}

}  // namespace
}  // namespace choices

using choices::OpenGame;

std::optional<model::Policy> best_play(const model::Scenario& scenario,
                                       const std::stop_token& stop) {
  return choices::within_budget(
      [&] { return OpenGame(scenario, OpenGame::Kind::real, stop).optimal_policy(); });
}

std::optional<double> optimum_if_quick(const model::Scenario& scenario,
                                       const std::stop_token& stop) {
  try {
    OpenGame game(scenario, OpenGame::Kind::real_if_quick, stop);
    return game.optimal_policy() ? std::optional(game.value()) : std::nullopt;
  } catch (const rules::OverBudget&) {
    return std::nullopt;
  } catch (const model::Refusal&) {
    return std::nullopt;
  } catch (const model::Fault&) {
    return std::nullopt;  // it counts only if the play that is asked for comes to it
  }
}

double value_seeing_all(const model::Scenario& scenario, const std::stop_token& stop) {
  return choices::within_budget(
      [&] { return OpenGame(scenario, OpenGame::Kind::seeing_all, stop).value(); });
}

std::vector<Frequencies> frequencies_of_choices(const model::Scenario& scenario,
                                                const std::stop_token& stop) {
  return choices::within_budget(
      [&] { return choices::count_choices(*games::rules_file_of(scenario).setup, stop); });
}

}  // namespace killdice::exact
