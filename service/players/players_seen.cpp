#include "service/players/players_seen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/wording.hpp"
#include "run/players.hpp"
#include "run/practice.hpp"
#include "service/players/words.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

constexpr std::size_t kMostCellsTried = 2;

/// "With men=3, ", by the values in which a cell differs from another.
std::string cell_told_from(const model::Settings& cell, const model::Settings& other) {
  std::set<std::size_t> indices;
  for (const model::Settings* either : {&cell, &other}) {
    for (const std::size_t index : either->values().to_list()) indices.insert(index);
  }
  std::vector<model::Change> changes;
  for (const std::size_t index : indices) {
    if (cell.values()[index] != other.values()[index])
      changes.push_back({index, cell.values()[index]});
  }
  constexpr std::size_t kMostNamed = 3;
  return changes.size() > kMostNamed ? "In one of the settings, "
                                     : "With " + changes_text(cell.kind(), changes) + ", ";
}

}  // namespace

void PlayersSeen::add(const model::Settings& settings, bool was_learned) {
  auto group = std::find_if(groups_.begin(), groups_.end(), [&](const Group& own) {
    return own.cells[0].kind() == settings.kind() && own.cells[0].play() == settings.play();
  });
  if (group == groups_.end()) group = groups_.emplace(group);
  if (was_learned && !group->has_learned) group->cells.clear();
  (was_learned ? group->has_learned : group->has_solved) = true;
  std::vector<model::Settings>& cells = group->cells;
  if (was_learned == group->has_learned && cells.size() <= kMostCellsTried &&
      std::find(cells.begin(), cells.end(), settings) == cells.end())
    cells.push_back(settings);
}

std::string PlayersSeen::account_of(const Group& group, FrontEnd& front,
                                    const runner::Method& method, bool tries_replies) {
  const std::vector<model::Settings>& cells = group.cells;
  const model::Scenario first = cells[0].resolve();
  const std::array<bool, model::kSides> learners = runner::best_sides(first);
  if (!group.has_learned || (!learners[0] && !learners[1]))
    return how_they_played(first, Found::optimal, "");

  const bool has_many = cells.size() > 1;
  std::string text = how_they_played(first, group.has_solved ? Found::each_in_some : Found::learned,
                                     (has_many && !first.play.practice ? "about " : "") +
                                         grouped_count(runner::practice_of(first), "trial"));
  if (has_many) text += " Each setting was learned for itself.";
  if (!tries_replies) return text;

  runner::Method plain = method;
  plain.watch = model::Watch::nothing;
  // Only the time would differ, and the reference engine's is far longer.
  if (plain.engine == runner::Engine::reference) plain.engine = runner::Engine::vector;
  plain.falls_back = true;
  analysis::EngineExecutor executor(plain, front.stop(), front.progress_watcher());
  for (std::size_t cell = 0; cell < (cells.size() > kMostCellsTried ? 1 : cells.size()); ++cell) {
    const std::string lead =
        has_many ? cell_told_from(cells[cell], cells[cell == 0 ? 1 : 0]) : "Against that play, ";
    const model::Scenario scenario = cells[cell].resolve();
    if (executor.is_exact() && cell == 0) text += " " + what_is_hidden(scenario, front.stop());
    try {
      text += fmt::format(
          " {}{}.", lead,
          what_replies_gained(
              scenario, analysis::gains_of_replies(cells[cell], learners, executor, front.stop())));
    } catch (const model::Refusal&) {
      text += fmt::format(" {}a fresh reply is too large to work out.", lead);
    } catch (const model::Fault&) {
      text += fmt::format(" {}a fresh reply came to a fault in the rules, which tactics will show.",
                          lead);
    }
  }
  return text + " The ± of a figure leaves out what more practice could change.";
}

std::string PlayersSeen::account(FrontEnd& front, const runner::Method& method,
                                 bool tries_replies) const {
  std::vector<std::string> accounts;
  accounts.reserve(groups_.size());
  for (const Group& group : groups_)
    accounts.push_back(account_of(group, front, method, tries_replies));
  if (std::adjacent_find(accounts.begin(), accounts.end(), std::not_equal_to()) == accounts.end())
    return accounts.empty() ? "" : accounts[0];
  std::string text;
  for (std::size_t place = 0; place < accounts.size(); ++place) {
    text = spaced({text,
                   fmt::format("Scenario {} ({}):", place + 1, groups_[place].cells[0].kind().name),
                   accounts[place]});
  }
  return text;
}

}  // namespace killdice::service
