#pragma once

#include <string>
#include <vector>

#include "service/core/request.hpp"

// From a scenario's name to its settings. Everything here throws InputError.
namespace killdice::service {

/// A scenario with the request's changes made.
struct ChangedScenario : formats::ScenarioFile {
  /// What the user set on top of the file, in order.
  std::vector<model::Change> changes{};

  /// The names of those parameters.
  std::vector<std::string> names_set() const {
    std::vector<std::string> names;
    names.reserve(changes.size());
    for (const model::Change& change : changes) {
      names.push_back(settings.kind().parameter(change.parameter).name);
    }
    return names;
  }
};

/// Reads the files that a scenario names.
formats::ReadRules reader_of(FrontEnd& front);

/// The front end's file of this name or, if there is none, the built-in scenario. The title is as
/// written, and may be empty. A value of the file's need not be allowed if it is changed, here or
/// by `own_changes`, which the caller applies.
ChangedScenario load_scenario(const Request& request, std::size_t index = 0,
                              Field own_changes = Field::set);

/// The same, but one with no title takes its name as the title, and one with no description that of
/// its rules.
ChangedScenario read_scenario(const Request& request, std::size_t index = 0,
                              Field own_changes = Field::set);

/// What its rules read of each spreadsheet, under the names that its own files give them.
std::vector<model::SourceFile> sheets_as_named(const formats::ScenarioFile& scenario);

/// Says which changes have no effect, because one of these axes moves the same parameter.
void note_overridden_changes(const Request& request, const ChangedScenario& scenario,
                             const std::vector<model::Axis>& axes);

}  // namespace killdice::service
