#pragma once

#include <map>
#include <string>
#include <utility>

#include "language/interpreter/library.hpp"
#include "language/interpreter/script.hpp"
#include "language/values/lists.hpp"

namespace killdice::language {

/// A field's name, as the nodes that read and write it hold it.
struct FieldKey {
  std::string name;
  int number = 0;
  /// The first shape that has it, and its place there.
  const Shape* shape = nullptr;
  int place = 0;

  /// Faults unless the object is a record with this field.
  [[gnu::always_inline]] Value& in(Machine& machine, Value object, const Position& at) const {
    if (object.is(Type::record) && object.record().shape == shape) [[likely]]
      return object.record().data()[place];
    return search(machine.blame(at), object);
  }

 private:
  Value& search(Heap& heap, Value object) const;
};

/// An index, or a bound of a slice, which may be absent.
struct PlaceOperand {
  Operand value;
  bool has_minus = false;

  Place operator()(Machine& machine, Frame frame) const {
    return {value ? value(machine, frame) : Value::none(), has_minus};
  }
};

struct Formula;
struct WithArguments;

/// Makes a Script's nodes. Each sort of node is beside the function here that makes it.
class Builder {
 public:
  Builder(Script& script, Observed observed)
      : script_(script), is_observed_(observed == Observed::yes) {}

  void build();

 private:
  template <class Made>
  Made& add(Position at) {
    auto part = std::make_unique<Made>();
    Made& made = *part;
    made.at = at;
    script_.parts.push_back(std::move(part));
    return made;
  }

  // script.cpp
  void add_shape(const std::vector<std::string>& names);
  void find_shapes();
  Routine routine(const Function& function);

  // expressions.cpp
  Operand operand(const Expr& expr);
  Operand unobserved(const Expr& expr);
  /// An absent Operand for a null one.
  Operand optional(const Expr* expr) { return expr != nullptr ? operand(*expr) : Operand{}; }
  PlaceOperand place(const Expr* expr) { return {optional(expr), has_minus_in_front(expr)}; }
  Operand constant(Value value, Position at);
  Operand variable(const Name& name, Position at);
  Operand field(const Field& field, Position at);
  Operand sequence(const Sequence& sequence, Position at);
  /// The value of a literal; unset for anything else.
  Value literal(const Expr& expr);

  // operators.cpp, formulas.cpp, comparisons.cpp, comprehensions.cpp, texts.cpp
  const Node& unary(const Unary& unary, Position at);
  const Node& binary(const Binary& binary, Position at);
  /// Null for an expression that does not suit one.
  const Node* formula(const Expr& expr);
  void add_terms(const Expr& expr, Formula& formula);
  const Node& logical(const Logical& logical, Position at);
  Condition condition(const Expr& expr);
  void add_conditions(const Expr& expr, Conditions& conditions);
  const Node& comparison(const Compare& compare, Position at);
  const Node& comprehension(const Comprehension& comprehension, Position at);
  const Node& text(const Text& text, Position at);
  const StatementNode& print(const Call& call, Position at);
  const StatementNode& assertion(const Assert& assertion, Position at);

  // calls.cpp, functions.cpp, builtin_calls.cpp, records.cpp, throws.cpp
  const Node& own_call(const Call& call, Position at);
  const Node& call_of_play();
  const Node& builtin_call(const Call& call, Position at);
  void pass_arguments(const Call& call, WithArguments& node);
  const Node& library_call(const Call& call, Position at, LibraryFunction function);
  const Node& lazy_call(const Call& call, Position at);
  const Node& range(const Call& call, Position at);
  const Node& length(const Call& call, Position at);
  const Node& die_of_sides(const Call& call, Position at);
  const Node& extreme_call(const Call& call, Position at, LibraryFunction of_any);
  const Node& record(const Call& call, Position at);
  const Node& result(const Call& call, Position at);
  const Node& throwing(const Call& call, Position at, bool in_order);
  const Node& counting(const Call& call, Position at);
  const Node* roll_against(const Compare& compare, Position at);
  const Node& drawing(const Call& call, Position at);

  // choosing.cpp
  const Node& choice(const Call& call, Position at);

  // watching.cpp
  const Node& logging(const Call& call, Position at);
  Operand observed(const Expr& expr, const Operand& inner);
  const StatementNode& observed(const Statement& statement, const StatementNode& inner);
  BlockNode observed(const Function& function, BlockNode inner);

  // statements.cpp, assignments.cpp
  BlockNode steps(std::span<const Statement> block);
  const StatementNode& step(const Statement& statement);
  const StatementNode& unobserved(const Statement& statement);
  Target target(const Expr& target);
  const StatementNode& assignment(const Assign& assign, Position at);
  const StatementNode& update(const Update& update, Position at);
  const StatementNode& declaration(const Declare& declare, Position at);
  const StatementNode& definition(const Define& define, Position at);

  Script& script_;
  bool is_observed_;
  bool is_in_print_ = false;
  std::map<std::string, FieldKey> fields_;
  /// For each function's name, its last def and how many it has.
  std::map<std::string, std::pair<int, int>> defs_;
  bool in_replaced_function_ = false;
  bool in_formula_ = false;
};

/// Whether it is a literal, a variable or a variable's field, which an Operand reads in place.
bool is_read_in_place(const Expr& expr);

/// The steps that one evaluation is charged, leaving out those of loops and calls. They are charged
/// ahead, for a whole round of a loop or a whole call, by its longest way through.
int cost_of(const Expr& expr);
int cost_of(const Block& block);

}  // namespace killdice::language
