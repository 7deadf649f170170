#include "run/players.hpp"

#include <algorithm>
#include <list>
#include <mutex>

#include "exact/best_play.hpp"
#include "exact/cost.hpp"
#include "games/rules_file.hpp"
#include "model/digest.hpp"
#include "run/practice.hpp"

namespace killdice::runner {
namespace {

/// The policies that have been found, the last used first.
class KeptPolicies {
 public:
  std::optional<model::Policy> find(std::uint64_t key) {
    const std::lock_guard lock(mutex_);
    const auto found =
        std::find_if(kept_.begin(), kept_.end(), [&](const auto& one) { return one.first == key; });
    if (found == kept_.end()) return std::nullopt;
    kept_.splice(kept_.begin(), kept_, found);
    return found->second;
  }

  void add(std::uint64_t key, const model::Policy& policy) {
    const std::lock_guard lock(mutex_);
    kept_.emplace_front(key, policy);
    size_ += size_of(policy);
    for (; size_ > kMostSize && kept_.size() > 1; kept_.pop_back())
      size_ -= size_of(kept_.back().second);
  }

 private:
  /// In tactics' numbers, of some 30 bytes each.
  static constexpr std::size_t kMostSize = 4'000'000;
  static constexpr std::size_t kSizeOfAny = 1000;

  static std::size_t size_of(const model::Policy& policy) {
    std::size_t size = kSizeOfAny;
    for (const model::SharedStrategy& strategy : policy.strategies) {
      for (const model::Tactic& tactic : strategy->tactics) size += tactic.numbers.size();
    }
    return size;
  }

  std::mutex mutex_;
  std::list<std::pair<std::uint64_t, model::Policy>> kept_;
  std::size_t size_ = 0;
};

std::uint64_t key_for(const Method& method, const model::Scenario& scenario) {
  model::Digest digest;
  digest.add(scenario.kind->identity()).add(scenario.play.identity());
  digest.add(method.seed).add(method.engine == Engine::exact ? 1 : 0);
  for (const std::size_t index : scenario.values.to_list())
    digest.add(index).add(model::to_text(scenario.values[index]));
  return digest.value();
}

}  // namespace

std::array<bool, model::kSides> best_sides(const model::Scenario& scenario) {
  std::array<bool, model::kSides> best{};
  for (int side = 0; side < model::kSides; ++side)
    best[side] =
        scenario.play.sides[side].how == model::How::best && scenario.kind->choices.is_asked(side);
  return best;
}

model::Scenario with_untrained_players(model::Scenario scenario) {
  if (scenario.kind->choices.empty()) return scenario;
  model::Policy policy(scenario.play, scenario.kind->choices.decisions());
  return games::with_policy(std::move(scenario), std::move(policy));
}

model::Scenario with_players(const Method& method, model::Scenario scenario,
                             const std::stop_token& stop, const model::Heartbeat& beat) {
  const std::array<bool, model::kSides> best = best_sides(scenario);
  if (!best[0] && !best[1]) return with_untrained_players(std::move(scenario));
  static KeptPolicies kept;
  const std::uint64_t key = key_for(method, scenario);
  std::optional<model::Policy> policy = kept.find(key);
  if (!policy) {
    if (method.engine == Engine::exact) policy = exact::best_play(scenario, stop);
    if (!policy) {
      policy = learn(method, scenario, best, [&](std::uint64_t) {
        exact::check_stop(stop);
        if (beat) beat(0);
      });
    }
    kept.add(key, *policy);
  }
  return games::with_policy(std::move(scenario), std::move(*policy));
}

const model::Policy& policy_of(const model::Scenario& scenario) {
  return *games::rules_file_of(scenario).setup->policy;
}

bool has_learned(const model::Scenario& scenario) {
  const std::array<bool, model::kSides> best = best_sides(scenario);
  const auto has = [&](int side) {
    return best[side] && policy_of(scenario).strategies[side]->practice > 0;
  };
  return has(0) || has(1);
}

}  // namespace killdice::runner
