#pragma once

#include <string>
#include <vector>

#include "reference/events.hpp"
#include "rules/kind.hpp"

namespace killdice::sim::explain {

/// A trial's events in the words of the rules.
std::string story(const rules::Scenario& scenario, const std::vector<reference::Event>& events);

}  // namespace killdice::sim::explain
