#include "games/rules_file.hpp"

#include <filesystem>
#include <utility>

#include "dice/address.hpp"
#include "games/kinds.hpp"
#include "language/canonical.hpp"
#include "language/sheets/parameters.hpp"

namespace killdice::games {

model::SharedKind declare_rules_file(model::SourceFile file, const language::ReadFile& read,
                                     language::Slips slips, const SheetSource& sheets) {
  const std::shared_ptr<const language::Rulebook> rulebook =
      language::load_rulebook(std::move(file), read, slips, sheets.read);
  const language::Program& program = rulebook->program;
  const auto resolve = [rulebook](const model::Kind& kind, const model::Values& values) {
    const std::shared_ptr<const language::Setup> setup = language::set_up(rulebook, values);
    return model::Scenario{.kind = kind.shared_from_this(),
                           .rules = Game{RulesFile{setup, values}},
                           .armies = setup->armies,
                           .aim = setup->aim};
  };
  std::vector<model::SourceFile> sources = program.sources;
  if (!program.sheets.empty()) {
    for (model::SourceFile& kept : sheets.kept()) sources.push_back(std::move(kept));
  }
  const std::string file_name = std::filesystem::path(program.sources[0].name).filename().string();
  return model::Kind::declare({.name = language::printable(file_name, std::string::npos),
                               .summary = program.title,
                               .parameters = rulebook->parameters,
                               .metrics = rulebook->metrics,
                               .resolve = resolve,
                               .rules = language::canonical_form(program),
                               .description = program.description,
                               .sources = std::move(sources),
                               .notes = program.notes,
                               .stream = dice::kRulesFileStream,
                               .unlisted = rulebook->unlisted,
                               .tallied = program.tallied,
                               .tracked = program.tracked,
                               .step_name = program.step_name,
                               .choices = rulebook->choices});
}

const RulesFile& rules_file_of(const model::Scenario& scenario) {
  return std::get<RulesFile>(rules_of(scenario));
}

model::Scenario with_policy(model::Scenario scenario, model::Policy policy) {
  RulesFile rules = rules_file_of(scenario);
  rules.setup = with_policy(*rules.setup, std::make_shared<const model::Policy>(std::move(policy)));
  scenario.rules = Game{std::move(rules)};
  return scenario;
}

}  // namespace killdice::games
