#include "exact/rules/loops/flow.hpp"

#include <algorithm>
#include <utility>

#include "exact/rules/loops/absorption.hpp"

namespace killdice::exact::rules {
namespace {

/// A loop is exhausted when this part of the trials that entered it is left.
constexpr double kExhausted = 1e-18;
/// Solving is tried once the same edges have been walked this many times, and this many in all.
constexpr std::uint64_t kWalksBeforeSolving = 4;
constexpr std::uint64_t kEdgesBeforeSolving = 1000;

constexpr Work kWorkForARound = 30;
constexpr Work kWorkForAPlace = 15;
constexpr Work kWorkToWalk = 2;

}  // namespace

Flow::Flow(Context& context, const Task& task, const Shape& output)
    : budget_(context.budget),
      chain_(context, task, output),
      mixer_(chain_, budget_),
      is_while_(context.slice.ssa.loops[context.slice.nodes[task.node].detail].is_while),
      endless_(code_of_endless(context.slice.ssa, context.slice.nodes[task.node].detail)),
      fault_(output.fields.front()),
      places_(1 + chain_.counters(), budget_),
      next_places_(places_),
      now_(budget_),
      next_(budget_),
      reached_(budget_),
      last_call_(budget_),
      key_(std::max(places_.words(), output.words)) {
  auto after = output.fields.begin() + 1;
  int counter = 0;
  for (const Carried& value : context.slice.loops.at(task.node).carried) {
    const bool is_counter = value.role == Carried::Role::counter;
    for (std::size_t i = 0; i < value.afters.size(); ++i, ++after) {
      if (is_counter) totals_.push_back({counter, *after});
    }
    counter += is_counter ? 1 : 0;
  }
}

inline void Flow::arrive(Index place, double chance) {
  if (next_[place] == 0) reached_.push_back(place);
  next_[place] += chance;
}

Index Flow::next_place(Index state, const Word* totals, const Word* gains) {
  key_[0] = state;
  for (int i = 0; i < chain_.counters(); ++i) {
    key_[1 + i] = totals[i] + (gains == nullptr ? 0 : gains[i]);
  }
  const Index place = next_places_.insert(key_.data());
  if (place == next_.size()) next_.push_back(0);
  return place;
}

void Flow::put(Index state, const Word* totals, double chance) {
  next_.resize(std::max<std::size_t>(next_.size(), chain_.size()));
  arrive(chain_.counters() == 0 ? state : next_place(state, totals, nullptr), chance);
}

Index Flow::state_at(Index place) const {
  return chain_.counters() == 0 ? place : static_cast<Index>(places_[place][0]);
}

/// Gives the chance that is still in the loop.
double Flow::begin_round() {
  budget_.spend(kWorkForARound + kWorkForAPlace * reached_.size());
  now_.clear();
  double left = 0;
  for (const Index place : reached_) {
    const double chance = std::exchange(next_[place], 0);
    if (budget_.drops(chance)) continue;
    now_.push_back({place, chance});
    left += chance;
  }
  reached_.clear();
  if (chain_.counters() > 0) places_ = std::exchange(next_places_, {places_.words(), budget_});
  return left;
}

const Word* Flow::totals_at(Index place) const {
  return chain_.counters() == 0 ? nullptr : places_[place] + 1;
}

Store<Mixture> Flow::meet_strangers() {
  Store<Stranger> strangers(budget_);
  for (const auto [place, chance] : now_) {
    const Index state = state_at(place);
    if (!chain_.is_explored(state)) strangers.push_back({state, totals_at(place), chance});
  }
  return strangers.empty() ? Store<Mixture>(budget_) : mixer_.explore_or_mix(strangers);
}

void Flow::go_on(std::span<const Edge> edges, const Word* totals, double chance) {
  if (chain_.counters() == 0) {
    budget_.spend(edges.size() * kWorkToWalk);
    for (const Edge& edge : edges) arrive(edge.to, chance * edge.chance);
    return;
  }
  budget_.spend(edges.size() * (kWorkToWalk + next_places_.work_to_insert()));
  for (const Edge& edge : edges) {
    const double onward = chance * edge.chance;
    if (!budget_.drops(onward))
      arrive(next_place(edge.to, totals, chain_.gains(edge.gains)), onward);
  }
}

void Flow::leave(std::span<const Edge> edges, const Word* totals, double chance, States& ends) {
  if (edges.empty()) return;
  budget_.spend(edges.size() * (ends.keys().work_to_insert() + kWorkToWalk * totals_.size()));
  for (const Edge& edge : edges) {
    std::copy_n(chain_.exit(edge.to), ends.keys().words(), key_.begin());
    if (fault_.read(key_.data()) != 0) {
      failed_ += chance * edge.chance;
    } else {
      for (const auto& [counter, field] : totals_) {
        const Word total = totals[counter] + chain_.gains(edge.gains)[counter];
        field.write(key_.data(), static_cast<double>(static_cast<std::int64_t>(total)));
      }
    }
    ends.add(key_.data(), chance * edge.chance);
  }
}

void Flow::play_round(States& ends) {
  const Store<Mixture> mixtures = meet_strangers();
  next_.resize(std::max<std::size_t>(next_.size(), chain_.size()));
  last_call_.resize(chain_.size());
  has_news_ = !mixtures.empty();
  for (const auto [place, chance] : now_) {
    const Index state = state_at(place);
    if (!chain_.is_explored(state)) continue;
    const std::span<const Edge> onward = chain_.onward(state);
    edges_walked_ += 1 + onward.size();
    if (std::exchange(last_call_[state], call_) != call_) {
      edges_seen_ += 1 + onward.size();
      has_news_ = true;
    }
    go_on(onward, totals_at(place), chance);
    leave(chain_.outward(state), totals_at(place), chance, ends);
  }
  for (const Mixture& mixture : mixtures) {
    go_on(mixture.edges.onward, mixture.totals, 1);
    leave(mixture.edges.outward, mixture.totals, 1, ends);
  }
}

void Flow::end_in_fault(double chance, States& ends) {
  std::fill(key_.begin(), key_.end(), 0);
  fault_.write(key_.data(), endless_);
  ends.add(key_.data(), chance);
}

bool Flow::finish_at_once(std::int64_t rounds_left, double entered, States& ends) {
  const auto absorbed = absorb(chain_, now_, rounds_left, kWorkToWalk * edges_walked_, budget_);
  if (!absorbed || !budget_.drops(absorbed->strayed / entered, kExhausted)) return false;
  for (const Share& visits : absorbed->visits) {
    leave(chain_.outward(visits.place), nullptr, visits.chance, ends);
  }
  if (absorbed->trapped > 0) end_in_fault(absorbed->trapped, ends);
  return true;
}

void Flow::follow(States& ends, bool stops_at_fault) {
  ++call_;
  failed_ = 0;
  edges_walked_ = edges_seen_ = 0;
  std::uint64_t next_try = kEdgesBeforeSolving;
  const double entered = begin_round();
  std::int64_t rounds_left = is_while_ ? ir::kMostWhileRounds : ir::kMostSteps;
  for (double left = entered; left > 0 && !budget_.drops(left / entered, kExhausted);
       left = begin_round(), --rounds_left) {
    // The margin is for rounding, as the caller adds up the same chances in another order.
    if (stops_at_fault && failed_ > 2 * kFaultChance) return;
    if (rounds_left == 0) return end_in_fault(left, ends);
    const bool is_going_in_circles =
        !has_news_ && edges_walked_ >= kWalksBeforeSolving * edges_seen_;
    if (is_going_in_circles && chain_.counters() == 0 && edges_walked_ >= next_try) {
      if (finish_at_once(rounds_left, entered, ends)) return;
      next_try = kWalksBeforeSolving * edges_walked_;
    }
    play_round(ends);
  }
}

}  // namespace killdice::exact::rules
