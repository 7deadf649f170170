#include "vector/batch/player/regions.hpp"

#include "language/limits.hpp"

namespace killdice::vector::batch {
namespace {

/// What it costs to open a level, however little is moved.
constexpr float kPassesToEnter = 16;
constexpr float kWorkToEnter = 8 * Columns::kWorkToStart;
/// Until it has been tried, moving is supposed to cost this share of a region's own passes.
constexpr float kUsualMoving = 0.2F;
constexpr float kPassesToPlayApart = 100;
constexpr int kMostWaysApart = 3;
constexpr int kFewestLanesApart = 4 * kUnit;

/// An exponential moving average.
void learn(float& estimate, std::int64_t work, int length) {
  constexpr float kWeight = 0.25F;
  const float passes = static_cast<float>(std::max<std::int64_t>(work, 1)) / static_cast<float>(length);
  estimate = estimate == 0 ? passes : estimate + kWeight * (passes - estimate);
}

float cost_of_moving(const Machine& m, const Site& site) {
  const float passes = site.moving > 0 ? site.moving : kPassesToEnter + kUsualMoving * site.passes;
  return kWorkToEnter + passes * static_cast<float>(m.columns.length());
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

void play_apart(Machine& m, Site& site, const Column& number, Callback<void()> region) {
  const bool may_pay = site.passes == 0 || site.passes > kPassesToPlayApart;
  if (!may_pay || number.range().size() > kMostWaysApart || m.active().count < kFewestLanesApart)
    return play_and_learn(m, site, region);
  for (const int way : m.columns.numbers_in(number, m.active())) {
    m.when(m.columns.equal(number, way), [&] {
      if (m.active().count == m.columns.lanes()) return play_and_learn(m, site, region);
      m.enter_level(true);
      play_and_learn(m, site, region);
      leave_and_learn(m, site);
    });
    if (m.is_idle()) return;
  }
}

void fail_as_endless(Machine& m, const Position& at) {
  m.blame(at).fail("this takes more than ten million steps in one trial, so this may never end");
}

void Rounds::end_round() {
  if (lanes_ == 0) return;
  mean_steps_ += static_cast<double>(m_.steps - steps_before_) / lanes_;
  learn(site_.passes, m_.own_work() - work_before_, m_.columns.length());
}

void Rounds::begin_round(int steps) {
  end_round();
  if (mean_steps_ > language::kMostSteps) fail_as_endless(m_, at_);
  if (8 * length_for(m_.active().count) <= 7 * m_.columns.length()) {
    wasted_ += waste_of_one_run(m_, site_);
    if (wasted_ > cost_of_moving(m_, site_)) {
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
