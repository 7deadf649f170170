#pragma once

#include <span>
#include <utility>

#include "exact/rules/states/states.hpp"

namespace killdice::exact::rules {

/// Some neighbours in a list.
struct Run {
  Index begin = 0;
  Index end = 0;
};

/// Keys with their chances, one after another.
struct Outcomes {
  int words;
  Store<Word> keys;
  Store<double> chances;

  Outcomes(int key_words, Budget& budget) : words(key_words), keys(budget), chances(budget) {}

  Index size() const { return static_cast<Index>(chances.size()); }
  /// Appends some of the states, and says where.
  Run append(const States& states, Run which);
};

/// What may come of each of some states.
struct Branches {
  const Outcomes* outcomes;
  Store<Run> runs;
};

/// How a step's states meet its kernel.
struct Meeting {
  /// From a state to the kernel's input.
  std::vector<Move> reads{};
  /// The bits of a state that matter once the kernel has read it, for each of its words.
  std::vector<Word> needed{};
  bool is_outermost = false;
};

/// A Markov kernel: for each value of its input, a distribution of its output. It is a draw, a
/// cluster of draws or a loop. An input is worked out when a state first has it, and remembered.
class Kernel {
 public:
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;

  const Shape& input() const { return input_; }
  const Shape& output() const { return output_; }

  /// It may merge states whose difference no longer matters. The branches last until the next call.
  virtual Branches branch(States& states, const Meeting& meeting);

 protected:
  Kernel(Shape input, Shape output, Budget& budget);

  /// The input of each state, as its place in `inputs_`.
  Store<Index> inputs_of(const States& states, const Meeting& meeting);
  /// Those of them that have not been worked out, each once.
  Store<Index> unknown_among(std::span<const Index> inputs);
  Branches branches_for(std::span<const Index> inputs);

  /// Adds to `outcomes_`, and sets `runs_`, for these inputs.
  virtual void work_out(std::span<const Index> inputs) = 0;

  Budget& budget_;
  Shape input_;
  Shape output_;
  KeySet inputs_;
  Outcomes outcomes_;
  /// For each input. It is empty until that is worked out.
  Store<Run> runs_;
};

}  // namespace killdice::exact::rules
