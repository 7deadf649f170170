#pragma once

#include <string>

#include "service/answer.hpp"
#include "service/request.hpp"

// The questions that need no trials.
namespace killdice::service {

/// Which scenarios and kinds are built in?
Answer list_built_ins();

/// What can be set, and what is counted? The request names a kind, or a scenario for its kind.
Answer describe_kind(const Request& request);

/// A commented scenario file to edit, for the scenario or the kind that the request names.
std::string scenario_to_edit(const Request& request);

}  // namespace killdice::service
