#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "language/rulebook.hpp"
#include "model/kind.hpp"

namespace killdice::games {

/// One cell of a designer's own game.
struct RulesFile {
  std::shared_ptr<const language::Setup> setup;
  /// Of its parameters.
  model::Values values;
};

struct SheetSource {
  model::ReadSheet read{};
  /// Asked afterwards: texts from which `read` could give the same sheets again.
  std::function<std::vector<model::SourceFile>()> kept{};
};

/// The kind that a rules file declares, which is named after the file. `read` gives the files that
/// it includes, and `sheets` its spreadsheets. Throws InputError for a mistake in any of them.
///
/// Resolving its settings runs the top level, and throws Conflict for a failed `assert` there and
/// Fault for anything else.
model::SharedKind declare_rules_file(model::SourceFile file, const language::ReadFile& read,
                                     language::Slips slips = language::Slips::refuse,
                                     const SheetSource& sheets = {});

/// Both of these are for a scenario of such a kind.
const RulesFile& rules_file_of(const model::Scenario& scenario);
model::Scenario with_policy(model::Scenario scenario, model::Policy policy);

}  // namespace killdice::games
