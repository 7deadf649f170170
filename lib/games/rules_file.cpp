#include "games/rules_file.hpp"

#include <filesystem>
#include <utility>

#include "dice/address.hpp"
#include "games/kinds.hpp"
#include "language/canonical.hpp"

namespace killdice::games {

model::SharedKind declare_rules_file(model::SourceFile file, const language::ReadFile& read,
                                     language::Slips slips) {
  const std::shared_ptr<const language::Rulebook> rulebook =
      language::load_rulebook(std::move(file), read, slips);
  const language::Program& program = rulebook->program;
  const auto resolve = [rulebook](const model::Kind& kind,
                                  const std::vector<model::Value>& values) {
    return model::Scenario{kind.shared_from_this(),
                           Game{RulesFile{language::set_up(rulebook, values), values}}};
  };
  const std::string file_name = std::filesystem::path(program.sources[0].name).filename().string();
  return model::Kind::declare({.name = language::printable(file_name, std::string::npos),
                               .summary = program.title,
                               .parameters = rulebook->parameters,
                               .metrics = rulebook->metrics,
                               .resolve = resolve,
                               .rules = language::canonical_form(program),
                               .description = program.description,
                               .sources = program.sources,
                               .notes = program.notes,
                               .stream = dice::kRulesFileStream});
}

}  // namespace killdice::games
