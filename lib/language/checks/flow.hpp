#pragma once

#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "language/syntax/program.hpp"

namespace killdice::language {

/// One way in which a variable, a field or a function's result gets its value.
struct GivenValue {
  /// Null if it cannot be followed.
  const Expr* value = nullptr;
  /// How many times an item is taken from the value: once for the variable of a `for`.
  int depth = 0;
  /// What is set, and by which line. Either may be absent.
  const Expr* target = nullptr;
  const Statement* statement = nullptr;

  const Update* update() const { return statement != nullptr ? statement->as<Update>() : nullptr; }
  const Declare* declare() const {
    return statement != nullptr ? statement->as<Declare>() : nullptr;
  }
  /// Whether what is read is the value itself.
  bool is_plain() const {
    return value != nullptr && depth == 0 && update() == nullptr && declare() == nullptr;
  }
};

/// Reaching definitions: where each value that is read may have come from. It errs towards too many
/// sources. Variables follow the order of their function's lines; fields, arguments and results
/// have every value that is ever given to them.
class DataFlow {
 public:
  explicit DataFlow(const Program& program);

  /// Of a name, a field or a call of one of the file's functions. Empty for anything else.
  const std::vector<GivenValue>& sources(const Expr& read) const;
  /// Follows plain sources and both sides of an `if … else` as far as they go.
  std::vector<GivenValue> origins(const Expr& expr) const;

  /// Whether the value that is given to this name is ever read, by a `print` or by anything else.
  bool is_printed(const Expr& target) const { return printed_.contains(&target); }
  bool is_used(const Expr& target) const { return used_.contains(&target); }
  /// Whether no other place reads the same variable.
  bool is_only_read(const Expr& name) const { return only_reads_.contains(&name); }
  /// Whether the value comes to be taken as true or false.
  bool is_tested(const Expr& expr) const { return tested_.contains(&expr); }

 private:
  class Finder;

  std::unordered_map<const Expr*, std::vector<GivenValue>> sources_;
  std::unordered_set<const Expr*> printed_;
  std::unordered_set<const Expr*> used_;
  std::unordered_set<const Expr*> only_reads_;
  std::unordered_set<const Expr*> tested_;
  mutable std::int64_t origins_followed_ = 0;
};

}  // namespace killdice::language
