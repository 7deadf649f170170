#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "reference/replay.hpp"

namespace killdice::explain {

/// A trial's events in the words of the rules.
std::string story(const model::Scenario& scenario, const std::vector<reference::Event>& events);

/// `{"trial": I, "events": [...], "metrics": {...}}`, an event to a line. Everything in it that is
/// numbered counts from 1, as `number` does. docs/explain.md lists the events.
std::string as_json(std::uint64_t number, const reference::Replay& replay, const model::Kind& kind);

}  // namespace killdice::explain
