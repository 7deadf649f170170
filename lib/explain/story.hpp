#pragma once

#include <string>
#include <vector>

#include "model/kind.hpp"
#include "reference/events.hpp"

namespace killdice::explain {

/// A trial's events in the words of the rules.
std::string story(const model::Scenario& scenario, const std::vector<reference::Event>& events);

}  // namespace killdice::explain
