#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "calls.hpp"
#include "formats/names.hpp"
#include "formats/text.hpp"
#include "game.hpp"
#include "model/wording.hpp"
#include "service/commands/catalogue/examples.hpp"

namespace killdice::web {
namespace {

using Lines = std::vector<std::string>;

constexpr std::string_view kExpectHeading = "[[expect]]";

/// What is worth taking along of the game's scenario: all of the designer's own file, or else the
/// built-in one's expectations.
std::string scenario_text(const Game& game) {
  if (game.files.contains(game.scenario)) return game.files.at(game.scenario);
  const std::string_view toml = formats::find_built_in(game.scenario)->toml;
  return "\n# What was expected of the built-in game. Delete an entry that no longer fits your "
         "rules.\n" +
         std::string(toml.substr(std::min(toml.find(kExpectHeading), toml.size())));
}

bool is_live(const std::string& line) {
  const std::string_view text = formats::trim(line);
  return !text.empty() && !text.starts_with('#');
}

bool is_heading(const std::string& line) { return formats::trim(line).starts_with('['); }

/// Makes a comment of a line, or of the whole expectation that it is in, which would otherwise say
/// something else. False if that changes nothing.
bool set_aside(Lines& lines, Lines::iterator line) {
  auto first = line;
  while (first != lines.begin() && !is_heading(*first)) --first;
  const bool is_expectation = formats::trim(*first).starts_with(kExpectHeading);
  if (!is_expectation) first = line;
  const auto last = is_expectation ? std::find_if(line + 1, lines.end(), is_heading) : line + 1;
  const bool changes = std::any_of(first, last, is_live);
  for (; first != last; ++first) {
    if (is_live(*first)) first->insert(0, "# ");
  }
  return changes;
}

/// Adds `text` to the game, as a scenario of its rules file, and gives what that now says. The
/// names in it still serve, since a dot matches an underscore. What the rules lack becomes a
/// comment.
std::optional<formats::ScenarioFile> add_scenario(PageFrontEnd& front, Game& game,
                                                  const std::string& name,
                                                  const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  const auto first_table = std::find_if(lines.begin(), lines.end(), is_heading);
  for (auto line = lines.begin(); line != first_table; ++line) {
    const std::string key = formats::fold(line->substr(0, line->find('=')));
    if (key == "kind" || key == "extends") set_aside(lines, line);
  }
  lines.insert(lines.begin(), fmt::format("rules = \"{}\"", game.scenario));

  front.add_files({{name, text}});  // so that a remark has its place in that file
  const auto read = [&](const std::string& file) { return game.files.at(normal_name(file)); };
  for (;;) {
    std::string toml;
    for (const std::string& line : lines) toml += line + "\n";
    try {
      formats::ScenarioFile file = formats::parse_scenario(toml, name, {}, read);
      game.scenario = name;
      game.files[name] = toml;
      return file;
    } catch (const model::InputError& error) {
      const Json remark = front.remark(error.what());
      const auto line = remark.value("/place/line"_json_pointer, std::ptrdiff_t{0});
      const auto cause = remark.at("message").get<std::string>();
      if (line < 2 || line > std::ssize(lines) || !set_aside(lines, lines.begin() + line - 1)) {
        front.note(fmt::format("{} is left behind, all but its numbers: {}", name, cause));
        return std::nullopt;
      }
      front.note(fmt::format("Line {} of {} is now a comment, since {} cannot take it: {}", line,
                             name, game.scenario, cause.substr(0, cause.find(';'))));
    }
  }
}

}  // namespace

Json as_rules(PageFrontEnd& front, const Json& request) {
  const Game built_in = request.at("game").get<Game>();
  const service::ChangedScenario scenario = read_game(front, built_in);
  if (!scenario.settings.kind().is_built_in()) {
    throw model::InputError(built_in.scenario + " has a rules file already");
  }
  const service::Rewritten rules = service::as_rules_file(scenario.settings);
  const model::Kind& kind = rules.settings.kind();
  const std::string& rules_name = kind.sources.front().name;
  if (!rules.lost.empty()) {
    front.note(fmt::format("{} cannot be set to {}; edit its rules to suit", rules_name,
                           model::list_of(rules.lost, "or")));
  }

  Game game{.scenario = rules_name, .title = scenario.title};
  for (const model::SourceFile& file : kind.sources) game.files[file.name] = file.text;
  // Only what the designer wrote is worth a note if it cannot come along.
  PageFrontEnd unheard({});
  PageFrontEnd& told = built_in.files.contains(built_in.scenario) ? front : unheard;
  const formats::ScenarioFile written =
      add_scenario(told, game, stem_of(built_in) + ".toml", scenario_text(built_in))
          .value_or(formats::ScenarioFile{model::Settings(kind)});
  for (std::size_t i = 0; i < kind.parameters.size(); ++i) {
    const model::Value& value = rules.settings.values()[i];
    if (value == written.settings.values()[i]) continue;
    game.set[kind.parameter(i).name] = model::to_text(value);
  }
  // The page has its own. These are any that the scenario had from a file that it extended.
  for (const model::Expression& own : parse_game(front, built_in).file.metrics) {
    const auto is_it = [&](const model::Expression& other) { return other.name == own.name; };
    if (std::any_of(written.metrics.begin(), written.metrics.end(), is_it)) continue;
    game.metrics.push_back(own.name + ": " + own.body);
  }
  game.metrics.insert(game.metrics.end(), built_in.metrics.begin(), built_in.metrics.end());

  Json renamed = Json::object();
  for (const model::Parameter& parameter : scenario.settings.kind().parameters) {
    const auto now = formats::match_parameter(kind, parameter.name);
    if (now) renamed[parameter.name] = kind.parameter(*now).name;
  }
  return {{"game", game}, {"notes", front.notes()}, {"rules", rules_name}, {"renamed", renamed}};
}

}  // namespace killdice::web
