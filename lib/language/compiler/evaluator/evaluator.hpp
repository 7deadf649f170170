#pragma once

#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "language/checks/liveness.hpp"
#include "language/compiler/evaluator/lists.hpp"
#include "language/compiler/evaluator/loops.hpp"
#include "language/compiler/evaluator/machine.hpp"
#include "language/rulebook.hpp"

namespace killdice::language::compiler {

/// Gives a variable a value until the end of a block.
template <class T>
class Scoped {
 public:
  Scoped(T& variable, T value) : variable_(variable), old_(std::exchange(variable, value)) {}
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { variable_ = old_; }

 private:
  T& variable_;
  T old_;
};

/// Something that is about to be walked.
struct Source {
  enum class Form : std::uint8_t { items, range, generator, zip, enumerate };
  Form form = Form::items;
  /// Of items: what they are in, and its contents as they were at the start.
  AbstractValue object{};
  AbstractValue contents{};
  bool backwards = false;
  /// They are `rolls(…)` that nothing else can look at, so each may be thrown as it is come to.
  bool are_fresh_rolls = false;
  /// The cells that must not change unnoticed, with what they held.
  Heap::Changes watched{};
  /// Of a range; and `start` of an enumerate.
  Progression numbers{};
  const Comprehension* generator = nullptr;
  /// What a generator's first clause, a zip or an enumerate walks.
  std::vector<Source> inner{};
  /// Of a zip: the flag that its parts must be equally long.
  Id strict = Graph::kFalse;
};

/// Partial evaluation of the syntax tree: it plays `play()` once, with every call inlined, does
/// whatever does not depend on the dice, and leaves the rest in the machine's graph.
class Evaluator {
 public:
  Evaluator(Machine& machine, const Setup& setup);

  /// The node of each metric.
  std::vector<Id> play();

 private:
  using Visit = Callback<void(AbstractValue)>;

  struct Frame {
    int function;
    Cell cells;
    Cell result;
    JumpTarget end;
    JumpTarget loop_end = 0;
    JumpTarget round_end = 0;
  };

  /// A built-in function's arguments. The one that it walks is kept as a source.
  struct Arguments {
    const Call& call;
    std::vector<std::optional<AbstractValue>> given{};
    std::optional<Source> items{};
    const Lambda* key = nullptr;

    AbstractValue at(int parameter, AbstractValue otherwise = {kNone}) const;
    Place place(int parameter) const {
      return {at(parameter), has_minus_in_front(call.argument(parameter))};
    }
    bool has(int parameter) const;
  };

  // statements.cpp
  AbstractValue call_function(int function, std::span<const AbstractValue> arguments);
  void leave_function(AbstractValue result);
  void execute(const Block& block);
  void execute(const Statement& statement);
  void execute(const If& choice);
  void execute(const Update& update, Position at);
  void execute(const Assert& assertion, Position at);
  void execute_loop(const Statement& statement);
  void assign(const Expr& target, AbstractValue value);
  void unpack(const Expr& target, const Contents& items);
  LoopSite site_here() const;

  // expressions.cpp
  AbstractValue evaluate(const Expr& expr);
  AbstractValue evaluate_or_none(const ExprPtr& expr) {
    return expr ? evaluate(*expr) : AbstractValue{kNone};
  }
  Place place_of(const ExprPtr& expr) {
    return {evaluate_or_none(expr), has_minus_in_front(expr.get())};
  }
  Id condition(const Expr& expr);
  AbstractValue value_of(const Literal& literal);
  AbstractValue value_of(const Name& name);
  AbstractValue value_of(const Logical& logical);
  AbstractValue value_of(const Comprehension& comprehension, Position at);
  Id compare(const Compare& chain, Position at);
  Id compare(CompareOp op, AbstractValue left, AbstractValue right);
  AbstractValue combine_as_written(BinaryOp op, AbstractValue left, AbstractValue right);
  AbstractValue combine(BinaryOp op, AbstractValue left, AbstractValue right);

  // walks.cpp
  Source source_of(const Expr& expr);
  Source source_of(AbstractValue object);
  /// Of the value that the expression has given.
  Source source_of(const Expr& expr, AbstractValue object);
  void walk(const Source& source, const LoopSite& site, Visit visit);
  void walk_items(const Source& source, const LoopSite& site, Visit visit);
  void walk_clauses(const Comprehension& comprehension, std::size_t clause, const Source& source,
                    const LoopSite& site, Action each);
  const Contents& look_again(const Source& source);
  /// All its items, as contents.
  AbstractValue gather(const Source& source);

  // zips.cpp
  void walk_zip(const Source& zip, const LoopSite& site, Visit visit);
  Source for_random_access(Source source);
  /// Its length, and whether its items fill dense slots; or nothing if a filter decides.
  std::optional<std::pair<Id, bool>> extent_of(const Source& source);
  AbstractValue item_of(const Source& source, Id place);

  // functions.cpp
  AbstractValue call(const Call& call, Position at);
  Arguments arguments_of(const Call& call);
  AbstractValue call_builtin(const Arguments& arguments);
  AbstractValue make_dict(const Arguments& arguments);
  AbstractValue make_range(const Arguments& arguments);

  // folds.cpp
  AbstractValue sum(const Source& items, AbstractValue start);
  AbstractValue first_where(const Source& items, Callback<Id(AbstractValue)> stops,
                            Callback<AbstractValue(AbstractValue)> answer,
                            Callback<AbstractValue()> otherwise);
  AbstractValue extreme(const Arguments& arguments, bool greatest);
  AbstractValue key_of(const Lambda* key, AbstractValue item);
  AbstractValue sorted(const Contents& list, const Lambda* key, AbstractValue reverse);

  // methods.cpp
  AbstractValue count_within(AbstractValue list, AbstractValue bound, bool is_least);
  AbstractValue copy_of(AbstractValue object);
  AbstractValue index_of(const Arguments& arguments, AbstractValue list);

  // choosing.cpp
  AbstractValue choose(const Arguments& arguments);
  /// As compiler/menu.hpp lays it out.
  std::vector<Id> told_to_player(const Arguments& arguments, const Contents& options, Id usual);

  // results.cpp
  AbstractValue make_result(const Arguments& arguments);
  Id checked_result(int result, AbstractValue value);

  Machine& m_;
  Graph& graph_;
  Heap& heap_;
  const Setup& setup_;
  const Program& program_;
  Frame* frame_ = nullptr;
  /// How deep the evaluator is in calls, blocks and expressions, and in calls alone.
  int depth_ = 0;
  int calls_ = 0;
  /// How many calls of each function are under way.
  std::vector<int> active_;
  std::map<int, LiveSlots> live_slots_;
};

}  // namespace killdice::language::compiler
