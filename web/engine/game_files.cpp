#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "calls.hpp"
#include "formats/encoding.hpp"
#include "formats/limits.hpp"
#include "formats/scenario_editor.hpp"
#include "formats/sheets/shelf.hpp"
#include "formats/text.hpp"
#include "game.hpp"
#include "model/wording.hpp"
#include "service/files_to_send.hpp"
#include "sheets.hpp"

namespace killdice::web {
namespace {

/// A browser gives files without their folders, so each is found by its last name.
class LooseFiles : public PageFrontEnd {
 public:
  LooseFiles(const Files& loose) : PageFrontEnd({}), loose_(loose) { add_files(loose); }

  /// No example stands in here: the designer's file of that name may be another game altogether.
  std::string read(const std::string& name, std::size_t most_bytes) override {
    const auto found = loose_.find(base_name(name));
    if (found == loose_.end()) {
      missing = base_name(name);
      throw model::InputError(name + " was not given");
    }
    add_files({{normal_name(name), found->second}});
    return PageFrontEnd::read(name, most_bytes);
  }

  std::string missing;

 private:
  const Files& loose_;
};

struct Candidate {
  Game game;
  bool is_sound = true;
  /// A file that it names, and that was not given.
  std::string missing{};

  /// The one to open is that which uses most of the others, and a scenario before a rules file.
  auto rank() const {
    return std::tuple(game.files.size(), is_sound || !missing.empty(),
                      !formats::is_rules_name(game.scenario));
  }
};

/// Notepad saves firefight.kd as firefight.kd.txt.
bool is_named_as_a_game(const std::string& name) {
  std::string lower = formats::lower_case(name);
  if (lower.ends_with(".txt")) lower.resize(lower.rfind('.'));
  return lower.ends_with(".kd") || lower.ends_with(".toml");
}

bool has_file_named(const Game& game, const std::string& name) {
  return std::any_of(game.files.begin(), game.files.end(),
                     [&](const auto& file) { return base_name(file.first) == name; });
}

/// Whether one of the game's files has this name in quotes, perhaps after a folder.
bool mentions(const Game& game, const std::string& name) {
  return std::any_of(game.files.begin(), game.files.end(), [&](const auto& file) {
    const auto follows = [&](char mark) { return formats::contains(file.second, mark + name); };
    return follows('"') || follows('\'') || follows('/');
  });
}

/// Reading stops at a mistake, so these are the files that it may have gone on to ask for.
void add_files_mentioned(Candidate& candidate, const Files& loose) {
  Game& game = candidate.game;
  const auto lacks = [&](const std::string& name) {
    return !has_file_named(game, name) && mentions(game, name);
  };
  for (std::size_t had = 0; had != game.files.size();) {
    had = game.files.size();
    for (const auto& file : loose) {
      if ((is_named_as_a_game(file.first) || formats::is_sheet_name(file.first)) &&
          lacks(file.first))
        game.files.insert(file);
    }
  }
  // An example would stand in for such a file, unasked, once the mistake was mended.
  for (const formats::ExampleRules& example : formats::examples()) {
    const std::string name = std::string(example.name) + ".kd";
    if (candidate.missing.empty() && lacks(name)) candidate.missing = name;
  }
}

/// The scenario with the files that it asks for. One with a mistake opens too, to be mended, if it
/// looks like a game at all.
std::optional<Candidate> game_from(const std::string& scenario, const Files& loose) {
  LooseFiles front(loose);
  bool is_sound = true;
  try {
    service::load_scenario({front, {{scenario}}});
  } catch (const std::runtime_error&) {
    is_sound = false;
  }
  Candidate candidate{{scenario, front.take_files_read()}, is_sound, front.missing};
  if (is_sound) return candidate;
  if (!is_named_as_a_game(scenario) && front.missing.empty() &&
      !formats::has_a_play_function(loose.at(scenario), scenario)) {
    return std::nullopt;
  }
  add_files_mentioned(candidate, loose);
  return candidate;
}

/// A game goes into links and copies of the page, which must not say where its files were kept.
Game without_folders(Game game) {
  drop_other_tabs(game);
  std::vector<model::SourceFile> files;
  for (const auto& [name, text] : std::exchange(game.files, {})) files.push_back({name, text});
  for (const auto& file : service::files_to_send(files, game.scenario, game.scenario))
    game.files[file.name] = file.text;
  return game;
}

/// Spreadsheets that come alone are for the game that is open, whose rules must name them.
Game with_sheets(Game game, const Files& sheets) {
  for (const auto& [given, text] : sheets) {
    // A browser calls the second download of a file "army (1).xlsx".
    const std::size_t number = given.rfind(" (");
    const bool is_a_copy = !mentions(game, given) && number != std::string::npos &&
                           given.find_first_not_of("0123456789", number + 2) == given.rfind(").");
    const std::string name =
        is_a_copy ? given.substr(0, number) + given.substr(given.rfind('.')) : given;
    for (auto& [own, old] : game.files) {
      if (base_name(own) == name) old = text;
    }
    if (has_file_named(game, name)) continue;
    if (!mentions(game, name)) {
      throw model::InputError(fmt::format(
          "the rules that are open do not read {0}; give it the name of the file that it replaces, "
          "or add such a line as UNITS = sheet(\"{0}\"), and open it again",
          name));
    }
    // The rules may name it in a folder.
    Files all = sheets;
    for (const auto& [own, kept] : game.files) all.emplace(base_name(own), kept);
    if (const std::optional<Candidate> found = game_from(base_name(game.scenario), all))
      game.files.insert(found->game.files.begin(), found->game.files.end());
  }
  drop_other_tabs(game);
  return game;
}

}  // namespace

Json open_files(PageFrontEnd& front, const Json& request) {
  Files loose;
  std::vector<std::string> names;
  for (const Json& file : request.at("files")) {
    const std::string& name = names.emplace_back(base_name(file.at("name").get<std::string>()));
    if (file.contains("parts")) {
      loose[name] = workbook_from_parts(front, name, file["parts"]);
      continue;
    }
    const auto bytes = file.at("bytes").get<std::vector<unsigned char>>();
    std::string storage;
    const std::size_t most = std::min(formats::most_bytes_of(name), formats::kMostScenarioBytes);
    try {
      loose[name] = formats::decode(std::string(bytes.begin(), bytes.end()), name, most, storage);
    } catch (const model::InputError&) {
      // A picture that comes with a game is left out, like any other file that it does not use.
      if (is_named_as_a_game(name) || formats::is_sheet_name(name) ||
          request.at("files").size() == 1)
        throw;
    }
  }
  if (request.contains("game") && std::all_of(names.begin(), names.end(), formats::is_sheet_name))
    return {{"game", with_sheets(request["game"].get<Game>(), loose)},
            {"notes", front.notes()},
            {"isUpdate", true}};
  std::optional<Candidate> best;
  for (const auto& file : loose) {
    if (formats::is_sheet_name(file.first)) continue;
    std::optional<Candidate> candidate = game_from(file.first, loose);
    if (candidate && (!best || candidate->rank() > best->rank())) best = std::move(candidate);
  }
  if (!best) {
    throw model::InputError("there is no scenario (.toml) and no rules file (.kd) in " +
                            model::list_of(names, "or"));
  }
  for (const std::string& name : names) {
    if (has_file_named(best->game, name)) continue;
    front.note(fmt::format("{} is left out, since {} does not use it", name, best->game.scenario));
  }
  Json opened = {{"game", without_folders(best->game)}, {"notes", front.notes()}};
  if (!best->missing.empty()) opened["missing"] = best->missing;
  return opened;
}

Json save_game(PageFrontEnd& front, const Json& request) {
  const Game game = request.at("game").get<Game>();
  service::ChangedScenario wanted = read_game(front, game);
  ParsedGame parsed = parse_game(front, game);
  const std::vector<model::SourceFile>& rules = wanted.settings.kind().sources;
  const bool is_rules = !rules.empty() && normal_name(rules.front().name) == game.scenario;
  if (is_rules || !parsed.files.contains(game.scenario)) {
    const std::string name = stem_of(game) + ".toml";
    return {{"scenario", name}, {"files", files_for(wanted, name)}};
  }
  // The designer's own scenario keeps its comments and its order.
  wanted.title = game.title.value_or(parsed.file.title);
  std::string& text = parsed.files.at(game.scenario);
  text = formats::edit_scenario(text, game.scenario, wanted, service::reader_of(front));
  return {{"scenario", game.scenario}, {"files", parsed.files}};
}

}  // namespace killdice::web
