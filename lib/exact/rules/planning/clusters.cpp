// A cluster is grown greedily from its first draw, and cut where it looks to save the most.
#include "exact/rules/planning/clusters.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>
#include <utility>

namespace killdice::exact::rules {
namespace {

constexpr double kMostInputBits = 16;
constexpr double kMostOutputBits = 14;
/// A cluster that read the whole state would be worked out for every state, and save nothing.
constexpr double kFewestBitsUnread = 1;
constexpr double kLeastGain = 1.5;
constexpr int kMostDraws = 130;
constexpr std::size_t kMostTasks = 4000;

constexpr Work kWorkToTake = 400;
constexpr Work kWorkToWeigh = 150;

class Growth {
 public:
  Growth(const Block& block, const Progress& progress, std::span<const Throw> throws,
         const Sizes& sizes, Budget& budget)
      : block_(block),
        progress_(progress),
        throws_(throws),
        sizes_(sizes),
        budget_(budget),
        inputs_(sizes),
        outputs_(sizes) {}

  /// An eager growth finishes with the dice that it has before it takes another. Otherwise it takes
  /// whatever reads the least.
  void grow(bool is_eager) {
    const double room = std::min(kMostInputBits, progress_.bits() - kFewestBitsUnread);
    take_draw();
    while (taken_.size() < kMostTasks) {
      take_free_tasks();
      weigh();
      const auto [cheapest, with_task] = cheapest_waiting();
      const double with_draw = can_draw() ? input_bits_with(throws_[draws_].task) : kNever;
      if (with_task <= room && (is_eager || with_task <= with_draw)) {
        const int task = *cheapest;
        waiting_.erase(cheapest);
        take(task);
      } else if (with_draw <= room) {
        take_draw();
      } else {
        break;
      }
    }
  }

  /// How many times less work the best cut looks to be.
  double gain() const { return best_gain_; }
  std::span<const int> best() const { return {taken_.data(), best_size_}; }

 private:
  static constexpr double kNever = std::numeric_limits<double>::infinity();

  const Task& task_at(int task) const { return *block_.tasks[task]; }
  bool is_new_input(Id value) const { return progress_.is_known(value) && !inputs_.has(value); }

  bool is_ready(int task) { return supplied_[task] == progress_.missing(task); }

  bool can_draw() {
    if (draws_ == static_cast<int>(throws_.size()) || draws_ == kMostDraws) return false;
    const int task = throws_[draws_].task;
    return task_at(task).kind == Task::Kind::draw && is_ready(task);
  }

  double input_bits_with(int task) {
    budget_.spend(kWorkToWeigh);
    std::vector<Id> added = task_at(task).reads;
    std::erase_if(added, [&](Id value) { return !is_new_input(value); });
    for (const Id value : added) inputs_.add(value);
    const double bits = inputs_.bits();
    for (const Id value : added) inputs_.remove(value);
    return bits;
  }

  std::pair<std::vector<int>::iterator, double> cheapest_waiting() {
    std::pair cheapest = {waiting_.end(), kNever};
    for (auto task = waiting_.begin(); task != waiting_.end(); ++task) {
      const double bits = input_bits_with(*task);
      if (bits < cheapest.second) cheapest = {task, bits};
      if (bits == inputs_.bits()) break;
    }
    return cheapest;
  }

  void take_draw() {
    const Throw& next = throws_[draws_++];
    flat_cost_ += next.states;
    thrown_bits_ += sizes_.bits[task_at(next.task).node];
    take(next.task);
  }

  void take_free_tasks() {
    while (!arrived_.empty()) {
      const int task = arrived_.back();
      arrived_.pop_back();
      const std::vector<Id>& reads = task_at(task).reads;
      if (std::any_of(reads.begin(), reads.end(), [&](Id value) { return is_new_input(value); })) {
        waiting_.push_back(task);
      } else {
        take(task);
      }
    }
  }

  void take(int task) {
    budget_.spend(kWorkToTake);
    taken_.push_back(task);
    for (const Id value : task_at(task).reads) {
      if (progress_.is_known(value)) {
        inputs_.add(value);
      } else if (++uses_[value] == progress_.uses_left(value)) {
        outputs_.remove(value);
      }
    }
    const Id given = task_at(task).node;
    outputs_.add(given);
    for (const int reader : progress_.readers(given)) {
      ++supplied_[reader];
      if (task_at(reader).kind == Task::Kind::pure && is_ready(reader)) arrived_.push_back(reader);
    }
  }

  /// Without the cluster, every state goes through each draw. With it, each value of its inputs
  /// does, and then every state meets each outcome.
  void weigh() {
    const double output_bits = std::min(outputs_.bits(), thrown_bits_);
    const double unread_bits = progress_.bits() - inputs_.bits();
    if (output_bits > kMostOutputBits || unread_bits < kFewestBitsUnread) return;
    const double cost =
        flat_cost_ / states_in(unread_bits) + states_in(progress_.bits() + output_bits);
    if (flat_cost_ / cost <= best_gain_) return;
    best_gain_ = flat_cost_ / cost;
    best_size_ = taken_.size();
  }

  const Block& block_;
  const Progress& progress_;
  std::span<const Throw> throws_;
  const Sizes& sizes_;
  Budget& budget_;

  std::vector<int> taken_;
  int draws_ = 0;
  double thrown_bits_ = 0;
  double flat_cost_ = 0;
  CardinalityEstimate inputs_;
  CardinalityEstimate outputs_;
  /// For a task, how many of its reads the cluster gives.
  std::unordered_map<int, int> supplied_;
  /// For a value of the cluster, how many of its tasks read it.
  std::unordered_map<Id, int> uses_;
  /// Pure tasks that could be taken. Those that wait would need another input.
  std::vector<int> arrived_;
  std::vector<int> waiting_;

  double best_gain_ = 0;
  std::size_t best_size_ = 0;
};

Cluster cluster_of(const Block& block, const Progress& progress, std::span<const int> places) {
  Cluster cluster = {.places = {places.begin(), places.end()}};
  std::unordered_map<Id, int> uses;
  for (const int place : places) {
    const Task* task = block.tasks[place];
    cluster.block.tasks.push_back(task);
    cluster.draws += task->throws_dice() ? 1 : 0;
    for (const Id value : task->reads) {
      if (uses[value]++ == 0 && progress.is_known(value)) cluster.block.inputs.push_back(value);
    }
  }
  for (const Task* task : cluster.block.tasks) {
    if (uses[task->node] < progress.uses_left(task->node))
      cluster.block.outputs.push_back(task->node);
  }
  return cluster;
}

}  // namespace

std::optional<Cluster> find_cluster(const Block& block, const Progress& progress,
                                    std::span<const Throw> throws, const Sizes& sizes,
                                    Budget& budget) {
  std::optional<Cluster> best;
  double best_gain = kLeastGain;
  for (const bool is_eager : {true, false}) {
    Growth growth(block, progress, throws, sizes, budget);
    growth.grow(is_eager);
    if (growth.gain() <= best_gain) continue;
    best_gain = growth.gain();
    best = cluster_of(block, progress, growth.best());
  }
  return best;
}

}  // namespace killdice::exact::rules
