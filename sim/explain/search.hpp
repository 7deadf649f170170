#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "model/settings.hpp"
#include "run/method.hpp"

namespace killdice::sim::explain {

/// The first of a reference run's `trials` that passes the test, counted from 0, whatever the
/// threads. It shows its progress, and throws Interrupted if it is stopped.
std::optional<std::uint64_t> find_trial(const runner::Method& method,
                                        const model::Settings& settings, const model::Test& test,
                                        std::uint64_t trials, const std::stop_token& stop);

}  // namespace killdice::sim::explain
