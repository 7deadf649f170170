#include "exact/built_ins.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "exact/chances.hpp"
#include "exact/mortar/stages.hpp"
#include "model/errors.hpp"

namespace killdice::exact {
namespace {

/// A few hundred placings and the ranging chain's matrix are all that is ever held.
constexpr double kBytes = 4e6;
constexpr double kStepsAnAirBurstCount = 10;

int bombs_after(const games::Barrage& barrage, int ranging_moves) {
  return barrage.mortar.tubes * barrage.rounds_after(ranging_moves);
}

Bombs bombs_fired(const games::Barrage& barrage, const Distribution& ranging_moves, double share) {
  Bombs bombs;
  for (int moves = 0; moves < std::ssize(ranging_moves); ++moves) {
    if (ranging_moves[moves] == 0) continue;
    bombs[bombs_after(barrage, moves)] += share * ranging_moves[moves];
  }
  return bombs;
}

void check_reach(int men) {
  if (men <= kMostMenInReach) return;
  throw model::Refusal(
      fmt::format("too large for the exact engine: the bombs can reach {} men at once, and it "
                  "follows {} at most",
                  men, kMostMenInReach),
      "vector");
}

/// A barrage that is small enough to solve.
class BarrageProblem {
 public:
  explicit BarrageProblem(const games::Barrage& barrage)
      : barrage_(barrage),
        ground_(games::lay_out(barrage)),
        ranging_(work_out_ranging(barrage)),
        cost_{.bytes = kBytes} {
    place_templates();
    int most_men = 0;
    for (const auto& [exposure, bombs] : placings_) {
      most_men = std::max(most_men, exposure.men_in_reach());
      cost_.steps += casualty_steps(exposure, bombs);
      for (const auto& [count, chance] : bombs) cost_.steps += kStepsAnAirBurstCount * count;
    }
    check_affordable(cost_, fmt::format("{} men within reach of the bombs", most_men));
  }

  Cost cost() const { return cost_; }

  model::Odds solve(const std::stop_token& stop) const {
    using namespace games::barrage_metric;
    std::vector<Distribution> metrics(count);
    std::vector<double> men(ground_.men.size());
    add_ranging(metrics);

    Distribution& dead = metrics[killed];
    dead.resize(men.size() + 1);
    for (const Placing& placing : placings_) {
      check_stop(stop);
      const Exposure& exposure = placing.exposure;
      add_casualties(exposure, placing.bombs, dead, men, stop);
      for (const auto& [fired, chance] : placing.bombs) {
        add_scaled(metrics[air_bursts], binomial(fired, exposure.air_ways, exposure.all_ways),
                   chance);
      }
    }
    metrics[wiped_out] = {std::accumulate(dead.begin(), dead.end() - 1, 0.0), dead.back()};
    return {{metrics.begin(), metrics.end()}, std::move(men)};
  }

 private:
  void place_templates() {
    for (int size = 0; size < std::ssize(ranging_); ++size) {
      const std::vector<int> misses = size == 0 ? std::vector{0} : std::vector{-size, size};
      const Bombs bombs = bombs_fired(barrage_, ranging_[size], 1.0 / std::ssize(misses));
      if (bombs.empty()) continue;
      for (const int miss : misses) {
        Exposure exposure = expose(barrage_, ground_, miss);
        if (bombs.begin()->first == 0) exposure.men_at_risk.clear();
        check_reach(exposure.men_in_reach());
        placings_.push_back({std::move(exposure), bombs});
      }
    }
  }

  void add_ranging(std::vector<Distribution>& metrics) const {
    using namespace games::barrage_metric;
    for (const Distribution& by_moves : ranging_) {
      metrics[miss].push_back(total(by_moves));
      add_scaled(metrics[ranging_moves], by_moves);
    }
    for (int spent = 0; spent < std::ssize(metrics[ranging_moves]); ++spent) {
      add_at(metrics[moves], barrage_.moves_after(spent), metrics[ranging_moves][spent]);
      add_at(metrics[bombs], bombs_after(barrage_, spent), metrics[ranging_moves][spent]);
    }
  }

  /// One place where the template may come to lie, and the bombs that are fired there.
  struct Placing {
    Exposure exposure;
    Bombs bombs;
  };

  const games::Barrage& barrage_;
  games::Ground ground_;
  /// By the size of the miss, and then the moves spent.
  std::vector<Distribution> ranging_;
  std::vector<Placing> placings_;
  Cost cost_;
};

}  // namespace

Problem problem_of(const games::Barrage& barrage) {
  BarrageProblem problem(barrage);
  const Cost cost = problem.cost();
  return {cost, [problem = std::move(problem)](const auto& stop) { return problem.solve(stop); }};
}

}  // namespace killdice::exact
