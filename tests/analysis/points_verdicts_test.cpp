// How often matchups and price say something that exact odds show to be false, on awkward games.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/matchups/matchups.hpp"
#include "analysis/matchups/matrix_game.hpp"
#include "analysis/price/price.hpp"
#include "exact/engine.hpp"
#include "executors.hpp"
#include "run/reach.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"

namespace killdice::analysis::points_verdicts {
namespace {

using testing::OddsExecutor;

constexpr int kVerdictSeeds = 200;
constexpr int kMostFalseSeeds = kVerdictSeeds / 20;
constexpr double kExactSlack = 1e-9;

/// A rules file, each of whose scenarios is solved once.
class SolvedGame {
 public:
  explicit SolvedGame(const std::string& rules) : kind_(testing::rules_from_text(rules)) {}

  const model::Kind& kind() const { return *kind_; }
  testing::OddsOf odds() {
    return [this](const model::Settings& settings, const model::Expressions&) {
      if (!solved_.contains(settings.values().listed()))
        solved_.emplace(settings.values().listed(), exact::solve(settings.resolve(), {}));
      return solved_.at(settings.values().listed());
    };
  }
  const std::vector<model::Reach>& reach(const model::Settings& settings) {
    const auto [known, is_new] = reaches_.try_emplace(settings.values().listed());
    if (is_new) known->second = runner::reach_of(runner::Engine::vector, settings.resolve(), {});
    return known->second;
  }
  double mean(const model::Settings& settings) {
    return estimate(odds()(settings, {}), 0, kind_->metrics[0]).mean;
  }

 private:
  model::SharedKind kind_;
  std::map<std::vector<model::Value>, model::Odds> solved_;
  std::map<std::vector<model::Value>, std::vector<model::Reach>> reaches_;
};

/// Draws tallies from a game's odds, and gives each the reach that an engine would.
class GamePlayer : public OddsExecutor {
 public:
  GamePlayer(SolvedGame& game, int seed)
      : OddsExecutor(seed, seed % 2 == 0 ? Dice::shared : Dice::unrelated, game.odds()),
        game_(game) {}

  void play(const Round& round, const Receiver& receive) override {
    for (std::size_t i = 0; i < round.size; ++i) {
      const runner::Task task = round.task(i);
      runner::CellResult result;
      result.outcome = play_one(task);
      std::get<model::Tally>(*result.outcome).set_reach(game_.reach(task.settings));
      receive(i, std::move(result));
    }
  }

 private:
  SolvedGame& game_;
};

struct AwkwardGame {
  const char* name;
  std::string rules;
  /// With the more trials, so many seeds at least must give a firm answer. Silence is never false.
  int fewest_firm;
};

constexpr std::uint64_t kFewTrials = 1000;
constexpr std::uint64_t kManyTrials = 1'000'000;

void report(const AwkwardGame& game, std::uint64_t trials, int false_seeds, int firm_seeds) {
  INFO(fmt::format("{}, {} trials: {} false, {} firm", game.name, trials, false_seeds, firm_seeds));
  CHECK(false_seeds <= kMostFalseSeeds);
  if (trials == kManyTrials) CHECK(firm_seeds >= game.fewest_firm);
}

/// `play` has `x`, the entry of a table of three rows and three columns.
std::string table_game(const char* table, const char* play) {
  return fmt::format(
      "T = {}\nours = param(0, 0, 2)\ntheirs = param(0, 0, 2)\n"
      "def play():\n  x = T[ours][theirs]\n  return result(m={})\n",
      table, play);
}

/// The true payoffs of some of a side's choices, with higher the better.
MatrixGame true_payoffs(SolvedGame& game, const Choices& choices, std::size_t side,
                        const std::vector<std::size_t>& rows) {
  MatrixGame truth{rows.size(), choices.count(1 - side)};
  for (const std::size_t own : rows) {
    for (std::size_t other = 0; other < truth.columns; ++other) {
      const double mean = game.mean(choices.settings(choices.pair(side, own, other)));
      truth.payoffs.push_back(side == kOurs ? mean : -mean);
    }
  }
  return truth;
}

bool is_truly_dominated(const MatrixGame& truth, std::size_t own, const ChoiceResult& found) {
  MatrixGame leads{0, truth.columns};
  for (std::size_t rival = 0; rival < truth.rows; ++rival) {
    if (rival == own || found.dominated_by.value_or(rival) != rival) continue;
    ++leads.rows;
    for (std::size_t other = 0; other < truth.columns; ++other)
      leads.payoffs.push_back(truth.at(rival, other) - truth.at(own, other));
  }
  if (!found.dominated_by) return solve(leads).value > 0;
  const auto [least, most] = std::minmax_element(leads.payoffs.begin(), leads.payoffs.end());
  return *least >= -kExactSlack && *most > kExactSlack;
}

bool is_all_true(SolvedGame& game, const Choices& choices, const Matchups& found) {
  bool held = true;
  double safe_sum = 0;
  for (const std::size_t side : {kOurs, kTheirs}) {
    const MatrixGame truth = true_payoffs(game, choices, side, {0, 1, 2});
    const double value = solve(truth).value;
    std::vector<std::size_t> advised;
    std::vector<double> floors;
    for (std::size_t own = 0; own < truth.rows; ++own) {
      const ChoiceResult& choice = found.choices[side][own];
      floors.push_back(true_payoffs(game, choices, side, {own}).floor_of({1}));
      if (choice.advice != Advice::never) advised.push_back(own);
      if (choice.advice == Advice::always) held &= floors.back() >= value - kExactSlack;
      if (choice.dominated) held &= is_truly_dominated(truth, own, choice);
      for (const std::size_t other : found.mix_of(1 - side))
        held &= truth.at(own, choice.answer.value_or(other)) <= truth.at(own, other) + kExactSlack;
    }
    held &= solve(true_payoffs(game, choices, side, advised)).value >= value - kExactSlack;
    safe_sum += *std::max_element(floors.begin(), floors.end());
    if (side == kTheirs) continue;
    held &= found.value.interval->low <= value + kExactSlack &&
            value - kExactSlack <= found.value.interval->high;
  }
  return held && (!found.must_mix || safe_sum < -kExactSlack);
}

TEST_CASE("matchups gives a false verdict on at most 1 seed in 20", "[points]") {
  const AwkwardGame awkward = GENERATE(values<AwkwardGame>({
      {"rare large results",
       table_game("[[0, 0, 0], [1, 1, 2], [2, 3, 3]]",
                  "(9000 if roll(d(2000)) == 1 else 0) if x == 0 else x"),
       190},
      {"a small gap beside large figures",
       table_game("[[1, 50, 60], [0, 2000, 2000], [0, 900, 3000]]", "x * roll(d6)"), 190},
      {"draws", table_game("[[50, 30, 70], [70, 50, 30], [30, 70, 50]]", "chance(5) and chance(x)"),
       190},
      {"ties", table_game("[[50, 50, 60], [50, 50, 60], [40, 40, 50]]", "chance(x)"), 0},
      {"near ties",
       table_game("[[500, 501, 499], [501, 500, 502], [499, 502, 500]]", "roll(d(1000)) <= x"), 0},
      {"no variation", table_game("[[3, 3, 5], [3, 4, 9], [1, 2, 9]]", "x"), 0},
      {"lopsided pairs",
       table_game("[[2, 500, 400], [1, 900, 950], [1, 1000, 1000]]",
                  "roll(d(1000)) <= x and (theirs > 0 or chance(10))"),
       160},
  }));
  const std::uint64_t trials = GENERATE(as<std::uint64_t>(), kFewTrials, kManyTrials);
  SolvedGame game(awkward.rules);
  MatchupsQuestion question{model::Settings(game.kind()),
                            {{{testing::whole_axis(game.kind(), "ours", 0, 2)},
                              {testing::whole_axis(game.kind(), "theirs", 0, 2)}}}};
  question.effort.trials = trials;
  const Choices choices(question);
  int false_seeds = 0;
  int firm_seeds = 0;
  for (int seed = 1; seed <= kVerdictSeeds; ++seed) {
    GamePlayer executor(game, seed);
    const Matchups found = matchups(question, choices, executor);
    false_seeds += is_all_true(game, choices, found) ? 0 : 1;
    const auto is_sure = [](const ChoiceResult& one) { return one.advice != Advice::unsure; };
    const auto& ours = found.choices[kOurs];
    firm_seeds += std::all_of(ours.begin(), ours.end(), is_sure) ? 1 : 0;
  }
  report(awkward, trials, false_seeds, firm_seeds);
}

/// `play` has `a` and `b`, the two sides' strengths.
std::string army_game(const char* powers, const char* play, const char* men = "men") {
  return fmt::format(
      "P = {}\nred = param('x', choices=list(P))\nred_men = param(9, 1, 60)\n"
      "blue = param('x', choices=list(P))\nblue_men = param(9, 1, 60)\n"
      "def power(unit, men):\n  return P[unit] * {}\n"
      "def play():\n  a, b = power(red, red_men), power(blue, blue_men)\n  return result(m={})\n",
      powers, men, play);
}

bool is_all_true(SolvedGame& game, const PriceQuestion& question, const Prices& truth,
                 const Prices& found) {
  // The search for prices ends when they move by less than this part of themselves.
  constexpr double kSearchSlack = 0.001;
  const auto holds = [&](const Interval& interval, double price) {
    return interval.low <= price * (1 + kSearchSlack) &&
           price * (1 - kSearchSlack) <= interval.high;
  };
  const auto means_of = [&](const Armies& armies) {
    return std::pair(game.mean(question.settings_of(armies)),
                     game.mean(question.settings_of(armies.swapped())));
  };
  const auto above_even = [&](const Meeting& met) {
    const auto [wins, losses] =
        means_of({met.units, {found.units[met.units[0]].count, found.units[met.units[1]].count}});
    const bool is_share = game.kind().metrics[0].is_yes_no() && wins + losses > 0;
    return (wins - losses) / 2 / (is_share ? std::min(1.0, wins + losses) : 1);
  };
  const auto lead_of = [&](std::size_t unit, int count) {
    const auto [wins, losses] = means_of({{unit, 0}, {count, found.units[0].count}});
    return wins - losses;
  };
  bool held = true;
  for (std::size_t unit = 0; unit < found.units.size(); ++unit) {
    const UnitPrice& own = found.units[unit];
    const UnitPrice& exact = truth.units[unit];
    held &= !own.price || (exact.price && holds(own.interval, *exact.price) &&
                           holds(own.worth_interval, exact.worth));
  }
  for (const Meeting& met : found.even)
    held &= std::abs(above_even(met)) <= found.tolerance + kExactSlack;
  for (const Meeting& met : found.uneven) held &= above_even(met) > found.tolerance;
  for (const auto& pair : found.never_even)
    held &= std::count(truth.never_even.begin(), truth.never_even.end(), pair) == 1;
  for (const auto& [unit, fewer, more] : found.setbacks)
    held &= lead_of(unit, more) < lead_of(unit, fewer);
  return held;
}

TEST_CASE("price gives a false verdict on at most 1 seed in 20", "[points]") {
  constexpr const char* kUsual = "{'x': 10, 'y': 13, 'z': 21}";
  const AwkwardGame awkward = GENERATE(values<AwkwardGame>({
      {"rare large results",
       army_game(
           "{'x': 10, 'y': 13}",
           "(roll(d6) * red_men // 4) + (3000 if red == 'y' and roll(d(5000)) <= red_men else 0)"),
       190},
      {"draws", army_game(kUsual, "chance(10) and chance(100 * a * a / (a * a + b * b))"), 190},
      {"draws unless one side is far the stronger",
       army_game(kUsual, "a * (20 + roll(d20)) > 48 * b"), 190},
      {"ties", army_game("{'x': 10, 'y': 10, 'z': 10}", "chance(100 * a / (a + b))"), 190},
      {"a pair at the edge of even", army_game("{'x': 90, 'y': 330}", "chance(100 * a / (a + b))"),
       190},
      {"no variation", army_game(kUsual, "a > b"), 190},
      {"a lopsided pair",
       army_game("{'x': 1, 'y': 3, 'z': 100}", "chance(100 * a * a / (a * a + b * b))"), 190},
      {"lopsided sides", army_game(kUsual, "chance(100 * a * a / (a * a + 200 * b * b))"), 190},
      {"a crowd",
       army_game(kUsual, "chance(100 * a * a / (a * a + b * b))", "max(1, min(men, 28 - men))"),
       190},
  }));
  const std::uint64_t trials = GENERATE(as<std::uint64_t>(), kFewTrials, kManyTrials);
  SolvedGame game(awkward.rules);
  PriceQuestion question{model::Settings(game.kind()), {{{0, 1}, {2, 3}}}, 0, 4, 48};
  question.effort.trials = trials;
  OddsExecutor exact(game.odds());
  const Prices truth = price(question, exact);
  int false_seeds = 0;
  int firm_seeds = 0;
  for (int seed = 1; seed <= kVerdictSeeds; ++seed) {
    GamePlayer executor(game, seed);
    const Prices found = price(question, executor);
    false_seeds += is_all_true(game, question, truth, found) ? 0 : 1;
    firm_seeds += found.units[1].price ? 1 : 0;
  }
  report(awkward, trials, false_seeds, firm_seeds);
}

}  // namespace
}  // namespace killdice::analysis::points_verdicts
