#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "reference/replay.hpp"

namespace killdice::explain {

/// How much is told of a rules file's trial: what it prints; also what its rules did; and also
/// every throw. A built-in kind's is always told whole.
enum class Detail : std::uint8_t { prints, deeds, dice };

/// A trial in the words of the rules.
std::string story(const model::Scenario& scenario, const reference::Replay& replay,
                  Detail detail = Detail::deeds);

/// `{"trial": I, "events": [...], "metrics": {...}}`, an event to a line. Everything in it that is
/// numbered counts from 1, as `number` does. docs/explain.md lists the events.
std::string as_json(std::uint64_t number, const reference::Replay& replay, const model::Kind& kind);

}  // namespace killdice::explain
