#include "analysis/tactics/preferences.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace killdice::analysis {
namespace {

using For = Preference::For;

/// An option that is still in the running.
struct Candidate {
  const Census::Option* option;
  double per_battle;
  /// Whether it is its situation's last.
  bool is_last;
};
using Candidates = std::vector<Candidate>;

template <class Visit>
void for_each_situation(const Candidates& all, const Visit& visit) {
  for (auto first = all.begin(); first != all.end();) {
    const auto end =
        std::find_if(first, all.end(), [](const Candidate& one) { return one.is_last; }) + 1;
    visit(std::span(&*first, end - first));
    first = end;
  }
}

int sight_of(const Census& census, const Candidate& candidate, int fact) {
  const std::vector<int>& facts = census.looks[candidate.option->look].facts;
  return fact < std::ssize(facts) ? facts[fact] : -1;
}

/// Higher is more wanted.
double appeal(const Census& census, const Candidate& candidate, const Preference& preference) {
  if (preference.what == For::usual) return candidate.option->is_usual ? 1 : 0;
  if (preference.what == For::other_than_usual) return candidate.option->is_usual ? 0 : 1;
  const int sight = sight_of(census, candidate, preference.fact);
  if (preference.what == For::order) {
    const std::vector<int>& order = preference.order;
    return static_cast<double>(order.end() - std::find(order.begin(), order.end(), sight));
  }
  const std::optional<int> number = sight < 0 ? std::nullopt : census.sights[sight].number;
  return !number ? -HUGE_VAL : preference.what == For::most ? *number : -*number;
}

Candidates narrowed(const Census& census, const Candidates& all, const Preference& preference) {
  Candidates kept;
  for_each_situation(all, [&](std::span<const Candidate> offered) {
    const std::size_t start = kept.size();
    double best = -HUGE_VAL;
    for (const Candidate& one : offered) {
      const double own = appeal(census, one, preference);
      if (own > best) kept.resize(start);
      best = std::max(best, own);
      if (own == best) kept.push_back({one.option, one.per_battle, false});
    }
    kept.back().is_last = true;
  });
  return kept;
}

/// Of a pick at random among the candidates.
double agreeing(const Candidates& all) {
  double total = 0;
  for_each_situation(all, [&](std::span<const Candidate> offered) {
    double share = 0;
    for (const Candidate& one : offered) share += one.option->share;
    total += offered[0].per_battle * share / static_cast<double>(offered.size());
  });
  return total;
}

/// A fact's values by their strengths in Luce's choice model, after a few rounds of Hunter's
/// minorisation. It leaves out those that the order would seldom come to.
std::vector<int> order_of(const Census& census, const Candidates& all, int fact) {
  constexpr int kRounds = 4;
  constexpr std::size_t kLongest = 8;
  constexpr double kLeastShareListed = 0.01;
  constexpr double kTiny = 1e-12;
  struct Rating {
    double strength = 1;
    double taken = 0;
    double exposure = kTiny;
  };
  std::map<int, Rating> values;
  for (int round = 0; round < kRounds; ++round) {
    for_each_situation(all, [&](std::span<const Candidate> offered) {
      double strengths = kTiny;
      double shares = 0;
      for (const Candidate& one : offered) {
        strengths += values[sight_of(census, one, fact)].strength;
        shares += one.option->share;
      }
      for (const Candidate& one : offered.first(offered.size() > 1 ? offered.size() : 0)) {
        Rating& value = values[sight_of(census, one, fact)];
        value.taken += one.per_battle * one.option->share;
        value.exposure += one.per_battle * shares / strengths;
      }
    });
    for (auto& [sight, value] : values) value = {value.taken / value.exposure};
  }
  std::vector<int> order;
  for (const auto& [sight, value] : values) {
    if (sight >= 0 && value.strength > 0) order.push_back(sight);
  }
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return values[a].strength > values[b].strength; });

  std::map<int, double> used;
  double total = 0;
  for (const Candidate& one : narrowed(census, all, {For::order, fact, order})) {
    used[sight_of(census, one, fact)] += one.per_battle;
    total += one.per_battle;
  }
  std::erase_if(order, [&](int sight) { return used[sight] < kLeastShareListed * total; });
  order.resize(std::min(order.size(), kLongest));
  // The last of all the values goes without saying.
  if (order.size() > 1 && order.size() == values.size()) order.pop_back();
  return order;
}

/// The simplest come first.
std::vector<Preference> preferences_to_try(const Census& census, const Candidates& all) {
  std::vector<Preference> simple;
  std::vector<Preference> longer = {{For::usual}};
  for (int fact = 0; fact < std::ssize(census.facts); ++fact) {
    const bool is_itself = census.facts[fact].empty();
    const int first = sight_of(census, all[0], fact);
    const bool is_number = first >= 0 && census.sights[first].number;
    if (!is_number || is_itself) {
      Preference by_order{For::order, fact, order_of(census, all, fact)};
      if (!by_order.order.empty())
        (by_order.order.size() == 1 ? simple : longer).push_back(std::move(by_order));
    }
    if (is_number) simple.insert(simple.end(), {{For::most, fact}, {For::least, fact}});
  }
  simple.insert(simple.end(), longer.begin(), longer.end());
  simple.push_back({For::other_than_usual});
  return simple;
}

/// The strategy's own shares over all the situations, if that agrees the better with it.
void try_a_mix(Situations situations, Pick& pick) {
  constexpr double kWorthOfBeingPure = 0.05;
  constexpr double kLeastShareListed = 0.02;
  std::map<int, double> shares;
  for (const Census::Situation* situation : situations) {
    int usual_look = -1;
    int likes = 0;
    for (const Census::Option& option : situation->options) {
      shares[option.look] += option.share * situation->per_battle / pick.per_battle;
      if (option.is_usual) usual_look = option.look;
    }
    for (const Census::Option& option : situation->options)
      likes += option.look == usual_look ? 1 : 0;
    // A mix of looks cannot say whether to take the usual option or its like.
    if (likes > 1) return;
  }
  double overlap = 0;
  for (const Census::Situation* situation : situations) {
    for (const Census::Option& option : situation->options)
      overlap += situation->per_battle * std::min(option.share, shares[option.look]);
  }
  if (overlap < pick.agreeing + kWorthOfBeingPure * pick.per_battle) return;
  pick = {.per_battle = pick.per_battle, .agreeing = std::min(overlap, pick.per_battle)};
  std::copy_if(
      shares.begin(), shares.end(), std::back_inserter(pick.mix),
      [](const std::pair<const int, double>& look) { return look.second >= kLeastShareListed; });
  std::stable_sort(pick.mix.begin(), pick.mix.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
}

}  // namespace

Pick fit_pick(const Census& census, Situations situations, std::size_t most_preferences) {
  constexpr double kLeastGain = 0.01;
  constexpr double kWorthOfBeingSimple = 0.002;
  Pick pick;
  Candidates left;
  for (const Census::Situation* situation : situations) {
    pick.per_battle += situation->per_battle;
    for (const Census::Option& option : situation->options)
      left.push_back({&option, situation->per_battle, false});
    left.back().is_last = true;
  }
  pick.agreeing = agreeing(left);
  while (pick.preferences.size() < most_preferences && left.size() > situations.size()) {
    std::optional<Preference> best;
    double to_beat = pick.agreeing + kLeastGain * pick.per_battle;
    for (Preference& preference : preferences_to_try(census, left)) {
      const double own = agreeing(narrowed(census, left, preference));
      if (own <= to_beat) continue;
      pick.agreeing = own;
      to_beat = own + kWorthOfBeingSimple * pick.per_battle;
      best = std::move(preference);
    }
    if (!best) break;
    left = narrowed(census, left, *best);
    pick.preferences.push_back(std::move(*best));
  }
  if (census.facts.size() == 1) try_a_mix(situations, pick);
  return pick;
}

}  // namespace killdice::analysis
