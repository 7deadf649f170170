#include "analysis/tactics/census.hpp"

#include <algorithm>
#include <map>

#include "analysis/executor.hpp"
#include "exact/best_play.hpp"
#include "exact/cost.hpp"
#include "games/rules_file.hpp"
#include "language/interpreter/choosing.hpp"
#include "language/interpreter/observer.hpp"
#include "language/player.hpp"

namespace killdice::analysis {
namespace {

using language::Choosing;
using language::Type;
using language::Value;
using model::Key;

/// Counts one decision's choices. Each map has the keys of one of the census's lists, in its order.
class Counter {
 public:
  Census census;
  model::KeyMap<bool> sights;
  model::KeyMap<bool> looks;
  model::KeyMap<bool> situations;

  void count(const Choosing& choice, Key key) {
    const std::size_t place = situations.place_of(key);
    if (place == census.situations.size()) add_situation(choice);
    ++census.situations[place].per_battle;
  }

 private:
  int sight_of(Value value, Key key) {
    const std::size_t place =
        sights.place_of(model::scrambled(key + (value.is(Type::flag) ? 1 : 0)));
    if (place == census.sights.size()) {
      census.sights.push_back({language::sight_text(value), value.is(Type::whole)
                                                                ? std::optional(value.whole())
                                                                : std::nullopt});
    }
    return static_cast<int>(place);
  }

  int look_of(Value value, std::span<const strategy::Fact> facts) {
    const std::size_t place = looks.place_of(strategy::Offer::hash_of(facts));
    if (place < census.looks.size()) return static_cast<int>(place);
    Census::Look look{language::sight_text(value), {}};
    const bool has_fields = value.is(Type::record);
    for (std::size_t i = 0; i < facts.size(); ++i) {
      const std::string name = has_fields ? value.record().shape->names[i] : "";
      const std::size_t fact =
          std::find(census.facts.begin(), census.facts.end(), name) - census.facts.begin();
      if (fact == census.facts.size()) census.facts.push_back(name);
      look.facts.resize(std::max(look.facts.size(), fact + 1), -1);
      look.facts[fact] = sight_of(has_fields ? value.record().data()[i] : value, facts[i].value);
    }
    census.looks.push_back(std::move(look));
    return static_cast<int>(place);
  }

  void add_situation(const Choosing& choice) {
    const strategy::Offer& offer = choice.offer;
    Census::Situation situation;
    for (std::size_t i = 0; i < choice.seen.size(); ++i)
      situation.seen.push_back(sight_of(choice.seen[i], offer.seen[i].value));
    std::map<std::pair<int, bool>, std::size_t> places;
    for (int option = 0; option < offer.options(); ++option) {
      const int look = look_of(choice.looks[option], offer.facts_of(option));
      const auto [place, is_new] = places.try_emplace({look, option == offer.usual}, places.size());
      if (is_new) situation.options.push_back({look, option == offer.usual, 0, 0});
      ++situation.options[place->second].count;
      situation.options[place->second].share += choice.chances[option];
    }
    census.situations.push_back(std::move(situation));
  }
};

class CensusTaker final : public language::Observer {
 public:
  explicit CensusTaker(int decisions) : counters(decisions) {}

  std::vector<Counter> counters;
  /// By a decision that was mixed and the one that came next: the times that it went unseen.
  std::map<std::pair<int, int>, int> forgettings;
  std::size_t options_kept = 0;

  void begin_trial() { mixes_ = {}; }

  void chose(const language::Machine& /*machine*/, const Choosing& choice) override {
    constexpr double kLargestShareOfAMix = 0.9;
    const strategy::Offer& offer = choice.offer;
    const Key situation = offer.situation();
    Counter& counter = counters[offer.decision];
    const std::size_t known = counter.situations.size();
    counter.count(choice, situation);
    options_kept += (counter.situations.size() - known) * offer.options();
    if (offer.options() == 1) return;

    // It has forgotten, if one situation can follow another whichever option was taken there.
    std::optional<Mix>& mix = mixes_[model::side_of(offer.decision)];
    if (mix) {
      Key& first = first_taken_[model::scrambled(model::scrambled(mix->situation) + situation +
                                                 offer.decision)];
      if (first == 0) first = mix->taken;
      if (first != mix->taken) ++forgettings[{mix->decision, offer.decision}];
    }
    const Key taken = offer.look(choice.taken);
    double share = 0;
    for (int option = 0; option < offer.options(); ++option)
      share += offer.look(option) == taken ? choice.chances[option] : 0;
    const double likeliest =
        std::max(share, *std::max_element(choice.chances.begin(), choice.chances.end()));
    mix = likeliest < kLargestShareOfAMix
              ? std::optional(Mix{offer.decision, situation + offer.decision, taken})
              : std::nullopt;
  }

 private:
  struct Mix {
    int decision;
    Key situation;
    Key taken;
  };
  /// Each side's last choice, if that was mixed.
  std::array<std::optional<Mix>, model::kSides> mixes_;
  model::KeyMap<Key> first_taken_;
};

void use_sample(Counter& counter, double trials) {
  Census& census = counter.census;
  for (Census::Situation& situation : census.situations) {
    census.per_battle += situation.per_battle;
    situation.per_battle /= trials;
    for (const Census::Option& option : situation.options)
      census.looks[option.look].taken += situation.per_battle * option.share;
  }
  census.per_battle /= trials;
}

void use_exact(Counter& counter, const exact::Frequencies& exact) {
  const auto times = [](const model::KeyMap<double>& all, Key key) {
    const double* found = all.find(key);
    return found != nullptr ? *found : 0;
  };
  Census& census = counter.census;
  census.per_battle = exact.all;
  for (std::size_t i = 0; i < census.situations.size(); ++i)
    census.situations[i].per_battle =
        times(exact.situations, counter.situations.entries()[i].first);
  for (std::size_t i = 0; i < census.looks.size(); ++i)
    census.looks[i].taken = times(exact.options, counter.looks.entries()[i].first);
}

/// Empty if the method samples, or the states are too many.
std::vector<exact::Frequencies> exact_frequencies(const runner::Method& method,
                                                  const model::Scenario& scenario,
                                                  const std::stop_token& stop) {
  try {
    if (method.engine == runner::Engine::exact)
      return exact::frequencies_of_choices(scenario, stop);
  } catch (const model::Refusal&) {
    // The sample's will do.
  } catch (const exact::Stopped&) {
    throw Stopped();
  }
  return {};
}

}  // namespace

std::vector<Census> take_census(const runner::Method& method, const model::Scenario& scenario,
                                const std::stop_token& stop) {
  constexpr std::uint32_t kStage = 0xF000'0000;
  constexpr int kMostTrials = 200'000;
  constexpr std::int64_t kMostSteps = 60'000'000;
  constexpr std::size_t kMostOptionsKept = 1'500'000;
  constexpr double kShareThatForgets = 0.02;
  CensusTaker taker(scenario.kind->choices.decisions());
  language::Player player(*games::rules_file_of(scenario).setup, &taker);
  const std::unique_ptr<language::Thrower> thrower =
      language::random_thrower({method.seed, kStage});
  int trials = 0;
  for (std::int64_t steps = 0;
       trials < kMostTrials && steps < kMostSteps && taker.options_kept < kMostOptionsKept;
       ++trials, steps += player.steps_taken()) {
    if (stop.stop_requested()) throw Stopped();
    taker.begin_trial();
    player.play(*thrower);
  }

  const std::vector<exact::Frequencies> exact = exact_frequencies(method, scenario, stop);
  std::vector<Census> all;
  for (Counter& counter : taker.counters) {
    exact.empty() ? use_sample(counter, trials) : use_exact(counter, exact[all.size()]);
    counter.census.decision = static_cast<int>(all.size());
    std::stable_sort(counter.census.situations.begin(), counter.census.situations.end(),
                     [](const auto& a, const auto& b) { return a.per_battle > b.per_battle; });
    all.push_back(std::move(counter.census));
  }
  for (const auto& [decisions, times] : taker.forgettings) {
    if (times >= kShareThatForgets * trials) all[decisions.first].forgotten_at = decisions.second;
  }
  return all;
}

}  // namespace killdice::analysis
