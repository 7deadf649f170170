#include "service/reading/read_scenario.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/play.hpp"
#include "formats/sheets/shelf.hpp"
#include "model/name_index.hpp"
#include "model/wording.hpp"
#include "service/reading/read_fields.hpp"

namespace killdice::service {
namespace {

[[noreturn]] void refuse_missing(const FrontEnd& front, const std::string& name) {
  for (const char* ending : {".toml", ".kd", ".txt"}) {
    if (front.look_up(name + ending) == FrontEnd::Entry::none) continue;
    throw model::InputError(fmt::format("{0}: no such file; did you mean '{0}{1}'?", name, ending));
  }
  for (const formats::ExampleRules& example : formats::examples()) {
    if (name != example.name && name != std::string(example.name) + ".kd") continue;
    throw model::InputError(name + ": no such file",
                            {model::Advice::Action::save_example, std::string(example.name)});
  }
  const std::vector<std::string> names = formats::names_of(formats::built_ins());
  const std::string near = formats::suggest(name, names);
  throw model::InputError(
      fmt::format("{}: no such file or built-in scenario; {}", name,
                  near.empty() ? "check the path, or give " + model::list_of(names, "or") : near));
}

formats::ScenarioFile parse_named(FrontEnd& front, const std::string& name,
                                  const std::vector<std::string>& overrides) {
  const FrontEnd::Entry entry = front.look_up(name);
  // A results folder is often named after its scenario, and must not hide it.
  if (entry != FrontEnd::Entry::file) {
    if (const formats::BuiltIn* built_in = formats::find_built_in(name)) {
      return formats::parse_scenario(built_in->toml, built_in->name);
    }
  }
  if (entry == FrontEnd::Entry::none) refuse_missing(front, name);
  const std::string bytes = front.read(name, formats::kMostScenarioBytes);
  try {
    return formats::parse_scenario(bytes, name, overrides, reader_of(front));
  } catch (const model::InputError&) {
    if (!formats::is_sheet_name(name)) throw;
    throw model::InputError(
        fmt::format("{0} is a spreadsheet; give the rules file that reads it, which has a line "
                    "such as UNITS = sheet(\"{0}\")",
                    name));
  }
}

/// A count holds over any list, so one in a scenario file would change a list that is given later.
void refuse_list_under_counts(const Request& request, const model::Settings& of_file) {
  const model::Kind& kind = of_file.kind();
  const std::size_t listed = kind.parameters.size();
  for (const auto& [index, count] : of_file.values().changed()) {
    const std::string army = kind.unlisted->army_of(listed + index, listed);
    for (const Request::Given& given : request.fields) {
      const std::size_t equals = given.text.find('=');
      if (army.empty() || given.field == Field::play || equals == std::string::npos ||
          given.text.substr(equals).starts_with("==") ||
          model::loose_key(given.text.substr(0, equals)) != model::loose_key(army))
        continue;
      throw model::InputError(
          fmt::format("the scenario has {} = {}, which would change this list for {} too; take "
                      "that line out, and "
                      "write the scenario's army in full",
                      kind.unlisted->name_of(index), model::to_text(count), army));
    }
  }
}

void read_play(const Request& request, model::Settings& settings) {
  const model::Choices& choices = settings.kind().choices;
  const std::optional<std::uint64_t> practice =
      request.read(Field::practice, formats::parse_practice);
  if (choices.empty()) {
    for (const Field field : {Field::play, Field::practice}) {
      if (request.has(field))
        request.front.note_once(fmt::format("{} has no choose, so {} has no effect on it",
                                            formats::with_article(settings.kind()),
                                            request.name_of(field)));
    }
    return;
  }
  if (practice) settings.play().practice = practice;
  // What is said of one side holds over what is said of both, in any order.
  for (const bool of_one_side : {false, true}) {
    request.read_all(Field::play, [&](const std::string& text) {
      const std::size_t equals =
          request.front.look_up(text) == FrontEnd::Entry::none ? text.find('=') : std::string::npos;
      if (of_one_side != (equals != std::string::npos)) return false;
      formats::set_play(settings,
                        of_one_side
                            ? std::optional(formats::parse_side(choices, text.substr(0, equals)))
                            : std::nullopt,
                        text.substr(equals + 1), reader_of(request.front));
      return true;
    });
  }
}

}  // namespace

formats::ReadRules reader_of(FrontEnd& front) {
  return
      [&front](const std::string& name) { return front.read(name, formats::most_bytes_of(name)); };
}

ChangedScenario load_scenario(const Request& request, std::size_t index, Field own_changes) {
  std::vector<std::string> overrides;
  for (const Request::Given& given : request.fields) {
    if (given.field == Field::set || given.field == own_changes) overrides.push_back(given.text);
  }
  const ScenarioInput& input = request.scenarios.at(index);
  ChangedScenario scenario{
      input.file ? *input.file : parse_named(request.front, input.name, overrides), input.changes};
  for (const std::string& note : scenario.settings.kind().notes) request.front.note_once(note);
  refuse_list_under_counts(request, scenario.settings);
  for (const auto& [sheet, file] : scenario.swaps) {
    if (const auto own = scenario.settings.kind().find_parameter(sheet))
      scenario.changes.push_back({*own, scenario.settings.values()[*own]});
  }
  const std::vector<model::Change> more = read_changes(request, scenario.settings.kind());
  scenario.settings.apply(more);
  scenario.changes.insert(scenario.changes.end(), more.begin(), more.end());
  read_play(request, scenario.settings);
  return scenario;
}

ChangedScenario read_scenario(const Request& request, std::size_t index, Field own_changes) {
  ChangedScenario scenario = load_scenario(request, index, own_changes);
  const model::Kind& kind = scenario.settings.kind();
  if (scenario.description.empty()) scenario.description = kind.description;
  if (scenario.title.empty() && !kind.is_built_in()) scenario.title = kind.summary;
  if (scenario.title.empty())
    scenario.title = std::filesystem::path(request.scenarios[index].name).stem().string();
  return scenario;
}

std::vector<model::SourceFile> sheets_as_named(const formats::ScenarioFile& scenario) {
  std::vector<model::SourceFile> sheets;
  for (const model::SourceFile& file : scenario.settings.kind().sources) {
    if (!file.read_as.empty()) sheets.push_back({file.read_as, file.text});
  }
  return sheets;
}

void note_overridden_changes(const Request& request, const ChangedScenario& scenario,
                             const std::vector<model::Axis>& axes) {
  for (const model::Change& change : scenario.changes) {
    for (const model::Axis& axis : axes) {
      if (std::count(axis.parameters.begin(), axis.parameters.end(), change.parameter) == 0)
        continue;
      request.front.note(fmt::format("{} is varied, so its {} is not used",
                                     scenario.settings.kind().parameter(change.parameter).name,
                                     request.name_of(Field::set)));
    }
  }
}

}  // namespace killdice::service
