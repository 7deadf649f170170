// The exact engine on rules files, against answers that were found in other ways.
#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "exact/engine.hpp"
#include "exact/rules/pass.hpp"
#include "games/kinds.hpp"
#include "model/errors.hpp"
#include "support/agreement.hpp"
#include "support/catch.hpp"
#include "support/every_throw.hpp"
#include "support/random_programs.hpp"
#include "support/rules_files.hpp"
#include "support/settings.hpp"

namespace killdice::testing {
namespace {

/// A built-in kind's odds as its rules file would have them.
model::Odds as_solved_by(const model::Kind& written, const model::Settings& built_in) {
  const model::Odds all = exact::solve(built_in.resolve(), {});
  model::Odds odds;
  for (const model::Metric& metric : written.metrics) {
    const auto place = built_in.kind().find_metric(metric.name);
    odds.distributions.push_back(all.distributions.at(place.value_or(all.distributions.size())));
  }
  return odds;
}

TEST_CASE("each rules file with a known answer is solved to it", "[rules]") {
  int solved = 0;
  for (const LanguageCase& known : language_cases()) {
    INFO(known.name);
    const model::Scenario scenario = known.settings.resolve();
    const auto& metrics = known.settings.kind().metrics;
    if (known.fault_line > 0) {
      CHECK_THROWS_AS(exact::solve(scenario, {}), model::Fault);
      CHECK_THROWS_WITH(exact::solve(scenario, {}),
                        ContainsSubstring(fmt::format(".kd:{}:", known.fault_line)));
      continue;
    }
    try {
      exact::check_solvable(scenario, {});
    } catch (const model::Refusal&) {
      CHECK(known.group == "fallback");
      continue;
    }
    const model::Odds odds = exact::solve(scenario, {});
    if (const auto* sampled = std::get_if<model::Tally>(&known.answer)) {
      CHECK(disagreement(metrics, *sampled, odds) == kNothingWrong);
    } else {
      CHECK(difference(metrics, odds, std::get<model::Odds>(known.answer)) == kNothingWrong);
    }
    ++solved;
  }
  CHECK(solved >= 50);
}

TEST_CASE("an invasion of 200 against 200 has its known odds", "[rules]") {
  const model::SharedKind kind = rules_file("cases/invasion.kd");
  const auto odds = exact::solve(settings_with(*kind, "attackers=200 defenders=200").resolve(), {});
  CHECK_THAT(odds.distributions[0][1], WithinAbs(0.9110784456859918, 1e-14));
}

TEST_CASE("the wall and the barrage as rules files have the built-in kinds' exact odds",
          "[rules]") {
  const auto [file, changes] = GENERATE(table<std::string, std::string>({
      {"wall", ""},
      {"wall", "fire.targeting=paired melee.ties=defender attacker.squads=2 attacker.hmg=1"},
      {"wall", "squad.men=2 reaction.per_man_lost=20 grenades.per_round=1 defender.hmg=1"},
      {"barrage", ""},
      {"barrage", "mortar.calibre=heavy cover.canopy_chance=30 mortar.move_limit=7 target.men=5"},
  }));
  CAPTURE(file, changes);
  const model::SharedKind kind = rules_file("cases/" + file + ".kd");
  std::string written = changes;
  std::replace(written.begin(), written.end(), '.', '_');
  const model::Kind& built_in = file == "wall" ? games::assault_kind() : games::barrage_kind();
  CHECK(difference(kind->metrics, exact::solve(settings_with(*kind, written).resolve(), {}),
                   as_solved_by(*kind, settings_with(built_in, changes)), 1e-12) == kNothingWrong);
}

/// The odds that an engine gives, or the fault that it ends in.
struct OddsOrFault {
  std::optional<model::Odds> odds;
  std::string fault;

  template <class Find>
  explicit OddsOrFault(const Find& find) {
    try {
      odds = find();
    } catch (const model::Fault& error) {
      fault = error.what();
    }
  }
};

TEST_CASE("random programs are solved as a walk of every throw has them", "[rules][random]") {
  constexpr std::uint64_t kMostWays = 30'000;
  const int programs = 300 * test_scale();
  int answers = 0;
  int faults = 0;
  for (int number = 0; number < programs; ++number) {
    const std::uint64_t seed = test_seed() * 1'000'000 + number;
    const std::string text = random_program(seed, {.risky = number % 3 == 0});
    INFO("seed " << seed << "\n" << text);
    const model::SharedKind kind = rules_with_slips(text);
    const model::Scenario scenario = model::Settings(*kind).resolve();
    try {
      exact::check_solvable(scenario, {});
    } catch (const model::Refusal&) {
      continue;
    }
    const OddsOrFault walked([&] { return walk_every_throw(scenario, kMostWays); });
    if (!walked.odds && walked.fault.empty()) continue;
    const OddsOrFault solved([&] { return exact::solve(scenario, {}); });
    CAPTURE(walked.fault, solved.fault);
    if (solved.odds && !walked.odds) {
      // The walk goes down ways that are too rare for their faults to count.
      CHECK_NOTHROW(walk_every_throw(scenario, kMostWays, exact::rules::kFaultChance));
      continue;
    }
    CHECK(solved.fault.empty() == walked.fault.empty());
    if (solved.odds && walked.odds) {
      CHECK(difference(kind->metrics, *solved.odds, *walked.odds, 1e-12) == kNothingWrong);
    }
    ++(solved.odds ? answers : faults);
  }
  CHECK(answers > programs / 2);
  CHECK(faults > programs / 30);
}

}  // namespace
}  // namespace killdice::testing
