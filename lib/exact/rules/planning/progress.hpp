#pragma once

#include <unordered_map>
#include <vector>

#include "exact/rules/planning/cardinality.hpp"
#include "exact/rules/planning/slice.hpp"

namespace killdice::exact::rules {

/// Tasks that take some values to some others.
struct Block {
  /// Each comes after those that it reads, and dice are thrown in this order.
  std::vector<const Task*> tasks{};
  /// Each once, and no constants.
  std::vector<Id> inputs{};
  std::vector<Id> outputs{};
};

/// How far a plan has got through a block. Tasks are known by their places in it.
class Progress {
 public:
  Progress(const Block& block, const Sizes& sizes);

  void run(int task);
  /// Runs every task that can be run without a throw, and gives them in order. A function of the
  /// state adds no states, and may let its operands be forgotten, so it is never put off.
  std::vector<const Task*> settle();

  bool is_known(Id value) const { return values_.at(value).is_known; }
  /// By tasks that have not been run. Being an output is one.
  int uses_left(Id value) const { return values_.at(value).uses_left; }
  const std::vector<int>& readers(Id value) const { return values_.at(value).readers; }
  /// How many of its reads are not known.
  int missing(int task) const { return missing_[task]; }
  /// Of the inputs and all that is known and still needed.
  double bits() const { return live_.bits(); }

 private:
  struct Value {
    bool is_known = false;
    bool is_input = false;
    int uses_left = 0;
    std::vector<int> readers{};
  };

  void learn(Id value);

  const Block& block_;
  std::unordered_map<Id, Value> values_;
  std::vector<int> missing_;
  std::vector<bool> is_done_;
  std::vector<int> ready_;
  CardinalityEstimate live_;
};

/// A task that throws dice, and a guess at the states just after it, before any are merged.
struct Throw {
  int task = 0;
  double states = 0;
};

std::vector<Throw> throws_of(const Block& block, const Sizes& sizes);

/// The block with its dice thrown in the order written, or each just when it is wanted, whichever
/// looks the cheaper.
Block in_best_order(Block block, const Sizes& sizes);

}  // namespace killdice::exact::rules
