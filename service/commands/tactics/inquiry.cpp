#include "service/commands/tactics/inquiry.hpp"

#include <fmt/format.h>

#include "exact/best_play.hpp"
#include "exact/cost.hpp"
#include "formats/names.hpp"
#include "formats/strategy_file.hpp"
#include "run/players.hpp"
#include "run/practice.hpp"
#include "service/commands/tactics/advice.hpp"
#include "service/commands/tactics/command.hpp"
#include "service/commands/tactics/tables.hpp"
#include "service/players/words.hpp"
#include "service/reading/choose_engine.hpp"
#include "service/reading/read_fields.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {

TacticsInquiry::TacticsInquiry(const Request& request)
    : Inquiry(request.front), scenario_(read_scenario(request)), method_(read_method(request)) {
  const model::Settings& settings = scenario_.settings;
  if (settings.kind().choices.empty()) {
    throw model::InputError(fmt::format("{} has no choose, so its players have nothing to decide",
                                        formats::with_article(settings.kind())),
                            {model::Advice::Action::save_example, "grenades"});
  }
  const model::Scenario scenario = settings.resolve();
  trials_ = read_trials(request).value_or(analysis::trials_to_judge_play(scenario));
  fall_back_if_refused(request, settings, {}, method_);
  runner::check_playable(method_, scenario, {});
}

JobSpec TacticsInquiry::job() const {
  const model::Aim aim = scenario_.settings.resolve().aim;
  JobSpec spec = analysis_spec(
      "tactics", scenario_, {aim.scores[0].first}, method_, {trials_},
      {kDecisionsFile, kPlaysFile, kSituationsFile, formats::kStrategyFile}, {kPlaysFigure});
  spec.add_armies();
  return spec;
}

std::string TacticsInquiry::players_words() const {
  const model::Scenario& scenario = found_.scenario;
  const bool is_hidden = method_.engine == runner::Engine::exact && runner::has_learned(scenario);
  return spaced({how_they_played(scenario, found_.is_optimal ? Found::optimal : Found::learned,
                                 grouped_count(runner::practice_of(scenario), "trial")),
                 is_hidden ? what_is_hidden(scenario, front().stop()) : ""});
}

std::string TacticsInquiry::strategy_file() const {
  const model::Scenario& scenario = found_.scenario;
  std::array<model::Way, model::kSides> ways = analysis::finished_play(scenario).sides;
  for (int side = 0; side < model::kSides; ++side) {
    // Against one side alone the reply is a second try at the same thing.
    const int replying =
        scenario.kind->choices.is_asked(1 - side) && ways[1 - side].strategy ? 1 - side : side;
    if (const auto& gain = found_.gains_of_replies[replying])
      ways[side].reply_gained = gain_text(*gain, analysis::aims_at_a_chance(scenario));
  }
  return formats::strategy_text(scenario.kind->choices, ways);
}

std::string TacticsInquiry::hint_of_optimum() const {
  const model::Scenario& scenario = found_.scenario;
  if (method_.engine == runner::Engine::exact || !runner::has_learned(scenario)) return {};
  try {
    const std::optional<double> optimum = exact::optimum_if_quick(scenario, front().stop());
    if (!optimum) return {};
    return front().worded(
        {fmt::format("this game is small enough to solve, and perfect play gives {}",
                     figure_of({.mean = *optimum}, analysis::aims_at_a_chance(scenario)).text()),
         {model::Advice::Action::use_engine, "exact"}});
  } catch (const exact::Stopped&) {
    throw analysis::Stopped();
  }
}

Answer TacticsInquiry::find_answer(analysis::Executor& executor) {
  found_ = analysis::study_tactics(scenario_.settings, trials_, executor, front().stop());
  const model::Scenario& scenario = found_.scenario;
  const std::array<std::string, model::kSides>& sides = scenario.kind->choices.sides;
  Answer answer{
      .sentence = tactics_sentence(found_),
      .tables = {{kDecisionsFile, decisions_table(found_)},
                 {kPlaysFile, plays_table(found_)},
                 {kSituationsFile, situations_table(found_)}},
      .details = {{kPlayersDetail, players_words()},
                  {"sides", std::vector(sides.begin(), sides.end())},
                  {"aim", scenario.aim.name},
                  {"aim is", analysis::aims_at_a_chance(scenario) ? "a chance" : "a mean"}},
      .other_files = {{formats::kStrategyFile, strategy_file()}}};
  for (std::size_t row = 0; row < found_.decisions.size(); ++row) {
    const analysis::DecisionStudy& study = found_.decisions[row];
    answer.details.emplace_back(advice_detail(row), advice_lines(found_, study));
    if (std::vector<std::string> card = card_texts(found_, study.census); !card.empty())
      answer.details.emplace_back(card_detail(row), std::move(card));
  }
  for (const analysis::Pairing& pairing : found_.pairings) {
    if (!pairing.mean)
      answer.notes.push_back(fmt::format("there is no figure for {}: {}",
                                         pairing_words(sides, pairing.ways), pairing.why_not));
  }
  if (std::string hint = hint_of_optimum(); !hint.empty()) answer.notes.push_back(std::move(hint));
  return answer;
}

}  // namespace killdice::service
