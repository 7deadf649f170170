#pragma once

#include <string>

#include "service/core/answer.hpp"
#include "service/core/request.hpp"

namespace killdice::service {

struct Explanation : Answer {
  /// The same trial as events; see `explain::as_json`.
  std::string json{};
};

/// Shows one trial of the reference engine, die by die. If no trial fits the request's test, the
/// answer is not met, and its sentence says so.
Explanation explain_trial(const Request& request);

}  // namespace killdice::service
