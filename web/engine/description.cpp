#include <algorithm>

#include "calls.hpp"
#include "formats/sheets/shelf.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "game.hpp"
#include "language/checks/walks.hpp"
#include "language/load.hpp"
#include "language/syntax/builtins.hpp"
#include "service/commands/catalogue/examples.hpp"
#include "service/controls.hpp"
#include "service/core/manifest.hpp"
#include "service/wording/terms.hpp"

namespace killdice::web {
namespace {

Json signature_json(const language::Signature& signature) {
  return {{"name", signature.name},
          {"method", signature.is_method()},
          {"parameters", signature.parameters.empty()
                             ? Json::array()
                             : Json(formats::split(signature.parameters, ' '))},
          {"example", signature.example}};
}

const char* sort_of(const service::Control& control, const model::Domain& domain) {
  if (control.track) return "slider";
  if (domain.type == model::Type::flag) return "switch";
  return control.choices.empty() ? "text" : "menu";
}

Json parameter_json(const service::Control& control, const model::Settings& initial,
                    const formats::ScenarioFile& scenario) {
  const model::Settings& now = scenario.settings;
  const bool is_settled =
      std::count(scenario.settled.begin(), scenario.settled.end(), control.parameter) > 0;
  const model::Parameter& parameter = now.kind().parameter(control.parameter);
  const model::Value before = initial.values()[control.parameter];
  const model::Value value = now.values()[control.parameter];
  Json all = {{"name", parameter.name},
              {"heading", service::heading_of(parameter)},
              {"help", parameter.help},
              {"group", control.group},
              {"isForce", control.is_force},
              {"control", sort_of(control, parameter.domain)},
              {"choices", control.choices},
              {"allowed", model::describe_allowed(parameter)},
              {"initial", model::to_text(before)},
              {"usual", model::to_text(parameter.default_value)},
              {"assumed", parameter.source == model::Source::assumed && !is_settled},
              {"readings", array_of(parameter.readings,
                                    [](const model::Value& one) { return model::to_text(one); })},
              {"idle", service::why_idle(now, parameter)},
              {"values", control.values}};
  if (const std::optional<service::Track>& track = control.track) {
    const model::Range& range = parameter.domain.ranges.front();
    const double number = model::number_in(value).value_or(track->low);
    all["slider"] = {{"low", range.low},
                     {"high", range.high},
                     {"step", track->step},
                     {"trackLow", std::min(track->low, number)},
                     {"trackHigh", std::max(track->high, number)}};
  }
  return all;
}

/// As it would be typed for `vary`.
std::string axis_text(const model::Kind& kind, const model::Axis& axis) {
  std::string text;
  for (const std::size_t parameter : axis.parameters) {
    text += (text.empty() ? "" : "+") + kind.parameter(parameter).name;
  }
  for (std::size_t step = 0; step < axis.steps(); ++step) {
    text += (step == 0 ? "=" : ",") +
            model::as_alternative(kind.parameter(axis.parameters[0]),
                                  axis.unpack(step, 0).value_or(model::Value()));
  }
  return text;
}

/// Leaves in the game only the changes that its rules allow, and says why each other is dropped.
Json drop_what_is_not_allowed(PageFrontEnd& front, formats::ScenarioFile file, Game& game) {
  const model::Kind& kind = file.settings.kind();
  Json dropped = Json::array();
  const auto attempt = [&](const std::string& name, const std::function<void()>& keep) {
    try {
      keep();
    } catch (const model::InputError& error) {
      dropped.push_back({{"name", name}, {"remark", front.remark(front.worded(error.problem()))}});
    }
  };
  for (const auto& given : std::exchange(game.set, {})) {
    attempt(given.first, [&] {
      const model::Change change = formats::parse_change(kind, given.first + "=" + given.second);
      game.set[kind.parameter(change.parameter).name] = given.second;
    });
  }
  // A metric may read a later one, so they are tried one by one only to find those at fault.
  try {
    add_metrics(file, game.metrics);
  } catch (const model::InputError&) {
    for (const std::string& text : std::exchange(game.metrics, {})) {
      attempt(text, [&] {
        add_metrics(file, {text});
        game.metrics.push_back(text);
      });
    }
  }
  return dropped;
}

/// What the page needs of the parser: where each rule lies, and whether a die is like `d66`.
Json outline_of(const model::Kind& kind) {
  Json definitions = Json::array();
  bool has_tens_and_units = false;
  if (!kind.is_built_in()) {
    const language::ReadFile read = language::reader_of(kind.sources);
    formats::SheetShelf shelf(read, {});
    const language::Program program = language::load_program(
        kind.sources.front(), read,
        [&](const model::SheetRequest& request) { return shelf.read(request); });
    for (const language::Function& function : program.functions) {
      if (function.replaced) continue;
      const auto file = static_cast<std::size_t>(function.at.file);
      definitions.push_back({{"name", function.name},
                             {"file", normal_name(program.sources[file].name)},
                             {"firstLine", function.first_line},
                             {"lastLine", function.last_line}});
    }
    language::for_each_expr(program, language::Reach::in_force, [&](const language::Expr& expr) {
      const auto* dice = expr.as<language::DiceLiteral>();
      if (dice != nullptr && language::is_tens_and_units(dice->sides)) has_tens_and_units = true;
    });
  }
  return {{"definitions", definitions}, {"hasTensAndUnits", has_tens_and_units}};
}

/// The same, but without parsing the rules again at each step of a slider.
const Json& remembered_outline_of(const model::Kind& kind) {
  static std::pair<model::SharedKind, Json> last;
  if (last.first.get() != &kind) last = {kind.shared_from_this(), outline_of(kind)};
  return last.second;
}

}  // namespace

Json metric_json(const model::Metric& metric) {
  const bool is_ending = metric.type == model::MetricType::ending;
  return {{"name", metric.name},
          {"heading", service::heading_of(metric)},
          {"role", !metric.is_yes_no() ? "count"
                   : is_ending         ? "ending"
                                       : "chance"},
          {"featured", metric.featured}};
}

Json catalogue(PageFrontEnd& /*front*/, const Json& /*request*/) {
  const auto built_in_json = [](const formats::BuiltIn& built_in) -> Json {
    const formats::ScenarioFile file = formats::parse_scenario(built_in.toml, built_in.name);
    return {{"name", built_in.name},
            {"rules", file.settings.kind().example + ".kd"},
            {"title", file.title},
            {"game", Game{std::string(built_in.name)}}};
  };
  const auto example_json = [](const formats::ExampleRules& example) -> Json {
    const model::SharedKind kind = service::example_kind(std::string(example.name));
    Game game{kind->sources.front().name};
    for (const model::SourceFile& file : kind->sources) game.files[file.name] = file.text;
    return {{"name", example.name}, {"title", kind->summary}, {"game", game}};
  };
  return {{"version", service::version()},
          {"builtIns", array_of(formats::built_ins(), built_in_json)},
          {"examples", array_of(formats::examples(), example_json)},
          {"vocabulary", array_of(language::all_signatures(), signature_json)},
          {"forms", forms_json()}};
}

Json describe(PageFrontEnd& front, const Json& request) {
  Game game = request.at("game").get<Game>();
  const ParsedGame parsed = parse_game(front, game);
  model::Settings initial = parsed.file.settings;
  // An army's box shows what is played, with any counts that the scenario sets.
  if (!initial.values().changed().empty()) {
    for (const model::ArmyInPlay& army : initial.armies()) initial.set(army.name, army.list);
  }
  const Json dropped = drop_what_is_not_allowed(front, parsed.file, game);
  const service::ChangedScenario scenario = read_game(front, game);
  const model::Kind& kind = scenario.settings.kind();

  game.files.insert(parsed.files.begin(), parsed.files.end());
  const auto control_json = [&](const service::Control& control) {
    return parameter_json(control, initial, scenario);
  };
  Json description = {
      {"title", scenario.title},
      {"description", scenario.description},
      {"rules", kind.is_built_in() ? Json() : Json(normal_name(kind.sources.front().name))},
      {"game", game},
      {"dropped", dropped},
      {"parameters", array_of(service::controls_of(initial), control_json)},
      {"metrics", array_of(kind.metrics_with(scenario.metrics), metric_json)},
      {"vary", array_of(scenario.vary, [&](const auto& axis) { return axis_text(kind, axis); })},
      {"expectations", array_of(scenario.expectations, [](const auto& one) { return one.name; })},
      {"notes", front.notes()}};
  description.update(remembered_outline_of(kind));
  return description;
}

}  // namespace killdice::web
