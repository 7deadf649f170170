#include "service/players/words.hpp"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "exact/best_play.hpp"
#include "exact/cost.hpp"
#include "formats/strategy_file.hpp"
#include "model/errors.hpp"
#include "model/wording.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

using model::How;

std::string saved_way_words(const model::Way& way, const model::Aim& aim) {
  const model::Strategy& strategy = *way.strategy;
  std::string words = "by the strategy in " + folder_to_show(way.folder);
  if (strategy.aim != aim.name) words += ", which was made for " + strategy.aim;
  if (strategy.practice == 0) return words + " (solved exactly, for the settings that it had then)";
  return words + fmt::format(" (the best found in {} of practice{})",
                             grouped_count(strategy.practice, "trial"),
                             way.reply_gained.empty()
                                 ? ""
                                 : "; a fresh reply to it then gained " + way.reply_gained);
}

std::string way_words(const model::Way& way, const model::Aim& aim, Found found,
                      const std::string& practice) {
  if (way.how == How::usual) return "by the usual options, whatever the aim";
  if (way.how == How::random) return "at random, whatever the aim";
  if (way.how == How::saved) return saved_way_words(way, aim);
  if (found == Found::optimal) return "by the optimal strategy";
  const std::string learned = "by the best found in " + practice + " of practice";
  return found == Found::learned
             ? learned
             : "by the best strategy where nothing is hidden, and elsewhere " + learned;
}

}  // namespace

std::string folder_to_show(std::string folder) {
  if (folder.ends_with(std::string("/") + formats::kStrategyFile)) folder.erase(folder.rfind('/'));
  folder.erase(folder.find_last_not_of('/') + 1);
  return std::filesystem::path(folder).filename().string();
}

std::string play_as_typed(const model::Settings& settings) {
  const model::Choices& choices = settings.kind().choices;
  std::vector<std::string> parts;
  for (int side = 0; side < model::kSides; ++side) {
    const model::Way& way = settings.play().sides[side];
    if (!choices.is_asked(side)) continue;
    parts.push_back(choices.sides[side] + "=" +
                    (way.strategy ? fmt::format("{} ({:08x})", folder_to_show(way.folder),
                                                way.strategy->identity >> 32)
                                  : way.word()));
  }
  if (settings.play().practice)
    parts.push_back(fmt::format("practice {}", *settings.play().practice));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string gain_text(const analysis::Estimate& gain, bool of_a_chance) {
  const double scale = of_a_chance ? 100 : 1;
  const double margin = gain.interval ? scale * gain.interval->longer_arm(gain.mean) : 0;
  if (gain.mean == 0 && margin == 0) return "nothing";
  // One figure of the margin, or else three of the gain.
  const double unit = margin > 0 ? margin : std::abs(scale * gain.mean) / 100;
  const int decimals = std::clamp(static_cast<int>(-std::floor(std::log10(unit))),
                                  of_a_chance ? 1 : 0, kMostDecimals);
  return fmt::format("{}{}{}{}", decimal_text(scale * gain.mean, decimals), margin > 0 ? " " : "",
                     margin_text(margin, decimals), of_a_chance ? " points" : "");
}

std::string how_they_played(const model::Scenario& scenario, Found found,
                            const std::string& practice) {
  const model::Choices& choices = scenario.kind->choices;
  std::vector<std::string> wants;
  std::array<std::string, model::kSides> ways;
  std::vector<std::string> each;
  for (int side = 0; side < model::kSides; ++side) {
    if (!choices.is_asked(side)) continue;
    wants.push_back(fmt::format("{} for {}", side == 0 ? "high" : "low", choices.sides[side]));
    ways[side] = way_words(scenario.play.sides[side], scenario.aim, found, practice);
    each.push_back(choices.sides[side] + " " + ways[side]);
  }
  return fmt::format("The aim is {}: {}. Choices were made {}.", scenario.aim.name,
                     model::list_of(wants, "and"),
                     each.size() == 1     ? ways[0] + ways[1]
                     : ways[0] == ways[1] ? "on both sides " + ways[0]
                                          : fmt::format("for {}, and for {}", each[0], each[1]));
}

std::string what_replies_gained(const model::Scenario& scenario, const analysis::Gains& gains) {
  std::vector<std::string> each;
  bool has_fallen_short = false;
  for (int side = 0; side < model::kSides; ++side) {
    if (const std::optional<analysis::Estimate>& gain = gains[side]) {
      has_fallen_short |=
          gain->interval && gain->interval->high < -2 * gain->interval->longer_arm(gain->mean);
      each.push_back(fmt::format("{} for {}",
                                 gain_text(*gain, analysis::aims_at_a_chance(scenario)),
                                 scenario.kind->choices.sides[side]));
    }
  }
  return "a fresh reply gained " + model::list_of(each, "and") +
         (has_fallen_short ? " (a reply that is below 0 learned too little to be a hard test)"
                           : "");
}

std::string what_is_hidden(const model::Scenario& scenario, const std::stop_token& stop) {
  const std::string start =
      "Something that matters is hidden from a player, so the strategy was learned, and its odds "
      "were then worked out exactly.";
  try {
    const double value = exact::value_seeing_all(scenario, stop);
    return fmt::format("{} Players who saw everything would get {}.", start,
                       figure_of({.mean = value}, analysis::aims_at_a_chance(scenario)).text());
  } catch (const model::Refusal&) {
    return start + " What players who saw everything would get is too large to work out.";
  } catch (const model::Fault&) {
    return start + " Players who saw everything might never finish.";
  } catch (const exact::Stopped&) {
    throw analysis::Stopped();
  }
}

}  // namespace killdice::service
