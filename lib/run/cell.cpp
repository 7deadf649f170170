#include "run/cell.hpp"

#include <algorithm>
#include <utility>

#include "exact/engine.hpp"
#include "model/errors.hpp"
#include "run/players.hpp"
#include "run/reach.hpp"

namespace killdice::runner {

Cell::Cell(const Method& method, Task task, const std::stop_token& stop,
           const model::Heartbeat& beat)
    : task_(std::move(task)), seed_(method.seed) {
  try {
    const model::Scenario scenario = task_.settings.resolve();
    result_.items = scenario.items;
    result_.caveat = scenario.caveat;
    try {
      start(method, with_players(method, scenario, stop, beat), stop, beat);
    } catch (const model::Fault& fault) {
      throw task_.settings.placed(fault);
    }
  } catch (const model::InputError& error) {
    result_ = {.skip_reason = error.problem()};
    finished_ = true;
  }
}

void Cell::start(const Method& method, const model::Scenario& scenario, const std::stop_token& stop,
                 const model::Heartbeat& beat) {
  if (method.engine == Engine::exact) {
    model::Odds odds = exact::solve(scenario, task_.expressions, stop);
    odds.is_of_learned_play = has_learned(scenario);
    result_.outcome = std::move(odds);
    finished_ = true;
    return;
  }
  // A cell is compiled for its reach unless that is known to be in vain.
  Engine engine = method.falls_back ? method.engine : Engine::vector;
  try {
    sampler_ = prepare(method, scenario, task_.expressions);
  } catch (const model::Refusal&) {
    if (!method.falls_back) throw;
    engine = Engine::reference;
    sampler_ = prepare({.engine = engine, .watch = method.watch}, scenario, task_.expressions);
  }
  block_trials_ = sampler_->block_trials_for(task_.trials, beat);
  result_.instruction_set = sampler_->instruction_set();
  empty_ = scenario.empty_tally(task_.expressions);
  done_ = task_.resume.value_or(Checkpoint{task_.trials, 0, empty_});
  done_.goal = std::max(done_.goal, done_.tally.trials);
  done_.tally.set_reach(reach_of(engine, scenario, task_.expressions));
  done_.next_block = std::max(done_.next_block, share_boundary(task_.share.part));
  next_to_hand_out_ = done_.next_block;
  if (done_.next_block >= end_block()) reach_goal(done_.tally);
}

// If 3 blocks of 100 trials are done, the goal is 1000 and blocks now have 256, then the 700 that
// are left begin at place 768 and end at 1468.
std::uint64_t Cell::place_of_goal() const {
  if (task_.share.parts > 1) return done_.goal;
  return done_.next_block * block_trials_ + (done_.goal - done_.tally.trials);
}

std::uint64_t Cell::share_boundary(std::uint64_t part) const {
  return Share{part, task_.share.parts}.first_block(place_of_goal(), block_trials_);
}

Batch Cell::hand_out(std::uint64_t most) {
  const std::uint64_t first = next_to_hand_out_;
  next_to_hand_out_ = std::max(first + 1, std::min({first + most, end_block(), whole_blocks()}));
  return {first, next_to_hand_out_, place_of_goal()};
}

model::Tally Cell::play(const Batch& batch, const model::Heartbeat& beat) const {
  const std::uint64_t size = block_trials_;
  model::Tally tally = empty_;
  try {
    for (std::uint64_t block = batch.first; block < batch.end; ++block) {
      sampler_->play({seed_, task_.stage, block}, std::min(size, batch.goal - block * size), tally,
                     beat);
    }
  } catch (const model::Fault& fault) {
    throw task_.settings.placed(fault);
  }
  model::check_bounds(tally, task_.settings.kind().metrics);
  return tally;
}

void Cell::take_back(const Batch& batch, model::Tally tally) {
  early_.emplace(batch.first, Played{batch.end, std::move(tally)});
  while (!early_.empty() && early_.begin()->first == done_.next_block) {
    Played played = std::move(early_.extract(early_.begin()).mapped());
    if (played.end > whole_blocks()) {
      // A higher goal plays the short block again at its new length, so it stays out of `done_`.
      played.tally += done_.tally;
      return reach_goal(std::move(played.tally));
    }
    done_.tally += played.tally;
    done_.next_block = played.end;
  }
  if (done_.next_block == end_block()) reach_goal(done_.tally);
}

void Cell::reach_goal(model::Tally total) {
  const auto goal = task_.next_goal ? task_.next_goal(total) : std::nullopt;
  if (goal && *goal > done_.goal) {
    done_.goal = *goal;
    next_to_hand_out_ = done_.next_block;
    return;
  }
  result_.outcome = std::move(total);
  finished_ = true;
}

}  // namespace killdice::runner
