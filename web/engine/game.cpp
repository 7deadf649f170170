#include "game.hpp"

#include <algorithm>
#include <deque>

#include "formats/shell.hpp"

namespace killdice::web {
namespace {

/// Both sides of a comparison, and a text or two before the last edit.
constexpr std::size_t kRememberedGames = 4;

}  // namespace

void from_json(const Json& json, Game& game) {
  game.scenario = normal_name(json.at("scenario").get<std::string>());
  for (const auto& [name, text] : json.value("files", Files()))
    game.files[normal_name(name)] = text;
  game.set = json.value("set", game.set);
  game.metrics = json.value("metrics", game.metrics);
  if (json.contains("title")) game.title = json["title"].get<std::string>();
}

void to_json(Json& json, const Game& game) {
  json = {{"scenario", game.scenario},
          {"files", game.files},
          {"set", game.set},
          {"metrics", game.metrics}};
  if (game.title) json["title"] = *game.title;
}

ParsedGame parse_game(PageFrontEnd& front, const Game& game) {
  static std::deque<std::pair<Game, ParsedGame>> remembered;
  front.add_files(game.files);
  for (const auto& [known, parsed] : remembered) {
    if (known.scenario != game.scenario || known.files != game.files) continue;
    front.add_files(parsed.files);
    return parsed;
  }
  front.take_files_read();
  formats::ScenarioFile file = service::load_scenario({front, {{game.scenario}}});
  if (remembered.size() == kRememberedGames) remembered.pop_back();
  remembered.emplace_front(game, ParsedGame{std::move(file), front.take_files_read()});
  return remembered.front().second;
}

void Asking::add_game(const Game& game, service::Field changes) {
  ParsedGame parsed = parse_game(front_, game);
  if (game.title) parsed.file.title = *game.title;
  request_.scenarios.push_back({.name = game.scenario, .file = std::move(parsed.file)});
  files_.merge(parsed.files);
  line_ += " " + formats::shell_operand(game.scenario);
  for (const auto& [name, value] : game.set) add_field(changes, name + "=" + value);
}

void Asking::add_fields(const Json& fields) {
  const auto& names = service::kFieldNames;
  for (const Json& given : fields) {
    const std::string name = given.at(0).get<std::string>();
    const auto* const found = std::find(names.begin(), names.end(), name);
    // The page shares out a job by itself.
    if (found == names.end() || name == service::name_of(service::Field::shard)) {
      throw model::InputError("a question on the page cannot have the field " + name);
    }
    add_field(static_cast<service::Field>(found - names.begin()), given.at(1).get<std::string>());
  }
}

void Asking::add_field(service::Field field, const std::string& text) {
  request_.fields.push_back({field, text});
  options_ += " --" + std::string(service::name_of(field)) + " " + formats::shell_quoted(text);
}

service::ChangedScenario read_game(PageFrontEnd& front, const Game& game) {
  Asking asking(front, "init");
  asking.add_game(game);
  return service::read_scenario(asking.request());
}

}  // namespace killdice::web
