#include "formats/play.hpp"

#include <fmt/format.h>

#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/strategy_file.hpp"
#include "formats/text.hpp"
#include "formats/toml_spelling.hpp"
#include "formats/values.hpp"
#include "model/wording.hpp"

namespace killdice::formats {
namespace {

/// In the order of model::How.
const std::vector<std::string> kWays = {"best", "usual", "random"};

std::string strategy_in(const std::string& folder, const ReadRules& read) {
  std::string text;
  try {
    text = read(folder.ends_with(kStrategyFile) ? folder : folder + "/" + kStrategyFile);
  } catch (const model::InputError&) {
    const std::string near = suggest(folder, kWays);
    throw model::InputError(fmt::format(
        "{} is not best, usual or random, or a folder with a {}; {}", shown(folder), kStrategyFile,
        near.empty() ? "for a folder, give the --out of a finished run of tactics" : near));
  }
  if (text.size() > kMostStrategyBytes)
    throw model::InputError(folder + ": its strategy is too large to be one that tactics wrote");
  return text;
}

}  // namespace

int parse_side(const model::Choices& choices, std::string_view name) {
  std::vector<std::string> names;
  for (const std::string& side : choices.sides) {
    if (!side.empty()) names.push_back(side);
  }
  if (const auto found = match_word(unquote(name), names))
    return names[*found] == choices.sides[0] ? 0 : 1;
  const std::string near = suggest(name, names);
  throw model::InputError(fmt::format("there is no side called {}; {}", shown(name),
                                      near.empty() ? "give " + model::list_of(names, "or") : near));
}

void set_play(model::Settings& settings, std::optional<int> side, std::string_view how,
              const ReadRules& read) {
  const model::Choices& choices = settings.kind().choices;
  const std::string text(unquote(how));
  std::array<std::optional<model::Way>, model::kSides> ways;
  const auto word = std::find(kWays.begin(), kWays.end(), lower_case(text));
  if (word != kWays.end()) {
    ways.fill(model::Way{static_cast<model::How>(word - kWays.begin())});
  } else {
    const std::string strategy = strategy_in(text, read);
    ways = model::at_place(text, [&] { return parse_strategy(choices, strategy); });
  }
  for (int own = 0; own < model::kSides; ++own) {
    if (side.value_or(own) != own || !choices.is_asked(own)) continue;
    if (!ways[own]) {
      throw model::InputError(
          fmt::format("{}: the decisions have changed since this strategy was found: {} had none "
                      "then; run tactics again",
                      text, choices.sides[own]));
    }
    settings.play().sides[own] = *ways[own];
    if (ways[own]->strategy) settings.play().sides[own].folder = text;
  }
}

std::uint64_t parse_practice(std::string_view text) {
  return parse_count(text, model::kLeastPractice, model::kMostPractice);
}

std::string write_play(const model::Settings& settings) {
  const model::Choices& choices = settings.kind().choices;
  if (choices.empty() || match_parameter(settings.kind(), "play")) return {};
  std::string out =
      "\n# How each side chooses: best, usual, random, or a folder that tactics wrote.\n[play]\n";
  for (int side = 0; side < model::kSides; ++side) {
    const model::Way& way = settings.play().sides[side];
    if (choices.is_asked(side))
      out += fmt::format("{} = {}\n", as_key(choices.sides[side]),
                         in_quotes(way.strategy ? way.folder : way.word()));
  }
  if (settings.play().practice) out += fmt::format("practice = {}\n", *settings.play().practice);
  return out;
}

}  // namespace killdice::formats
