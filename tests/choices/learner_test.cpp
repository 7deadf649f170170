#include <cmath>

#include "choices/playing.hpp"
#include "formats/strategy_file.hpp"
#include "run/players.hpp"
#include "run/practice.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "vector/engine.hpp"

namespace killdice::testing {
namespace {

constexpr std::uint64_t kLongPractice = 10'000'000;

/// The most that one side can get against the other's saved way, over all its pure strategies. In
/// the text, `plan` picks one: each `choose` of that side is given its digit as the usual option.
double best_reply(const std::string& text, int plans, model::Play play, int side) {
  model::Settings settings = game_from(text);
  play.sides[side] = {model::How::usual};
  settings.play() = play;
  double best = -HUGE_VAL;
  for (int plan = 0; plan < plans; ++plan) {
    settings.set("plan", plan);
    best = std::max(best, model::sign_of(side) * exact_mean(settings));
  }
  return model::sign_of(side) * best;
}

/// The game of a file, with `usual=` put into each `choose` of one side.
std::string with_plans(const std::string& file, const std::string& side,
                       const std::vector<std::string>& usuals) {
  std::string text = read_data("decisions/" + file);
  std::size_t at = 0;
  for (const std::string& usual : usuals) {
    at = text.find(')', text.find("choose(\"" + side, at));
    text.insert(at, ", usual=" + usual);
  }
  return text + "plan = param(0, 0, 63)\n";
}

TEST_CASE("long practice comes close to the optimum", "[learner]") {
  const auto [file, changes, value] = GENERATE(table<std::string, std::string, double>(
      {{"three-grenades.kd", "", 0.878256978134}, {"pig.kd", "goal=10", 0.709424322598}}));
  INFO(file);
  CHECK_THAT(
      exact_mean(with_what_is_learned(practised(decision_game(file, changes), kLongPractice))),
      WithinAbs(value, 0.005));
}

TEST_CASE("with secrets, long practice leaves a best reply little to gain", "[learner]") {
  struct Game {
    std::string file;
    double value;
    int plans;
    std::array<std::vector<std::string>, model::kSides> usuals;
  };
  const Game game = GENERATE(Game{"feint.kd", 0.5, 3, {{{"WALLS[plan]"}, {"WALLS[plan]"}}}},
                             Game{"kuhn.kd",
                                  -1.0 / 18,
                                  64,
                                  {{{"['check', 'bet'][plan // 2 ** (mine - 1) % 2]",
                                     "['fold', 'call'][plan // 2 ** (mine + 2) % 2]"},
                                    {"['fold', 'call'][plan // 2 ** (yours - 1) % 2]",
                                     "['check', 'bet'][plan // 2 ** (yours + 2) % 2]"}}}});
  INFO(game.file);
  const model::Settings learned =
      with_what_is_learned(practised(decision_game(game.file), kLongPractice));
  const double mean = exact_mean(learned);
  CHECK_THAT(mean, WithinAbs(game.value, 0.005));
  for (int side = 0; side < model::kSides; ++side) {
    const std::string text =
        with_plans(game.file, learned.kind().choices.sides[side], game.usuals[side]);
    const double gain =
        model::sign_of(side) * (best_reply(text, game.plans, learned.play(), side) - mean);
    CHECK(gain > -1e-12);
    CHECK(gain < 0.01);
  }
}

TEST_CASE("an option that is best in just one situation is found", "[learner]") {
  const model::Settings settings = game_from(R"(wants_high = "us"
def play():
    ours, theirs = roll(d6), roll(d6)
    odds = 50
    if choose("us", ["fire", "run"], ours=ours, theirs=theirs) == "run":
        odds = 60 if ours == 2 and theirs == 5 else 10
    return result(win=chance(odds))
)");
  CHECK_THAT(exact_mean(with_what_is_learned(practised(settings, 1'000'000))),
             WithinAbs(0.5 + 0.1 / 36, 1e-9));
}

TEST_CASE("a seed gives one strategy on any threads and instruction set", "[learner]") {
  const model::Scenario scenario = practised(decision_game("pig.kd", "goal=15"), 600'000).resolve();
  const auto learned = [&](const runner::Method& method) {
    return runner::learn(method, scenario, {true, true}, [](std::uint64_t) {}).identity();
  };
  const std::uint64_t first = learned({.threads = 1});
  CHECK(learned({.threads = 3}) == first);
  for (const std::string& set : vector::instruction_sets())
    CHECK(learned({.instruction_set = set}) == first);
  CHECK(learned({.seed = 2}) != first);
}

TEST_CASE("a strategy takes the usual option where it cannot judge", "[learner]") {
  model::Settings settings =
      practised(game_from("offset = param(0, 0, 1000)\nwants_high = 'us'\ndef play():\n"
                          "    return result(x=choose('us', [1, 5], seen=offset + roll(d3)))\n"),
                5000);
  for (const runner::Engine finder : {runner::Engine::exact, runner::Engine::vector}) {
    model::Settings saved = settings;
    saved.play().sides[0] = {
        model::How::saved,
        runner::policy_of(runner::with_players({finder}, settings.resolve())).strategies[0]};
    for (const auto& [offset, mean] : {std::pair(0, 5.0), {1000, 1.0}}) {
      saved.set("offset", offset);
      for (const runner::Engine engine : kEveryEngine)
        CHECK(mean_of(outcome_on(engine, saved, 1000)) == mean);
    }
  }
}

TEST_CASE("a stored strategy plays as it did", "[learner]") {
  const auto [file, game, mean] = GENERATE(table<std::string, std::string, double>({
      {"solved", "shut-the-box.kd", 0.074588477366},
      {"learned", "risk-defence.kd", 0.476530875770},
  }));
  model::Settings settings =
      decision_game(game, file == "solved" ? "tiles=6 dice=1" : "attackers=4 defenders=4");
  const auto ways = formats::parse_strategy(settings.kind().choices,
                                            read_data("decisions/" + file + "-strategy.json"));
  for (int side = 0; side < model::kSides; ++side)
    settings.play().sides[side] = ways[side].value_or(model::Way{});
  CHECK_THAT(exact_mean(settings), WithinAbs(mean, 1e-9));
}

}  // namespace
}  // namespace killdice::testing
