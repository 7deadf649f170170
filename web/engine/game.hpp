#pragma once

#include <optional>
#include <string>
#include <vector>

#include "page_front_end.hpp"
#include "service/reading/read_scenario.hpp"

namespace killdice::web {

/// A scenario as it stands on the page.
struct Game {
  std::string scenario;
  Files files{};
  std::map<std::string, std::string> set{};
  std::vector<std::string> metrics{};
  std::optional<std::string> title{};
};

void from_json(const Json& json, Game& game);
void to_json(Json& json, const Game& game);

/// A game's scenario as its files have it, before the game's own changes.
struct ParsedGame {
  formats::ScenarioFile file;
  /// Those that it needs.
  Files files;
};

/// The last few are remembered, since a slider changes no file. Throws InputError.
ParsedGame parse_game(PageFrontEnd& front, const Game& game);

/// Each `NAME: FORMULA` replaces any of the file's of that name. Throws InputError.
void add_metrics(formats::ScenarioFile& file, const std::vector<std::string>& metrics);

/// The scenario written out under this name, and the rules that it names.
Files files_for(const formats::ScenarioFile& file, const std::string& name);

/// "wall" for rules/wall.kd.
std::string stem_of(const Game& game);

/// A request, and the command line that makes it.
class Asking {
 public:
  Asking(PageFrontEnd& front, const std::string& command)
      : front_(front), request_{front}, line_("killdice " + command) {}

  /// The game's values are given as `changes`.
  void add_game(const Game& game, service::Field changes = service::Field::set);
  /// Each `[name, text]`.
  void add_fields(const Json& fields);
  void add_field(service::Field field, const std::string& text);

  const service::Request& request() const { return request_; }
  std::string command_line() const;
  /// Those that the command reads.
  const Files& files() const { return files_; }

 private:
  PageFrontEnd& front_;
  service::Request request_;
  /// The command line as far as its options.
  std::string line_;
  Files files_;
};

/// With all the game's changes made, and a title.
service::ChangedScenario read_game(PageFrontEnd& front, const Game& game);

}  // namespace killdice::web
