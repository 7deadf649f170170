#pragma once

#include <string>
#include <vector>

#include "service/core/document.hpp"
#include "service/core/request.hpp"

namespace killdice::service {

struct Explanation {
  /// Its sentence says which trial this is. Its passage is the story, and its table the results.
  Document document;
  /// If no trial fits the request's test, the document has only a sentence that says so.
  bool found = true;
  /// The same trial as events; see `explain::as_json`.
  std::string json{};
  std::vector<std::string> notes{};
};

/// Shows one trial of the reference engine, die by die.
Explanation explain_trial(const Request& request);

}  // namespace killdice::service
