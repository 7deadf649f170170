#pragma once

#include <array>
#include <memory>
#include <vector>

#include "exact/rules/kernel.hpp"
#include "exact/rules/planning/progress.hpp"
#include "strategy/chooser.hpp"

namespace killdice::exact::rules {

/// A block is worked out for a batch of inputs at once. A state says here which of them it is for.
inline constexpr Index kLargestBatch = 256;
inline constexpr BitField kBatchField = {.mask = kLargestBatch - 1};
/// The whole key of a result's value.
inline constexpr BitField kResultField = {.mask = ~Index{0}, .low = -ir::kBeyondWhole};

/// Works on registers, each of which has a number for every one of many branches.
struct Instruction {
  enum class Kind {
    read_state,    ///< `field` to `target`
    read_outcome,  ///< the same, from the kernel's output
    compute,       ///< `node` of `operands` to `target`
    check,         ///< ends a branch whose first operand is not 0; `node` is a check or a repeat
    tally,         ///< the first operand is the result numbered `target`
    write,         ///< the first operand to `field` of the next state
  };

  Kind kind = Kind::compute;
  int target = 0;
  std::array<int, 3> operands{};
  BitField field{};
  const Node* node = nullptr;
};

/// Each state branches by a kernel, all that can then be worked out is, what is no longer needed
/// is forgotten, and equal states merge.
struct Step {
  /// A block's first step has none.
  std::unique_ptr<Kernel> kernel{};
  Meeting meeting{};
  std::vector<Instruction> code{};
  int registers = 0;
  /// For each word of the next state, the bits that it takes unchanged from this one.
  std::vector<Word> kept{};
};

struct Plan {
  Shape input{};
  std::vector<Step> steps{};
  Shape output{};
};

/// What all the parts of one solve share.
struct Context {
  const Slice& slice;
  Sizes sizes;
  Budget& budget;
  /// Only one step runs its code at a time.
  Store<double> registers;
  strategy::Chooser chooser;

  Context(const Slice& own_slice, Budget& own_budget, const model::Policy* policy)
      : slice(own_slice),
        sizes(own_slice),
        budget(own_budget),
        registers(own_budget),
        chooser(policy) {}
};

/// For the outermost region or the body of a loop. Outputs may be constants, and may repeat.
Plan plan_region(Context& context, const std::vector<Task>& tasks, std::vector<Id> inputs,
                 std::vector<Id> outputs);

// What plans are made of and run by: draw.cpp, loops/loop.cpp and stepper.cpp.

/// The kernel of one draw, which may be a choice that is made by a strategy. Its input is
/// Ssa::inputs_of_draw, and its output the node.
std::unique_ptr<Kernel> draw_kernel(Context& context, Id draw);

/// Its guard, the first value of each that it carries, and its invariants.
std::vector<Id> inputs_of_loop(const LoopParts& parts);

/// The kernel of a loop, from those inputs to what the task gives.
std::unique_ptr<Kernel> loop_kernel(Context& context, const Task& task);

/// The key of a failure has the input's place in its batch, and then the FaultCode.
inline constexpr int kFailureWords = 2;

/// Runs a step's code on every branch of every state, and gives the next states. Branches that end
/// in a fault go to `failed`. `results` is needed only in the outermost region.
States take_step(Context& context, const Step& step, const States& states, const Branches& branches,
                 States& failed, std::vector<States>* results);

}  // namespace killdice::exact::rules
