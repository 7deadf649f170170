#pragma once

#include "language/interpreter/machine.hpp"

namespace killdice::language {

/// Is told of all that an observed script does. It may look at the machine, and changes nothing.
class Observer {
 public:
  virtual ~Observer() = default;

  /// A call's arguments are in the machine's last frame at both of these.
  virtual void entered(const Machine& /*machine*/, const Function& /*function*/) {}
  virtual void left(const Machine& /*machine*/, Value /*answer*/) {}
  virtual void began(const Machine& /*machine*/, const Statement& /*statement*/) {}
  virtual void ended(const Machine& /*machine*/, const Statement& /*statement*/) {}
  /// One that is only tested has the value True or False, and one that is only walked is unset.
  virtual void evaluated(const Machine& /*machine*/, const Expr& /*expr*/, Value /*value*/) {}
  /// Any script tells it this.
  virtual void chose(const Machine& /*machine*/, const Choosing& /*choice*/) {}
};

}  // namespace killdice::language
