#include "vector/batch/player/regions.hpp"

#include "language/limits.hpp"
#include "vector/batch/machine/records.hpp"

namespace killdice::vector::batch {
namespace {

/// What it costs to open a level, however little is moved.
constexpr float kPassesToEnter = 12;
constexpr float kWorkToEnter = 8 * Columns::kWorkToStart;
/// What is moved is out of the cache more often than what is worked on.
constexpr float kCostOfMovedPass = 1.4F;
/// Lanes only ever leave a loop, so the waste ahead is likely to be more than that behind.
constexpr float kShareOfRent = 0.6F;
/// Until it has been tried, moving is supposed to cost this share of a region's own passes.
constexpr float kUsualMoving = 0.3F;
constexpr std::size_t kMostWaysApart = 6;
/// Where it is in doubt, each way apart is supposed to cost so many passes.
constexpr float kPassesToAWay = 100;
constexpr unsigned kFirstTry = 8;
constexpr int kFewestLanesApart = 4 * kUnit;

/// An exponential moving average.
void learn(float& estimate, std::int64_t work, std::int64_t length) {
  constexpr float kWeight = 0.25F;
  const float passes =
      static_cast<float>(std::max<std::int64_t>(work, 1)) / static_cast<float>(length);
  estimate = estimate == 0 ? passes : estimate + kWeight * (passes - estimate);
}

float cost_of_moving(const Machine& m, const Site& site) {
  const float passes = site.moving > 0 ? site.moving : kPassesToEnter + kUsualMoving * site.passes;
  return kWorkToEnter + kCostOfMovedPass * passes * static_cast<float>(m.columns.length());
}

float waste_of_one_run(const Machine& m, const Site& site) {
  return site.passes * static_cast<float>(m.columns.length() - length_for(m.active().count));
}

void play_and_learn(Machine& m, Site& site, Callback<void()> region) {
  const std::int64_t before = m.own_work();
  region();
  learn(site.passes, m.own_work() - before, m.columns.length());
}

void leave_and_learn(Machine& m, Site& site) {
  const std::int64_t moving = m.leave_level();
  learn(site.moving, moving, m.columns.length());
}

}  // namespace

void play_region(Machine& m, Site& site, Callback<void()> region) {
  if (waste_of_one_run(m, site) <= cost_of_moving(m, site)) return play_and_learn(m, site, region);
  m.enter_level(false);
  play_and_learn(m, site, region);
  leave_and_learn(m, site);
}

void play_apart(Machine& m, Site& site, const Column& number, bool is_likely,
                Callback<void()> region) {
  if (m.active().count < kFewestLanesApart) return region();
  // The other way is tried ever more seldom, and is held against the run just after.
  const unsigned run = site.runs++;
  const bool is_try = run >= kFirstTry && std::has_single_bit(run);
  const bool was_try = run > kFirstTry && std::has_single_bit(run - 1);
  const bool is_usual =
      site.gain != 0 ? site.gain > 0 : is_likely || site.passes > kPassesToAWay * kMostWaysApart;
  const bool apart = is_usual != is_try;
  const std::int64_t cost = m.cost();
  const std::int64_t steps = m.steps;
  const Few<int> ways = apart ? m.columns.numbers_in(number, m.active()) : Few<int>();
  if (!apart || ways.size() > kMostWaysApart) {
    region();
  } else {
    for (const int way : ways) {
      if (m.is_idle()) break;
      m.when(m.columns.equal(number, way), [&] {
        m.enter_level(false);
        region();
        m.leave_level();
      });
    }
  }
  if (run == 0) learn(site.passes, m.cost() - cost, m.columns.length());
  const float of_step =
      static_cast<float>(m.cost() - cost) / static_cast<float>(m.steps - steps + 1);
  if (was_try) {
    const float saved = (site.step_cost - of_step) / (site.step_cost + of_step);
    site.gain += apart ? saved : -saved;
  }
  site.step_cost = of_step;
}

void fail_as_endless(Machine& m, const Position& at) { m.blame(at).fail(kEndless); }

void Rounds::end_round() {
  if (lanes_ == 0) return;
  if (!m_.pending_fields.empty()) make_pending_stores(m_, first_choice_);
  mean_steps_ += static_cast<double>(m_.steps - steps_before_) / lanes_;
  learn(site_.passes, m_.own_work() - work_before_, m_.columns.length());
}

void Rounds::begin_round(int steps) {
  end_round();
  if (mean_steps_ > language::kMostSteps) fail_as_endless(m_, at_);
  if (8 * length_for(m_.active().count) <= 7 * m_.columns.length()) {
    wasted_ += waste_of_one_run(m_, site_);
    if (wasted_ > kShareOfRent * cost_of_moving(m_, site_)) {
      m_.enter_level(true);
      wasted_ = 0;
    }
  }
  lanes_ = m_.active().count;
  steps_before_ = m_.steps;
  work_before_ = m_.own_work();
  m_.spend(steps);
}

void Rounds::finish() {
  end_round();
  while (m_.columns.depth() > depth_) leave_and_learn(m_, site_);
}

}  // namespace killdice::vector::batch
