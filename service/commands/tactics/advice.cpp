#include "service/commands/tactics/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/tactics/summary.hpp"
#include "model/display.hpp"
#include "model/wording.hpp"
#include "service/players/words.hpp"
#include "service/wording/numbers.hpp"

namespace killdice::service {
namespace {

using analysis::Census;
using analysis::Pick;
using analysis::Preference;
using analysis::SeenTest;
using For = Preference::For;

const model::ChoiceSite& site_in(const analysis::Tactics& found, int decision) {
  return found.scenario.kind->choices.sites[model::site_of(decision)];
}

std::vector<std::string> texts_of(const Census& census, const std::vector<int>& sights) {
  std::vector<std::string> texts;
  texts.reserve(sights.size());
  for (const int sight : sights) texts.push_back(census.sights[sight].text);
  return texts;
}

std::string mix_words(const Census& census, const Pick& pick, std::size_t most) {
  std::vector<std::string> parts;
  for (const auto& [look, share] : pick.mix) {
    if (parts.size() < most)
      parts.push_back(census.looks[look].text + " " + percent_text(share, 0));
  }
  return fmt::format("{}{}", fmt::join(parts, ", "), pick.mix.size() > most ? ", …" : "");
}

std::string preference_words(const Census& census, const Preference& preference) {
  if (preference.what == For::usual) return "the usual option";
  if (preference.what == For::other_than_usual) return "any but the usual option";
  const std::string& fact = census.facts[preference.fact];
  if (preference.what != For::order) {
    const char* end = preference.what == For::most ? "highest" : "lowest";
    return fact.empty() ? fmt::format("the {} on offer", end)
                        : fmt::format("the one with the {} {}", end, fact);
  }
  const std::string order =
      fmt::format("{}", fmt::join(texts_of(census, preference.order), ", or else "));
  return fact.empty() ? order : fmt::format("one whose {} is {}", fact, order);
}

std::string pick_words(const Census& census, const Pick& pick) {
  constexpr std::size_t kLongestMix = 8;
  if (!pick.mix.empty()) return "mix at random: " + mix_words(census, pick, kLongestMix);
  if (pick.preferences.empty()) return "take any";
  std::vector<std::string> parts;
  parts.reserve(pick.preferences.size());
  for (const Preference& preference : pick.preferences)
    parts.push_back(preference_words(census, preference));
  return fmt::format("take {}", fmt::join(parts, "; if that leaves a choice, "));
}

/// For a square of a card.
std::string pick_brief(const Census& census, const Pick& pick) {
  constexpr std::size_t kLongestMix = 3;
  if (pick.per_battle == 0) return "";
  if (!pick.mix.empty()) return mix_words(census, pick, kLongestMix);
  if (pick.preferences.empty()) return "any";
  const Preference& first = pick.preferences[0];
  if (first.what == For::usual) return "usual";
  if (first.what == For::other_than_usual) return "not usual";
  const std::string& fact = census.facts[first.fact];
  if (first.what != For::order)
    return fmt::format("{}{}{}", first.what == For::most ? "highest" : "lowest",
                       fact.empty() ? "" : " ", fact);
  const std::string& text = census.sights[first.order[0]].text;
  return (text == "yes" || text == "no") && !fact.empty() ? fact + " " + text : text;
}

/// The tests of one thing are joined, as in "men is 3 to 5".
std::string when_words(const model::ChoiceSite& site, const Census& census,
                       const std::vector<SeenTest>& tests) {
  struct Known {
    std::optional<int> least;
    std::optional<int> most;
    std::optional<int> sight;
    std::vector<int> ruled_out;
  };
  std::map<int, Known> things;
  std::vector<std::string> comparisons;
  for (const SeenTest& test : tests) {
    if (test.is == SeenTest::Is::below) {
      comparisons.push_back(fmt::format("{} is {} {}", site.looks_at[test.seen],
                                        test.holds ? "less than" : "at least",
                                        site.looks_at[test.against]));
    } else if (test.is == SeenTest::Is::at_most) {
      (test.holds ? things[test.seen].most : things[test.seen].least) =
          test.against + (test.holds ? 0 : 1);
    } else if (test.holds) {
      things[test.seen].sight = test.against;
    } else {
      things[test.seen].ruled_out.push_back(test.against);
    }
  }
  std::vector<std::string> parts;
  for (const auto& [seen, known] : things) {
    std::set<int> numbers;
    std::set<int> left;
    for (const Census::Situation& situation : census.situations) {
      const int sight = situation.seen[seen];
      if (const auto number = census.sights[sight].number;
          number && *number >= known.least.value_or(*number) &&
          *number <= known.most.value_or(*number))
        numbers.insert(*number);
      if (std::count(known.ruled_out.begin(), known.ruled_out.end(), sight) == 0)
        left.insert(sight);
    }
    std::string is;
    if (known.sight || left.size() == 1) {
      is = census.sights[known.sight.value_or(*left.begin())].text;
    } else if (!known.least && !known.most) {
      is = "not " + model::list_of(texts_of(census, known.ruled_out), "or");
    } else if (numbers.size() == 1) {
      is = std::to_string(*numbers.begin());
    } else {
      is = known.least && known.most ? fmt::format("{} to {}", *known.least, *known.most)
           : known.least             ? fmt::format("{} or more", *known.least)
                                     : fmt::format("{} or less", known.most.value_or(0));
    }
    parts.push_back(site.looks_at[seen] + " is " + is);
  }
  parts.insert(parts.end(), comparisons.begin(), comparisons.end());
  return "If " + model::list_of(parts, "and") + ",";
}

std::string heading_line(const analysis::Tactics& found, const Census& census) {
  const model::ChoiceSite& site = site_in(found, census.decision);
  std::string sees =
      "Looks at " + (site.looks_at.empty() ? "nothing" : model::list_of(site.looks_at, "and"));
  std::vector<std::string> facts = census.facts.empty() ? site.knows : census.facts;
  std::erase(facts, "");
  if (site.has_by) {
    sees += site.looks_at.empty() ? " but " : "; and at ";
    sees += facts.empty() ? "one value for each option"
                          : "each option's " + model::list_of(facts, "and");
  }
  return sees + ".";
}

std::string verdict_line(const analysis::Tactics& found, const analysis::DecisionStudy& study) {
  const auto text = [&](const std::optional<analysis::Estimate>& loss) {
    return gain_text(loss.value(), analysis::aims_at_a_chance(found.scenario));
  };
  const int side = model::side_of(study.census.decision);
  if (!study.worth)
    return "There is no figure for the usual option here, so its worth is not known.";
  if (analysis::is_a_loss(study.loss_if_expected) &&
      study.loss_if_expected.value().mean > 2 * study.worth->mean) {
    return fmt::format(
        "It matters once the other side learns what to expect: the usual option here then loses "
        "{}.",
        text(study.loss_if_expected));
  }
  if (analysis::is_a_loss(study.worth))
    return "It matters: the usual option here loses " + text(study.worth) + ".";
  const bool is_played_by_strategy = found.scenario.play.sides[side].how == model::How::best ||
                                     found.scenario.play.sides[side].how == model::How::saved;
  if (!is_played_by_strategy) return "It was not played for the best, so it may or may not matter.";
  const analysis::Estimate& worth = *study.worth;
  const auto is_a_gain = [](const analysis::Estimate& loss) {
    return analysis::is_a_loss(
        analysis::gain_of(0, loss, {0, {}, analysis::Interval{}, loss.trials}));
  };
  if (is_a_gain(worth)) {
    return found.scenario.play.sides[side].how == model::How::saved
               ? "The usual option does better here than the saved strategy."
               : "The usual option does better here than what was found; more practice would help.";
  }
  if (study.loss_at_random && is_a_gain(*study.loss_at_random))
    return "It matters: picking at random does better here than this strategy, so try a mix.";
  const std::string usual =
      worth.trials ? fmt::format("The usual option does about as well (it loses {})", text(worth))
                   : "The usual option does as well";
  if (!study.loss_at_random) return usual + ".";
  if (analysis::is_a_loss(study.loss_at_random))
    return fmt::format("{}, but it is a real choice: picking at random loses {}.", usual,
                       text(study.loss_at_random));
  if (!worth.trials)
    return "It makes no difference: the usual option, or one at random, does as well.";
  return fmt::format(
      "It makes no difference that these trials can show: the usual option loses {}, and one at "
      "random {}.",
      text(worth), text(study.loss_at_random));
}

void add_how_to_play(const analysis::Tactics& found, const Census& census,
                     const std::vector<analysis::Advice>& advice, std::vector<std::string>& lines) {
  constexpr double kNearlyAll = 0.995;
  constexpr std::size_t kMostNamed = 8;
  const model::ChoiceSite& site = site_in(found, census.decision);
  double all = 0;
  double agreeing = 0;
  for (const auto& [when, pick] : advice) {
    const char* alone = pick.agreeing < kNearlyAll * pick.per_battle ? "As a rule," : "Always";
    lines.push_back(fmt::format("{} {}.", when.empty() ? alone : when_words(site, census, when),
                                pick_words(census, pick)));
    all += pick.per_battle;
    agreeing += pick.agreeing;
  }
  if (agreeing < kNearlyAll * all) {
    lines.push_back(fmt::format(
        "That is what the strategy does in {} of its choices here; situations.csv has more.",
        percent_text(agreeing / all, 0)));
  }
  const model::How how = found.scenario.play.sides[model::side_of(census.decision)].how;
  std::vector<std::string> never;
  for (const int look : census.facts.size() == 1 && how == model::How::best
                            ? analysis::never_taken(census)
                            : std::vector<int>())
    never.push_back(census.looks[look].text);
  if (never.size() > kMostNamed) {
    never[kMostNamed - 1] = fmt::format("{} more", never.size() - kMostNamed + 1);
    never.resize(kMostNamed);
  }
  if (!never.empty()) {
    // One that is as good as the option taken is left out too, so it is not called bad.
    lines.push_back(
        fmt::format("Not needed: given another option, this strategy seldom or never takes {}.",
                    model::list_of(never, "or")));
  }
}

const analysis::Estimate* mean_with(const analysis::Tactics& found, const SideTexts& ways) {
  for (const analysis::Pairing& pairing : found.pairings) {
    const auto fits = [&](int side) {
      return pairing.ways[side].empty() || pairing.ways[side] == ways[side];
    };
    if (fits(0) && fits(1) && pairing.mean) return &*pairing.mean;
  }
  return nullptr;
}

}  // namespace

std::vector<std::string> advice_lines(const analysis::Tactics& found,
                                      const analysis::DecisionStudy& study) {
  const Census& census = study.census;
  std::vector<std::string> lines = {heading_line(found, census)};
  const std::vector<analysis::Advice> advice = analysis::advise(census);
  if (advice.empty()) {
    lines.emplace_back(census.situations.empty()
                           ? "With this play it comes up very seldom, or never."
                           : "With this play there is very seldom more than one option, or never.");
    return lines;
  }
  lines.push_back(verdict_line(found, study));
  add_how_to_play(found, census, advice, lines);
  if (census.forgotten_at) {
    lines.push_back(fmt::format(
        "It mixes its choices here, and then chooses at \"{}\" without looking at what it did. A "
        "plan made all at "
        "once may do better: let the later choice look at this one, or make them one choice.",
        site_in(found, *census.forgotten_at).name));
  }
  return lines;
}

std::vector<std::string> card_texts(const analysis::Tactics& found, const Census& census) {
  const std::optional<analysis::TacticCard> card = analysis::card_of(census);
  if (!card) return {};
  const std::vector<std::string>& names = site_in(found, census.decision).looks_at;
  const std::vector<std::string> columns =
      card->columns.empty() ? std::vector<std::string>{"take"} : texts_of(census, card->columns);
  std::vector<std::string> texts = {names[card->down],
                                    card->columns.empty() ? "" : names[1 - card->down],
                                    std::to_string(columns.size())};
  texts.insert(texts.end(), columns.begin(), columns.end());
  // A run of numbers whose rows are the same is one row.
  std::vector<std::string> last;
  std::optional<int> first_of_run;
  for (std::size_t row = 0; row < card->rows.size(); ++row) {
    const Census::Sight& sight = census.sights[card->rows[row]];
    std::vector<std::string> briefs;
    for (const Pick& pick : std::span(card->picks).subspan(row * columns.size(), columns.size()))
      briefs.push_back(pick_brief(census, pick));
    if (briefs == last && first_of_run && sight.number) {
      texts[texts.size() - columns.size() - 1] =
          fmt::format("{} to {}", *first_of_run, *sight.number);
      continue;
    }
    first_of_run = sight.number;
    texts.push_back(sight.text);
    texts.insert(texts.end(), briefs.begin(), briefs.end());
    last = std::move(briefs);
  }
  return texts;
}

std::string pairing_words(const SideTexts& sides, const SideTexts& ways) {
  std::vector<std::string> parts;
  for (int side = 0; side < model::kSides; ++side) {
    if (!ways[side].empty()) parts.push_back(sides[side] + " " + ways[side]);
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string tactics_sentence(const analysis::Tactics& found) {
  const model::Scenario& scenario = found.scenario;
  const model::Choices& choices = scenario.kind->choices;
  const bool is_chance = analysis::aims_at_a_chance(scenario);
  const auto figure = [&](const analysis::Estimate& mean) {
    return figure_of(mean, is_chance).text();
  };
  const SideTexts& asked = found.pairings[0].ways;
  const auto is_best = [](const std::string& way) { return way.empty() || way == "best"; };
  const std::string play = !is_best(asked[0]) || !is_best(asked[1])
                               ? pairing_words(choices.sides, asked)
                           : found.is_optimal ? "optimal play"
                                              : "the best play found";
  std::string text =
      fmt::format("With {}, {} {} {}", play, scenario.aim.name, is_chance ? "is" : "averages",
                  figure(found.pairings[0].mean.value()));
  const analysis::Estimate* usual = mean_with(found, {"usual", "usual"});
  if (usual != nullptr && usual != &found.pairings[0].mean.value())
    text += "; with the usual options, " + figure(*usual);
  const auto cannot_gain = [&](int side) {
    const std::optional<analysis::Estimate>& gain = found.gains_of_replies[side];
    return !choices.is_asked(side) || (gain && gain->mean == 0);
  };
  if (found.is_optimal && cannot_gain(0) && cannot_gain(1)) {
    text += ". No reply to it can gain anything";
  } else if (found.gains_of_replies[0] || found.gains_of_replies[1]) {
    text += ". Against that play, " + what_replies_gained(scenario, found.gains_of_replies);
  }

  for (int side = 0; side < model::kSides; ++side) {
    if (choices.is_asked(side) && !found.gains_of_replies[side])
      text += fmt::format(". What a reply by {} could gain is not known", choices.sides[side]);
  }

  std::vector<std::string> careless;
  for (int side = 0; side < model::kSides; ++side) {
    SideTexts ways = asked;
    ways[side] = "random";
    if (const analysis::Estimate* mean = mean_with(found, ways);
        mean != nullptr && !asked[side].empty() && ways != asked)
      careless.push_back(
          fmt::format("{} if {} left every choice to luck", figure(*mean), choices.sides[side]));
  }
  if (!careless.empty())
    text += ". Skill against luck: it would be " + model::list_of(careless, "and");
  return text + ".";
}

}  // namespace killdice::service
