#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "language/syntax/builtins.hpp"
#include "language/syntax/source.hpp"

// The syntax tree. The parser gives it its shape, and loading fills in what each name means and
// which parameter each argument is for. No tree is deeper than kMostNesting, give or take a few.
namespace killdice::language {

struct Expr;
/// Null only where a comment says that the part may be absent.
using ExprPtr = std::unique_ptr<Expr>;
using Exprs = std::vector<ExprPtr>;

/// None, True or False, a whole number, a decimal or a word.
struct Literal {
  std::variant<std::monostate, bool, int, double, std::string> value;
};

/// `d6`, `3d6`.
struct DiceLiteral {
  int count = 1;
  int sides = 1;
};

/// Whether a die that is spelt with this number, as `d66` and `d666` are, is a d6 for each digit.
bool is_tens_and_units(int sides);

enum class Scope : std::uint8_t { local, global };

/// A local's slot is in its function's frame. The variables of comprehensions and lambdas have
/// slots of their own there. A global's slot is its place in Program::globals.
struct Name {
  std::string text;
  Scope scope = Scope::local;
  int slot = 0;
};

enum class UnaryOp : std::uint8_t { minus, plus, not_ };
struct Unary {
  UnaryOp op;
  ExprPtr operand;
};

enum class BinaryOp : std::uint8_t { add, subtract, multiply, divide, floor_divide, modulo, power };
struct Binary {
  BinaryOp op;
  ExprPtr left;
  ExprPtr right;
};

/// `a and b and c`, or the same with `or`. Its value is that of the last operand evaluated.
struct Logical {
  bool is_and;
  Exprs operands;
};

enum class CompareOp : std::uint8_t {
  equal,
  not_equal,
  less,
  at_most,
  greater,
  at_least,
  in,
  not_in,
  is,
  is_not,
};
/// `a < b <= c`: one more operand than operators.
struct Compare {
  std::vector<CompareOp> ops;
  Exprs operands;
};

/// `then if condition else otherwise`.
struct Conditional {
  ExprPtr condition;
  ExprPtr then;
  ExprPtr otherwise;
};

/// A list or a tuple, written out. As a target, it unpacks.
struct Sequence {
  bool is_tuple;
  Exprs items;
};

/// Evaluated key, value, key, value.
struct DictLiteral {
  Exprs keys;
  Exprs values;
};

struct Index {
  ExprPtr object;
  ExprPtr index;
};

/// Any of the last three may be absent.
struct Slice {
  ExprPtr object;
  ExprPtr start;
  ExprPtr stop;
  ExprPtr step;
};

struct Field {
  ExprPtr object;
  std::string name;
};

struct Argument {
  /// Empty if it is given by its place.
  std::string keyword;
  Position at;
  ExprPtr value;
  /// The parameter that it is for: see Function::parameters and Signature::parameters.
  int parameter = kFurther;
};

struct Call {
  std::string name;
  /// Then the thing before the dot is the first argument.
  bool is_method = false;
  /// In the order written, which is the order of evaluation.
  std::vector<Argument> arguments;
  Builtin builtin = Builtin::none;
  /// With Builtin::none, the place in Program::functions. builtins.def says what else it may be.
  int function = 0;

  /// The argument for a parameter, or null if it was left out.
  const Expr* argument(int parameter) const;
  const Signature& signature() const { return signature_of(builtin); }
  /// Whether the built-in has all of these traits, and whether it puts the argument to this use.
  bool has(unsigned traits) const { return signature().has(traits); }
  bool uses(const Argument& given, unsigned one_use) const;
};

/// Only ever a `key`, the `by` of a choice or the `legal` of an army. `key=size` is loaded as
/// `key=lambda item: size(item)`, and `key=None` as no key at all.
struct Lambda {
  /// A local Name.
  ExprPtr parameter;
  ExprPtr body;
};

/// `for target in items if condition if condition`.
struct Clause {
  ExprPtr target;
  ExprPtr items;
  Exprs conditions;
};

/// A generator, like a call of zip, enumerate or reversed, stands only where it is walked at once:
/// after `in`, on the right of an unpacking or of `+=`, or as the items of a Builtin.
struct Comprehension {
  enum class Makes : std::uint8_t { list, dict, generator };
  Makes makes;
  /// Absent but for a dict. It is evaluated before the element.
  ExprPtr key;
  ExprPtr element;
  std::vector<Clause> clauses;
};

/// An f-string. Only ever an argument of `print` or the message of an `assert`.
struct Text {
  struct Part {
    std::string before;
    /// Absent in a last part that is plain text.
    ExprPtr value;
    /// What follows the colon: ".1f".
    std::string format;
    /// `!r`: a word is shown in quotes.
    bool quoted = false;
  };
  std::vector<Part> parts;
};

struct Expr {
  /// Where a message should point: an operator, a field's or a function's name, or else the start.
  Position at;
  std::variant<Literal, DiceLiteral, Name, Unary, Binary, Logical, Compare, Conditional, Sequence,
               DictLiteral, Index, Slice, Field, Call, Lambda, Comprehension, Text>
      node;
  /// The levels of the tree from here down.
  int height = 1;
  /// Its own among the program's expressions and statements.
  int number = 0;

  template <class Node>
  const Node* as() const {
    return std::get_if<Node>(&node);
  }
  template <class Node>
  Node* as() {
    return std::get_if<Node>(&node);
  }
};

struct Statement;
using Block = std::vector<Statement>;

/// An expression on a line of its own. Docstrings are left out of the tree.
struct Evaluate {
  ExprPtr value;
};

/// A call of `print`, which is always a statement. Only a replay evaluates it.
struct Print {
  ExprPtr call;
};

/// `a = b = value`. A target is a Name, an Index, a Field or a Sequence of targets.
struct Assign {
  Exprs targets;
  ExprPtr value;
};

/// `target += value` and its like. On a list, `+=` and `*=` change it in place.
struct Update {
  BinaryOp op;
  ExprPtr target;
  ExprPtr value;
};

struct If {
  struct Branch {
    ExprPtr condition;
    Block body;
  };
  /// The `if` and each `elif`.
  std::vector<Branch> branches;
  Block otherwise;
};

struct While {
  ExprPtr condition;
  Block body;
};

struct For {
  ExprPtr target;
  ExprPtr items;
  Block body;
};

struct Break {};
struct Continue {};
struct Pass {};

struct Return {
  /// May be absent.
  ExprPtr value;
};

struct Assert {
  ExprPtr condition;
  /// May be absent. It is evaluated only on failure.
  ExprPtr message;
};

/// Where a `def` stands in the top level, which is when its defaults are evaluated.
struct Define {
  int function;
};

/// `NAME = param(…)` or `NAME = army(…)`, in the top level.
struct Declare {
  ExprPtr target;
  ExprPtr call;
  /// The place in Program::parameters.
  int parameter = 0;
};

struct Statement {
  Position at;
  std::variant<Evaluate, Print, Assign, Update, If, While, For, Break, Continue, Pass, Return,
               Assert, Define, Declare>
      node;
  /// See Expr::number.
  int number = 0;

  template <class Node>
  const Node* as() const {
    return std::get_if<Node>(&node);
  }
  template <class Node>
  Node* as() {
    return std::get_if<Node>(&node);
  }
};

/// Visits the expressions directly inside, in the order of the structs' members. The pointers do
/// not pass their constness on, so loading uses these too.
void for_each_child(const Expr& expr, const std::function<void(Expr&)>& visit);
void for_each_child(const Statement& statement, const std::function<void(Expr&)>& visit);
/// Visits an expression and then all that is in it.
void for_each_expr(const Expr& expr, const std::function<void(const Expr&)>& visit);
/// Visits every statement of a block and of the blocks in it, and every expression of those.
void for_each_statement(const Block& block, const std::function<void(const Statement&)>& visit);
void for_each_expr(const Block& block, const std::function<void(const Expr&)>& visit);
/// Visits the Names that an assignment to this target sets.
void for_each_name_set(const Expr& target, const std::function<void(const Expr&)>& visit);

/// The word that an expression spells out, or null if it is anything else.
const std::string* word_of(const Expr& expr);

/// Whether an index or a bound of a slice is written to count from the end of its list: `-1`, `-n`,
/// `-1 - i`, `-n or None`, `0 if first else -1`. No other may be negative.
bool has_minus_in_front(const Expr* place);

/// Whether it is a generator or a call of zip, enumerate or reversed.
bool is_lazy(const Expr& expr);

const char* symbol_of(BinaryOp op);
const char* symbol_of(CompareOp op);

}  // namespace killdice::language
