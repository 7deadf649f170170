#pragma once

#include "analysis/executor.hpp"

namespace killdice::service {

/// Passes a round on to another executor. If the rules go wrong in a task, every task before it is
/// still finished. If any of those ran, the rest are given as skipped. Then the fault is thrown.
class UpToAFault : public analysis::Executor {
 public:
  explicit UpToAFault(analysis::Executor& inner) : Executor(inner.method()), inner_(inner) {}

  void play(const analysis::Round& round, const Receiver& receive) override;

  /// Whether every task was given, in spite of a fault.
  bool has_given_all() const { return has_given_all_; }

 private:
  analysis::Executor& inner_;
  bool has_given_all_ = false;
};

}  // namespace killdice::service
