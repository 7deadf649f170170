#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "exact/rules/plan.hpp"

namespace killdice::exact::rules {

/// Writes the steps of one block, giving each live value a field and each operand a register.
class Coder {
 public:
  Coder(const Slice& slice, const Progress& progress, std::span<const Id> inputs);

  /// Where these live values are in the states as they now stand.
  Shape shape_of(std::span<const Id> values) const;

  /// The progress must already be past the kernel and the tasks.
  Step step(std::unique_ptr<Kernel> kernel, std::span<const Id> reads, std::span<const Id> gives,
            std::span<const Task* const> tasks);

 private:
  struct Held {
    /// By the tasks of this step that are still to be written.
    int reads_left = 0;
    int in_register = kNoId;
  };

  BitField field_of(Id value) const;
  std::vector<Id> operands_of(const Task& task) const;
  void forget(Id value);
  int new_register();
  int fetch(Id value);
  void keep_if_needed(Id value);
  void finish_reading(Id value);
  void write_task(const Task& task);

  const Slice& slice_;
  const Progress& progress_;
  Layout layout_;
  int words_ = 1;
  std::unordered_map<Id, BitField> fields_;

  // Of the step that is being written.
  Step step_;
  std::unordered_map<Id, Held> held_;
  std::vector<int> free_registers_;
};

}  // namespace killdice::exact::rules
