#pragma once

#include <cstdint>
#include <string>

#include "reference/replay.hpp"

namespace killdice::explain {

/// `{"trial": I, "events": [...], "metrics": {...}}`, an event to a line. Everything in it that is
/// numbered counts from 1, as `number` does. docs/explain.md lists the events.
std::string as_json(std::uint64_t number, const reference::Replay& replay, const model::Kind& kind);

}  // namespace killdice::explain
