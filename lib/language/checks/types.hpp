#pragma once

#include <unordered_map>

#include "language/syntax/program.hpp"

namespace killdice::language {

/// The types of value that something may have, as a set of bits.
struct TypeSet {
  enum Bit : unsigned {
    number = 1U << 0,
    flag = 1U << 1,
    word = 1U << 2,
    list = 1U << 3,
    tuple = 1U << 4,
    die = 1U << 5,
    /// The None of a function that has no `return` with a value.
    nothing = 1U << 6,
    other = 1U << 7,
    numeric = number | flag,
    any = (1U << 8) - 1,
  };

  /// None at all, in code that nothing calls.
  unsigned is = 0;
  /// Those of a die's faces, or of the items that a list started with.
  unsigned items = 0;

  /// Whether it is sure to be one of these.
  bool only(unsigned bits) const { return is != 0 && (is & ~bits) == 0; }
  bool operator==(const TypeSet&) const = default;
};

/// A flow-insensitive type inference: a variable, a field or a function's result may have every
/// type that is ever given to it. What it is sure of is therefore true on every path.
class InferredTypes {
 public:
  explicit InferredTypes(const Program& program);

  TypeSet of(const Expr& expr) const;

 private:
  std::unordered_map<const Expr*, TypeSet> types_;
};

}  // namespace killdice::language
