#pragma once

#include <utility>

#include "analysis/executor.hpp"

namespace killdice::web {

/// The browser has not run killdice as it was written. This is no std::exception, so that nothing
/// words it as an answer: the page must ask a new instance.
struct WrongOdds {};

/// Hands on no result of a compiled rules file that the interpreter contradicts.
class CheckedExecutor : public analysis::EngineExecutor {
 public:
  explicit CheckedExecutor(runner::Method method, analysis::OnProgress on_progress = {})
      : EngineExecutor(std::move(method), {}, std::move(on_progress)) {}

  /// Throws WrongOdds.
  void play(const analysis::Round& round, const Receiver& receive) override;
};

}  // namespace killdice::web
