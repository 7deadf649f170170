#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "language/syntax/token.hpp"
#include "model/kind.hpp"

namespace killdice::language {

/// What a name stands for in an expression.
struct Meaning {
  enum class Sort { metric, parameter, expression, flag };
  Sort sort = Sort::metric;
  /// In the kind's list, or 0 or 1 for a flag.
  std::size_t index = 0;
  const model::Expression* expression = nullptr;
};

struct ExpressionNames {
  std::function<std::optional<Meaning>(const std::string& name)> find;
  /// The cause and the fix, for a name that is not found.
  std::function<std::string(const std::string& name)> unknown;
};

/// Reads the tokens of one line of the rules language that throws no dice, and gives a whole number
/// or a yes or a no. Its `name` and `text` are that line, and its `identity` has only what it
/// reads. Throws InputError, with the column.
model::Expression read_expression(const model::Kind& kind, std::string_view text, Tokens tokens,
                                  const ExpressionNames& names);

}  // namespace killdice::language
