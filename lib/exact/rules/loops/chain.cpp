#include "exact/rules/loops/chain.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace killdice::exact::rules {
namespace {

constexpr std::size_t kLargestBlock = 1 << 18;

constexpr Work kWorkForAnEdge = 10;
constexpr Work kWorkForAValue = 3;

/// Its outputs are the next value of each that is carried, and then whether to go round again.
Plan plan_round(Context& context, const LoopParts& parts) {
  std::vector<Id> inputs;
  std::vector<Id> outputs;
  for (const Carried& value : parts.carried) {
    if (value.role == Carried::Role::state) inputs.push_back(value.node);
    outputs.push_back(value.next);
  }
  inputs.insert(inputs.end(), parts.invariants.begin(), parts.invariants.end());
  outputs.push_back(parts.again);
  return plan_region(context, parts.body, std::move(inputs), std::move(outputs));
}

}  // namespace

Chain::Chain(Context& context, const Task& task, const Shape& output)
    : budget_(context.budget),
      pass_(plan_round(context, context.slice.loops.at(task.node)), context),
      again_(pass_.plan().output.fields.back()),
      invariant_bits_(shape().words),
      fault_(output.fields.front()),
      states_(shape().words, budget_),
      exits_(output.words, budget_),
      gains_(1, budget_),
      rounds_(budget_),
      found_(budget_) {
  auto next = pass_.plan().output.fields.begin();
  auto state = shape().fields.begin();
  auto after = output.fields.begin() + 1;
  for (const Carried& value : context.slice.loops.at(task.node).carried) {
    const bool is_counter = value.role == Carried::Role::counter;
    if (is_counter) gain_fields_.push_back(*next);
    if (value.role == Carried::Role::state) to_state_.push_back({*next, *state++});
    for (std::size_t i = 0; i < value.afters.size(); ++i, ++after) {
      if (!is_counter) to_exit_.push_back({*next, *after});
    }
    ++next;
  }
  for (; state != shape().fields.end(); ++state) invariant_bits_[state->word] |= state->bits();
  gains_ = KeySet(counters(), budget_);
  key_.resize(std::max({states_.words(), exits_.words(), counters()}));
}

Index Chain::state_of(const Word* key) {
  const Index state = states_.insert(key);
  if (state == rounds_.size()) rounds_.emplace_back();
  return state;
}

void Chain::explore(std::span<const Index> states) {
  pass_.run_each(states_, states, [&](Index state, const Ending& ending) {
    found_.onward.clear();
    found_.outward.clear();
    add_edges(state, ending, found_);
    rounds_[state] = keep(found_);
  });
}

std::optional<Edges> Chain::mix(std::span<const Share> states, Work limit) {
  States mixture(states_.words(), budget_);
  for (const Share& share : states) {
    budget_.spend(mixture.keys().work_to_insert());
    mixture.add(states_[share.place], share.chance);
  }
  std::optional<Edges> edges;
  pass_.run_mixed(std::move(mixture), limit, [&](const Ending& ending) {
    add_edges(states.front().place, ending, edges.emplace(budget_));
  });
  return edges;
}

Chain::Round Chain::keep(const Edges& edges) {
  const std::size_t count = edges.onward.size() + edges.outward.size();
  if (blocks_.empty() || blocks_.back().size() + count > blocks_.back().capacity()) {
    const std::size_t last = blocks_.empty() ? 1 : blocks_.back().capacity();
    blocks_.emplace_back(budget_).reserve(std::max(count, std::min(2 * last, kLargestBlock)));
  }
  Store<Edge>& block = blocks_.back();
  const Edge* first = block.data() + block.size();
  block.insert(block.end(), edges.onward.begin(), edges.onward.end());
  block.insert(block.end(), edges.outward.begin(), edges.outward.end());
  return {first, static_cast<Index>(edges.onward.size()), static_cast<Index>(edges.outward.size())};
}

Index Chain::gains_in(const Word* ending) {
  if (gain_fields_.empty()) return 0;
  std::transform(gain_fields_.begin(), gain_fields_.end(), key_.begin(),
                 [&](const BitField& field) {
                   return static_cast<Word>(static_cast<std::int64_t>(field.read(ending)));
                 });
  return gains_.insert(key_.data());
}

void Chain::add_edges(Index state, const Ending& ending, Edges& edges) {
  budget_.spend((ending.run.end - ending.run.begin + ending.failures.size()) *
                (kWorkForAnEdge + states_.work_to_insert() +
                 kWorkForAValue * pass_.plan().output.fields.size()));
  for (Index i = ending.run.begin; i < ending.run.end; ++i) {
    const Word* end = ending.states.key(i);
    const Index gains = gains_in(end);
    if (again_.read(end) != 0) {
      for (int word = 0; word < states_.words(); ++word) {
        key_[word] = states_[state][word] & invariant_bits_[word];
      }
      apply_moves(to_state_, end, key_.data());
      edges.onward.push_back({state_of(key_.data()), gains, ending.states.chance(i)});
    } else {
      std::fill(key_.begin(), key_.end(), 0);
      apply_moves(to_exit_, end, key_.data());
      edges.outward.push_back({exits_.insert(key_.data()), gains, ending.states.chance(i)});
    }
  }
  for (const Failure& failure : ending.failures) {
    std::fill(key_.begin(), key_.end(), 0);
    fault_.write(key_.data(), failure.code);
    edges.outward.push_back({exits_.insert(key_.data()), 0, failure.chance});
  }
}

}  // namespace killdice::exact::rules
