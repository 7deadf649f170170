#pragma once

#include <functional>
#include <string>

#include "service/core/answer.hpp"
#include "service/core/document.hpp"
#include "service/core/request.hpp"

// The questions that need no trials.
namespace killdice::service {

/// What is shown, and the same as the answer's one table.
struct Listed {
  Document document;
  Answer answer;
};

/// Which scenarios and kinds are built in?
Listed list_built_ins();

/// What can be set, and what is counted? The request names a kind, or a scenario for its kind.
Listed describe_kind(const Request& request);

using Renaming = std::function<std::string(const std::string& name)>;

/// A commented scenario file to edit, for the scenario or the kind that the request names.
/// `as_seen_from_file` turns the front end's name for a rules file into one that holds from
/// wherever the text will be kept. With `in_place` it will replace the scenario's own file, and is
/// that file's text with the request's changes made.
std::string scenario_to_edit(const Request& request, const Renaming& as_seen_from_file,
                             bool in_place);

}  // namespace killdice::service
