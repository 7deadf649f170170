#pragma once

#include <array>
#include <functional>
#include <memory>
#include <vector>

#include "language/interpreter/story.hpp"
#include "language/interpreter/thrower.hpp"
#include "language/syntax/mistake.hpp"
#include "language/syntax/program.hpp"
#include "language/values/heap.hpp"

namespace killdice::language {

class Observer;
class TrialLog;
struct Choosing;
struct Script;
struct Setup;

struct FailedAssert : Mistake {
  using Mistake::Mistake;
  /// Whether the file gave the message.
  bool is_own = false;
};

/// The arguments of a `param` or an `army`.
struct ParamArguments {
  /// In the order of the built-in's parameters. One that is left out is unset.
  std::array<Value, 8> values;
  /// Calls the one that is a function, if it is given.
  std::function<Value(Value)> key{};
};

/// The state of one run of the top level, or of one trial after another.
class Machine : public Heap {
 public:
  explicit Machine(const Script& its_script);
  /// For trials, which need what the top level has left.
  explicit Machine(const Setup& its_setup);

  /// Makes ready for a statement of the top level after a fault.
  void unwind();
  /// Forgets the last trial, and allows the next so many steps.
  void begin_trial(std::int64_t steps);

  /// Names the place of the operation that comes next.
  Machine& blame(const Position& where) {
    at = &where;
    return *this;
  }

  /// A fault's whole message: its place, its line, the values there and the calls that led to it.
  std::string report(const Mistake& mistake) const;
  /// "men = 3, hits = 4", for the variables on a line of the function that is running.
  std::string values_on_line(const Mistake& mistake) const;

  const Script& script;
  /// The globals, and then the script's constants.
  std::vector<Value> fixed;

  struct ActiveCall {
    /// Null for the top level.
    const Function* function;
    Value* frame;
    const Position* from;
  };
  /// A fault leaves these as they were, for its message.
  std::array<ActiveCall, kMostCallDepth + 2> calls{};
  int depth = 0;
  /// The sum of the heights of the trees that those calls are in the middle of.
  int height = 0;
  /// Where the next frame goes.
  Value* stack_top = nullptr;
  Value* stack_end = nullptr;
  Value returned = Value::none();

  /// These three are null in the top level.
  const Setup* setup = nullptr;
  Choosing* choosing = nullptr;
  Thrower* thrower = nullptr;
  /// Null except in a replay.
  Story* story = nullptr;
  /// Null unless the tallies and the timeline are wanted.
  TrialLog* log = nullptr;
  /// Only an observed script tells it of anything but the choices.
  Observer* observer = nullptr;
  /// A `print`, a `tally` or a `track` is being worked out. Those have steps of their own, so that
  /// a trial that ends without them also ends with them.
  bool is_printing = false;
  std::int64_t printing_steps_left = kMostSteps;
  /// The value of the last f-string.
  std::string text;
  /// For each result, whether it may only be 0 or 1. Empty while that is being found out.
  std::vector<bool> yes_no;

  // Of the top level alone.
  /// Gives a parameter its value.
  std::function<Value(const Declare&, const ParamArguments&)> declare;
  /// What a `sheet` or a `rows` gives, by its place in Program::sheets.
  std::function<Value(int)> read_sheet;
  /// By the place of a name's last def, the def that the name has now.
  std::vector<int> defined;

 private:
  std::unique_ptr<Value[]> stack_;
};

}  // namespace killdice::language
