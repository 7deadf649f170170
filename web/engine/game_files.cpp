#include "game_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/encoding.hpp"
#include "formats/limits.hpp"
#include "formats/text.hpp"
#include "game.hpp"
#include "model/wording.hpp"
#include "service/examples.hpp"

namespace killdice::web {
namespace {

/// A browser gives files without their folders, so each is found by its last name.
class LooseFiles : public PageFrontEnd {
 public:
  LooseFiles(const Files& loose) : PageFrontEnd({}), loose_(loose) { add_files(loose); }

  std::string read(const std::string& name, std::size_t most_bytes) override {
    const auto found = loose_.find(base_name(name));
    if (found != loose_.end()) add_files({{normal_name(name), found->second}});
    return PageFrontEnd::read(name, most_bytes);
  }

 private:
  const Files& loose_;
};

/// The scenario with the files that it asks for, as far as its first mistake.
Game game_from(const std::string& scenario, const Files& loose) {
  LooseFiles front(loose);
  bool is_sound = true;
  try {
    service::load_scenario({front, {{scenario}}});
  } catch (const std::runtime_error&) {
    is_sound = false;  // it opens all the same, to be mended
  }
  Game game{scenario, front.take_files_read()};
  if (!is_sound) game.files.insert(loose.begin(), loose.end());
  return game;
}

bool has_file_named(const Game& game, const std::string& name) {
  return std::any_of(game.files.begin(), game.files.end(),
                     [&](const auto& file) { return base_name(file.first) == name; });
}

}  // namespace

Json open_files(PageFrontEnd& front, const Json& request) {
  Files loose;
  for (const Json& file : request.at("files")) {
    const std::string name = base_name(file.at("name").get<std::string>());
    const auto bytes = file.at("bytes").get<std::vector<unsigned char>>();
    std::string storage;
    const std::size_t most =
        formats::is_rules_name(name) ? formats::most_rules_bytes() : formats::kMostScenarioBytes;
    loose[name] = formats::decode(std::string(bytes.begin(), bytes.end()), name, most, storage);
  }
  // The one to open is that which uses most of the others, and a scenario before a rules file.
  std::optional<Game> best;
  const auto rank = [](const Game& game) {
    return std::pair(!formats::is_rules_name(game.scenario), game.files.size());
  };
  for (const auto& file : loose) {
    Game game = game_from(file.first, loose);
    if (!best || rank(game) > rank(*best)) best = std::move(game);
  }
  if (!best) throw model::InputError("there is no file to open");
  for (const auto& file : loose) {
    if (has_file_named(*best, file.first)) continue;
    front.note(fmt::format("{} is left out, since {} does not use it", file.first, best->scenario));
  }
  for (const auto& file : best->files) {
    if (loose.contains(base_name(file.first))) continue;
    front.note(file.first + " was not among the files, so the example of that name stands in");
  }
  return {{"game", *best}, {"notes", front.notes()}};
}

Json as_rules(PageFrontEnd& front, const Json& request) {
  Game game = request.at("game").get<Game>();
  const service::ChangedScenario scenario = read_game(front, game);
  if (scenario.settings.kind().is_built_in()) {
    const service::Rewritten rules = service::as_rules_file(scenario.settings);
    const model::Kind& kind = rules.settings.kind();
    game = {.scenario = kind.sources.front().name, .title = scenario.title};
    for (const model::Expression& own : scenario.metrics)
      game.metrics.push_back(own.name + ": " + own.body);
    for (const model::SourceFile& file : kind.sources) game.files[file.name] = file.text;
    for (std::size_t i = 0; i < kind.parameters.size(); ++i) {
      const model::Value& value = rules.settings.values()[i];
      if (value == kind.parameters[i].default_value) continue;
      game.set[kind.parameters[i].name] = model::to_text(value);
    }
    if (!rules.lost.empty()) {
      front.note(fmt::format("{} cannot be set to {}; edit its rules to suit", game.scenario,
                             model::list_of(rules.lost, "or")));
    }
  }
  return {{"game", game}, {"notes", front.notes()}};
}

Json save_game(PageFrontEnd& front, const Json& request) {
  const Game game = request.at("game").get<Game>();
  const std::string name = stem_of(game) + ".toml";
  return {{"scenario", name}, {"files", files_for(read_game(front, game), name)}};
}

}  // namespace killdice::web
