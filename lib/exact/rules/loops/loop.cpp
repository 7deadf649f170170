// States come to a loop with different inputs, and with different values that wait for it to end.
// It is followed once for each input, or once for each set of waiting values with all of that set's
// inputs mixed, whichever are the fewer.
#include "exact/rules/plan.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>

#include "exact/rules/loops/flow.hpp"

namespace killdice::exact::rules {
namespace {

constexpr Work kWorkToEnter = 60;
/// An inner loop may meet the same inputs again, and only what is followed by input is remembered.
constexpr Index kWorthOfRemembering = 4;

class LoopKernel final : public Kernel {
 public:
  LoopKernel(Context& context, const Task& task, const LoopParts& parts)
      : Kernel(shape_of(context.slice, inputs_of_loop(parts)), shape_of(context.slice, task.gives),
               context.budget),
        flow_(context, task, output_),
        mixed_(output_.words, budget_),
        key_(std::max(flow_.chain().shape().words, output_.words)) {
    auto given = input_.fields.begin() + 1;
    auto after = output_.fields.begin() + 1;
    auto state = flow_.chain().shape().fields.begin();
    for (const Carried& value : parts.carried) {
      if (value.role == Carried::Role::state) to_state_.push_back({*given, *state++});
      if (value.role == Carried::Role::counter) first_totals_.push_back(*given);
      for (std::size_t i = 0; i < value.afters.size(); ++i) skipping_.push_back({*given, *after++});
      ++given;
    }
    while (given != input_.fields.end()) to_state_.push_back({*given++, *state++});
    totals_.resize(first_totals_.size());
  }

  Branches branch(States& states, const Meeting& meeting) override {
    const Store<Index> inputs = inputs_of(states, meeting);
    const Store<Index> unknown = unknown_among(inputs);
    if (unknown.empty()) return branches_for(inputs);

    KeySet groups(states.keys().words(), budget_);
    Store<Index> group_of(states.size(), budget_);
    std::vector<Word> waiting(meeting.needed.size());
    for (Index state = 0; state < states.size(); ++state) {
      budget_.spend(groups.work_to_insert());
      std::transform(meeting.needed.begin(), meeting.needed.end(), states.key(state),
                     waiting.begin(), std::bit_and());
      group_of[state] = groups.insert(waiting.data());
    }
    if (groups.size() * (meeting.is_outermost ? 1 : kWorthOfRemembering) > unknown.size()) {
      return branches_for(inputs);
    }

    Branches branches =
        follow_groups(states, inputs, group_of, groups.size(), meeting.is_outermost);
    // The outcomes have the groups' chances in them.
    states = States(groups.words(), budget_);
    for (Index group = 0; group < groups.size(); ++group) states.add(groups[group], 1);
    return branches;
  }

 private:
  bool is_entered(Index input) const { return input_.fields.front().read(inputs_[input]) != 0; }

  const Word* moved(std::span<const Move> moves, Index input) {
    budget_.spend(kWorkToEnter + moves.size());
    std::fill(key_.begin(), key_.end(), 0);
    apply_moves(moves, inputs_[input], key_.data());
    return key_.data();
  }

  /// In one batch, which is quicker than one by one.
  void explore_starts(std::span<const Index> inputs) {
    Chain& chain = flow_.chain();
    Store<Index> unexplored(budget_);
    for (const Index input : inputs) {
      if (!is_entered(input)) continue;
      const Index known = chain.size();
      if (chain.state_of(moved(to_state_, input)) == known) unexplored.push_back(known);
    }
    chain.explore(unexplored);
  }

  void enter(Index input, double chance, States& ends) {
    if (!is_entered(input)) {
      ends.add(moved(skipping_, input), chance);
      return;
    }
    for (std::size_t i = 0; i < totals_.size(); ++i) {
      totals_[i] =
          static_cast<Word>(static_cast<std::int64_t>(first_totals_[i].read(inputs_[input])));
    }
    flow_.put(flow_.chain().state_of(moved(to_state_, input)), totals_.data(), chance);
  }

  void work_out(std::span<const Index> inputs) override {
    explore_starts(inputs);
    for (const Index input : inputs) {
      States ends(output_.words, budget_);
      enter(input, 1, ends);
      flow_.follow(ends, false);
      runs_[input] = outcomes_.append(ends, {0, ends.size()});
    }
  }

  Branches follow_groups(const States& states, std::span<const Index> inputs,
                         std::span<const Index> group_of, Index groups, bool is_outermost) {
    // Each group's states, as a linked list.
    constexpr Index kEnd = ~Index{0};
    Store<Index> first(groups, kEnd, budget_);
    Store<Index> next(states.size(), budget_);
    for (Index state = states.size(); state-- > 0;) {
      next[state] = std::exchange(first[group_of[state]], state);
    }
    mixed_ = Outcomes(output_.words, budget_);
    Branches branches = {&mixed_, Store<Run>(budget_)};
    for (const Index head : first) {
      States ends(output_.words, budget_);
      for (Index state = head; state != kEnd; state = next[state]) {
        enter(inputs[state], states.chance(state), ends);
      }
      flow_.follow(ends, is_outermost);
      branches.runs.push_back(mixed_.append(ends, {0, ends.size()}));
    }
    return branches;
  }

  Flow flow_;
  // From an input.
  std::vector<Move> to_state_;
  std::vector<BitField> first_totals_;
  /// To the output of a loop that is not entered.
  std::vector<Move> skipping_;

  Outcomes mixed_;
  std::vector<Word> key_;
  std::vector<Word> totals_;
};

}  // namespace

std::vector<Id> inputs_of_loop(const LoopParts& parts) {
  std::vector<Id> inputs = {parts.guard};
  for (const Carried& value : parts.carried) inputs.push_back(value.first);
  inputs.insert(inputs.end(), parts.invariants.begin(), parts.invariants.end());
  return inputs;
}

std::unique_ptr<Kernel> loop_kernel(Context& context, const Task& task) {
  return std::make_unique<LoopKernel>(context, task, context.slice.loops.at(task.node));
}

}  // namespace killdice::exact::rules
