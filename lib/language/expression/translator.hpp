#pragma once

#include <map>
#include <set>
#include <string>

#include "language/expression/code.hpp"
#include "language/expression/read.hpp"
#include "language/syntax/tree.hpp"

namespace killdice::language {

/// "'a / b', column 3: ".
std::string place_in(std::string_view text, Position at);

/// Turns an expression's tree into its code, and throws Mistake. A part's type never depends on a
/// value, so an expression is a count in every cell or in none. Both sides of `and`, `or` and `if`
/// are worked out; a *guard* keeps the side that Python would pass over from faulting.
///
/// Names and operators are in translator.cpp, comparisons in comparisons.cpp and calls in
/// calls.cpp.
class ExpressionTranslator {
 public:
  ExpressionTranslator(const model::Kind& kind, std::string_view text,
                       const ExpressionNames& names);

  model::Expression translate(const Expr& tree) &&;

 private:
  using Id = ir::Id;
  /// Each can hold all before it.
  enum class Type { flag, whole, decimal };

  struct Number {
    Id id;
    Type type;
  };
  /// What may be compared: a number, a word, or a parameter that may be either.
  struct Operand {
    Position at;
    std::optional<Number> number{};
    /// The parameter that may be a word, and its word input.
    const model::Parameter* parameter = nullptr;
    Id word = ir::kNoId;
    /// A word that is spelt out. Without quotes it may as well be a misspelt name.
    std::optional<std::string> spelt{};
    bool is_bare = false;
  };

  Operand operand_of(const Expr& expr, Id guard);
  Operand named(const std::string& name, Position at, Id guard);
  Operand parameter(std::size_t index, Position at);
  Id input(int number, ir::Interval range, bool decimal = false);
  Number as_number(const Operand& operand, Id guard);
  Number number_of(const Expr& expr, Id guard) { return as_number(operand_of(expr, guard), guard); }
  Id truth_of(Number number);

  Number computed(const Expr& expr, Id guard);
  Number arithmetic(const Binary& binary, Position at, Id guard);
  Number logical(const Logical& chain, Id guard);
  Number choose(Id flag, Number yes, Number no);
  /// The node as a number, with a fault if it has run into the end of its type.
  Number checked(Id id, Type type, Position at, Id guard);
  void fault_if(Id failed, Id guard, Position at, std::string_view message);

  Id compare(const Compare& chain, Id guard);
  Id is_among(const Operand& item, const Expr& items, Id guard);
  Id equal(const Operand& a, const Operand& b, Id guard);
  Id is_word(const Operand& holder, const Operand& word);

  Number call(const Call& call, Position at, Id guard);

  const model::Kind& kind_;
  std::string text_;
  const ExpressionNames& names_;
  ExpressionCode code_;
  ir::Graph graph_;
  std::map<int, Id> inputs_;
  /// The identities of the named expressions that it reads.
  std::set<std::string> read_;
  std::set<std::size_t> metrics_;
  std::set<std::size_t> parameters_;
};

}  // namespace killdice::language
