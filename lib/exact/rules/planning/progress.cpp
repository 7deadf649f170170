#include "exact/rules/planning/progress.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace killdice::exact::rules {
namespace {

/// The guesses are rough, so the order written is kept unless it looks this many times dearer.
constexpr double kClearGain = 4;

/// The postorder of a depth-first search from the tasks that no other reads.
std::vector<const Task*> in_order_wanted(const Block& block) {
  std::unordered_map<Id, const Task*> givers;
  std::unordered_set<Id> read;
  for (const Task* task : block.tasks) {
    for (const Id value : task->gives) givers.emplace(value, task);
    read.insert(task->reads.begin(), task->reads.end());
  }
  std::vector<const Task*> order;
  std::unordered_set<const Task*> seen;
  std::vector<std::pair<const Task*, std::size_t>> path;
  for (const Task* root : block.tasks) {
    const auto is_read = [&](Id value) { return read.count(value) > 0; };
    if (std::any_of(root->gives.begin(), root->gives.end(), is_read)) continue;
    for (path.emplace_back(root, 0); !path.empty();) {
      auto& [task, next] = path.back();
      if (next == task->reads.size()) {
        order.push_back(task);
        path.pop_back();
      } else if (const auto giver = givers.find(task->reads[next++]);
                 giver != givers.end() && seen.insert(giver->second).second) {
        path.emplace_back(giver->second, 0);
      }
    }
  }
  return order;
}

double guessed_cost(const Block& block, const Sizes& sizes) {
  double cost = 0;
  for (const Throw& each : throws_of(block, sizes)) cost += each.states;
  return cost;
}

}  // namespace

Progress::Progress(const Block& block, const Sizes& sizes)
    : block_(block), is_done_(block.tasks.size()), live_(sizes) {
  for (const Task* task : block.tasks) {
    const auto place = static_cast<int>(missing_.size());
    missing_.push_back(static_cast<int>(task->reads.size()));
    if (task->reads.empty()) ready_.push_back(place);
    for (const Id id : task->reads) {
      Value& value = values_[id];
      ++value.uses_left;
      value.readers.push_back(place);
    }
  }
  for (const Id id : block.outputs) ++values_[id].uses_left;
  for (const Id id : block.inputs) {
    values_[id].is_input = true;
    learn(id);
  }
}

void Progress::learn(Id id) {
  Value& value = values_[id];
  value.is_known = true;
  if (value.uses_left > 0) live_.add(id);
  for (const int reader : value.readers) {
    if (--missing_[reader] == 0) ready_.push_back(reader);
  }
}

void Progress::run(int task) {
  is_done_[task] = true;
  for (const Id id : block_.tasks[task]->gives) learn(id);
  for (const Id id : block_.tasks[task]->reads) {
    Value& value = values_[id];
    if (--value.uses_left == 0 && !value.is_input) live_.remove(id);
  }
}

std::vector<const Task*> Progress::settle() {
  std::vector<const Task*> settled;
  while (!ready_.empty()) {
    const int task = ready_.back();
    ready_.pop_back();
    if (is_done_[task] || block_.tasks[task]->throws_dice()) continue;
    run(task);
    settled.push_back(block_.tasks[task]);
  }
  return settled;
}

std::vector<Throw> throws_of(const Block& block, const Sizes& sizes) {
  std::vector<Throw> throws;
  Progress progress(block, sizes);
  for (int task = 0; task < static_cast<int>(block.tasks.size()); ++task) {
    if (!block.tasks[task]->throws_dice()) continue;
    progress.settle();
    double bits = progress.bits();
    for (const Id value : block.tasks[task]->gives) bits += sizes.bits[value];
    throws.push_back({task, states_in(bits)});
    progress.run(task);
  }
  return throws;
}

Block in_best_order(Block block, const Sizes& sizes) {
  Block wanted = {in_order_wanted(block), block.inputs, block.outputs};
  const bool is_better = kClearGain * guessed_cost(wanted, sizes) < guessed_cost(block, sizes);
  return is_better ? std::move(wanted) : std::move(block);
}

}  // namespace killdice::exact::rules
