#pragma once

#include <unordered_map>

#include "language/checks/flow.hpp"
#include "language/checks/types.hpp"

namespace killdice::language {

/// Whether a call is of one of the file's own functions, or of a method that changes its list.
bool may_change_things(const Call& call);

/// Which lists, dicts and records are changed after they are made. Each change is followed back to
/// the expressions that may have made the thing.
class Changes {
 public:
  enum Bit : unsigned {
    /// An item or a field is set, or a method adds or removes one.
    edited = 1U << 0,
    /// By `+=`.
    grown = 1U << 1,
    /// By `sort` or `reverse`.
    arranged = 1U << 2,
  };

  Changes(const Program& program, const InferredTypes& types, const DataFlow& flow);

  /// What happens to the expression's value itself.
  unsigned of(const Expr& expr) const;
  /// Whether anything happens to it, or to anything in it.
  bool touch(const Expr& expr) const { return marks_.contains(&expr); }

 private:
  void mark(const Expr* expr, unsigned bits);
  void mark_set(const Expr& target);
  void spread(const Expr& expr, unsigned bits, const DataFlow& flow);

  /// The bits for a value itself are the lowest, those for its items are next, and so on.
  std::unordered_map<const Expr*, unsigned> marks_;
  std::vector<const Expr*> pending_;
};

}  // namespace killdice::language
