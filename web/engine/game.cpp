#include "game.hpp"

#include <algorithm>
#include <deque>
#include <filesystem>

#include "formats/own_metrics.hpp"
#include "formats/shell.hpp"
#include "formats/text.hpp"
#include "service/commands/sweep/command.hpp"
#include "service/core/registry.hpp"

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

void add_metrics(formats::ScenarioFile& file, const std::vector<std::string>& metrics) {
  std::vector<formats::MetricLine> lines;
  for (const std::string& text : metrics) {
    const std::size_t colon = text.find(':');
    if (colon == std::string::npos) {
      throw model::InputError(formats::shown(text) + " has no name; write NAME: FORMULA");
    }
    const std::string name(formats::trim(std::string_view(text).substr(0, colon)));
    lines.push_back(
        {name, name, std::string(formats::trim(std::string_view(text).substr(colon + 1)))});
  }
  if (!lines.empty())
    file.metrics = formats::read_own_metrics(file.settings.kind(), file.metrics, lines);
}

Files files_for(const formats::ScenarioFile& file, const std::string& name) {
  formats::ScenarioFile written = file;
  written.swaps.clear();  // the rules, as they are kept, name the files that were swapped in
  Files files = {{name, formats::write_scenario(written)}};
  for (const model::SourceFile& source : file.settings.kind().sources) {
    files[normal_name(source.name)] = source.text;
  }
  return files;
}

std::string stem_of(const Game& game) {
  return std::filesystem::path(game.scenario).stem().string();
}

void Asking::add_game(const Game& game, service::Field changes) {
  ParsedGame parsed = parse_game(front_, game);
  if (game.title) parsed.file.title = *game.title;
  add_metrics(parsed.file, game.metrics);
  std::string name = game.scenario;
  // Only a scenario file can name metrics for every command, so the command line gets one.
  if (!game.metrics.empty()) {
    // Of two scenarios, each has changes of its own, and the first is the pinned one.
    const bool is_pinned = changes != service::Field::set && request_.scenarios.empty();
    name = stem_of(game) + (is_pinned ? "-pinned" : "") + "-metrics.toml";
    parsed.files = files_for(parsed.file, name);
  }
  request_.scenarios.push_back({.name = name, .file = std::move(parsed.file)});
  files_.merge(parsed.files);
  line_ += " " + formats::shell_operand(name);
  for (const auto& [key, value] : game.set) add_field(changes, key + "=" + value);
}

void Asking::add_fields(const Json& fields) {
  for (const Json& given : fields) {
    const std::string name = given.at(0).get<std::string>();
    const std::optional<service::Field> field = service::find_field(name);
    // The page shares out a job by itself.
    if (!field || field == service::SweepField::shard) {
      throw model::InputError("a question on the page cannot have the field " + name);
    }
    add_field(*field, given.at(1).get<std::string>());
  }
}

void Asking::add_field(service::Field field, const std::string& text) {
  // The answers on the way to a sharp one have fewer trials than their question.
  if (field == service::Field::trials) {
    std::erase_if(request_.fields, [&](const auto& given) { return given.field == field; });
  }
  request_.fields.push_back({field, text});
}

std::string Asking::command_line() const {
  std::string line = line_;
  for (const service::Request::Given& given : request_.fields) {
    line += " --" + std::string(given.field.name);
    if (!given.text.empty()) line += " " + formats::shell_quoted(given.text);
  }
  return line;
}

service::ChangedScenario read_game(PageFrontEnd& front, const Game& game) {
  Asking asking(front, "init");
  asking.add_game(game);
  service::Request request = asking.request();
  request.scenarios.front().name = game.scenario;  // which is the title, if it has no other
  return service::read_scenario(request);
}

}  // namespace killdice::web
