#pragma once

#include <memory>
#include <vector>

#include "language/rulebook.hpp"
#include "model/kind.hpp"

namespace killdice::games {

/// One cell of a designer's own game.
struct RulesFile {
  std::shared_ptr<const language::Setup> setup;
  /// Of its parameters.
  std::vector<model::Value> values;
};

/// The kind that a rules file declares, which is named after the file. `read` gives the files that
/// it includes; `language::reader_of(kind.sources)` does to declare a kind again. Throws InputError
/// for a mistake in the file.
///
/// Resolving its settings runs the top level, and throws Conflict for a failed `assert` there and
/// Fault for anything else.
model::SharedKind declare_rules_file(model::SourceFile file, const language::ReadFile& read,
                                     language::Slips slips = language::Slips::refuse);

}  // namespace killdice::games
