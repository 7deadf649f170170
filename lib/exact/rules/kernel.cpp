#include "exact/rules/kernel.hpp"

#include <algorithm>

namespace killdice::exact::rules {
namespace {

constexpr Work kWorkToMove = 3;

}  // namespace

Run Outcomes::append(const States& states, Run which) {
  const Index begin = size();
  keys.insert(keys.end(), states.key(which.begin), states.key(which.end));
  for (Index state = which.begin; state < which.end; ++state)
    chances.push_back(states.chance(state));
  return {begin, size()};
}

Kernel::Kernel(Shape input, Shape output, Budget& budget)
    : budget_(budget),
      input_(std::move(input)),
      output_(std::move(output)),
      inputs_(input_.words, budget),
      outcomes_(output_.words, budget),
      runs_(budget) {}

Branches Kernel::branch(States& states, const Meeting& meeting) {
  return branches_for(inputs_of(states, meeting));
}

Store<Index> Kernel::inputs_of(const States& states, const Meeting& meeting) {
  Store<Index> inputs(states.size(), budget_);
  std::vector<Word> key(input_.words);
  for (Index state = 0; state < states.size(); ++state) {
    budget_.spend(inputs_.work_to_insert() + kWorkToMove * meeting.reads.size());
    std::fill(key.begin(), key.end(), 0);
    apply_moves(meeting.reads, states.key(state), key.data());
    inputs[state] = inputs_.insert(key.data());
  }
  runs_.resize(inputs_.size());
  return inputs;
}

Store<Index> Kernel::unknown_among(std::span<const Index> inputs) {
  // An empty run that does not begin at 0 marks an input that is already listed.
  Store<Index> unknown(budget_);
  for (const Index input : inputs) {
    if (runs_[input].end != 0) continue;
    runs_[input] = {1, 1};
    unknown.push_back(input);
  }
  for (const Index input : unknown) runs_[input] = {};
  return unknown;
}

Branches Kernel::branches_for(std::span<const Index> inputs) {
  if (const Store<Index> unknown = unknown_among(inputs); !unknown.empty()) work_out(unknown);
  Branches branches = {&outcomes_, Store<Run>(inputs.size(), budget_)};
  std::transform(inputs.begin(), inputs.end(), branches.runs.begin(),
                 [&](Index input) { return runs_[input]; });
  return branches;
}

}  // namespace killdice::exact::rules
