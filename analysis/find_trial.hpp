#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "analysis/executor.hpp"
#include "model/settings.hpp"
#include "run/method.hpp"

namespace killdice::analysis {

/// The first of a reference run's `trials` that passes the test, counted from 0, whatever the
/// threads. Throws Stopped if it is stopped.
std::optional<std::uint64_t> find_trial(const runner::Method& method,
                                        const model::Settings& settings,
                                        const model::Expression& test, std::uint64_t trials,
                                        const std::stop_token& stop, const OnProgress& on_progress);

}  // namespace killdice::analysis
