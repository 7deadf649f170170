// Random small games with choices, on every engine.
#include <fmt/format.h>

#include <boost/random/mersenne_twister.hpp>

#include "choices/playing.hpp"
#include "exact/best_play.hpp"
#include "run/players.hpp"
#include "support/agreement.hpp"
#include "support/catch.hpp"
#include "support/every_throw.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

/// Writes a game of three numbers, `a`, `b` and `c`, and a pool that is thrown at the start.
class GameWriter {
 public:
  GameWriter(std::uint32_t seed, bool sees_all) : bits_(seed), sees_all_(sees_all) {}

  std::string text() {
    const bool has_endings = below(3) == 0;
    result_ = has_endings ? "ending=endings[(a + b * c) % 3], b=b"
                          : one_of({"x=a - b, c=c", "x=a > b + 1, c=c", "x=(a * 2 + c) % 5"});
    std::string text = "wants_high, wants_low = 'hi', 'lo'\nWORDS = ['left', 'right', 'centre']\n";
    if (has_endings)
      text += "endings = ['won', 'drawn', 'lost']\naim = {'won': 1, 'drawn': 0.4, 'lost': -1}\n";
    text += "def play():\n    a, b, c = 1, 0, 2\n    hand = pool(2, d2)\n";
    text += block(1, 2 + below(2));
    text += fmt::format("    a += {}\n", choice());
    text += block(1, 1 + below(2));
    return text + fmt::format("    return result({})\n", result_);
  }

 private:
  int below(int count) { return static_cast<int>(bits_() % count); }
  std::string one_of(std::initializer_list<const char*> texts) {
    return texts.begin()[below(static_cast<int>(texts.size()))];
  }
  std::string name() { return one_of({"a", "b", "c"}); }

  /// Its value is a number.
  std::string choice() {
    const std::string side = one_of({"'hi'", "'lo'", "'hi' if a % 2 else 'lo'"});
    std::string sees = sees_all_ ? "a=a, b=b, c=c, hand=hand"
                                 : one_of({"a=a", "both=(b, a > 1)", "word=WORDS[c % 3], b=b",
                                           "maybe=None if a > 1 else c"});
    for (int loop = 1; loop <= loops_ && sees_all_; ++loop)
      sees += fmt::format(", i{0}=i{0}", loop);
    const std::array<std::string, 7> forms = {
        "choose({}, [0, 1, 3], {})",
        "choose({}, range(1 + a % 3), usual=a % 3, {})",
        "int(choose({}, [False, True], usual=b > c, {}))",
        "WORDS.index(choose({}, [w for w in WORDS if w != WORDS[b % 3]], {}))",
        "sum(choose({}, [(0, 1), (a % 2, 2), ()], {}))",
        "choose({}, [record(n=1, m=a), record(n=2, m=b), record(n=0, m=a)][c % 2:], by=['n', 'm'], "
        "{}).n",
        sees_all_
            ? "choose({}, [2, 0], by=lambda n: record(n=n) if a % 2 else n, {})"
            : "choose({}, [2, 0, 1], by=lambda n: record(odd=n % 2) if a % 2 else 'any', {})"};
    return fmt::format(fmt::runtime(forms[below(forms.size())]), side, sees);
  }

  std::string number() {
    if (below(2) == 0) return choice();
    return one_of({"roll(d2)", "roll(d3) - 1", "int(chance(30))", "pool(2, d3).at_least(3)",
                   "hand.count(2)", "b % 2", "max(a, c) % 3"});
  }

  std::string block(int depth, int lines) {
    std::string text;
    for (int line = 0; line < lines; ++line)
      text += std::string(4 * static_cast<std::size_t>(depth), ' ') + statement(depth);
    return text;
  }

  std::string statement(int depth) {
    const std::string margin(4 * static_cast<std::size_t>(depth), ' ');
    const int sort = depth > 2 ? 0 : below(8);
    const std::string changed = name();
    const std::string other = name();
    if (sort < 4) {
      const std::string value = number();
      return fmt::format(fmt::runtime(one_of({"{0} += {2}\n", "{0} = ({1} + {2}) % 4\n"})), changed,
                         other, value);
    }
    if (sort == 4) {
      const std::string yes = block(depth + 1, 1);
      return fmt::format("if {} > {}:\n{}{}else:\n{}", changed, other, yes, margin,
                         block(depth + 1, 1));
    }
    if (sort == 5)
      return fmt::format("if {} == 2:\n{}    return result({})\n", changed, margin, result_);
    const int loop = ++loops_;
    const std::string body = block(depth + 1, 1);
    --loops_;
    if (sort == 6) return fmt::format("for i{} in range(2):\n{}", loop, body);
    return fmt::format(
        "i{0} = 0\n{1}while i{0} < 2 and ({2} < 3 or chance(50)):\n{1}    i{0} += 1\n{3}", loop,
        margin, changed, body);
  }

  boost::random::mt19937 bits_;
  bool sees_all_;
  std::string result_;
  int loops_ = 0;
};

constexpr int kMostLeaves = 3000;

std::string random_choosing_game(int number, bool sees_all) {
  return GameWriter(static_cast<std::uint32_t>(test_seed() * 100'000 + number), sees_all).text();
}

double aim_under(const model::Scenario& scenario, const model::Outcome& outcome) {
  return scenario.aim.of([&](std::size_t metric) { return mean_of(outcome, metric); });
}

TEST_CASE("players who see everything get what plain expectiminimax says", "[random]") {
  const int games = 150 * test_scale();
  int compared = 0;
  for (int number = 0; number < games; ++number) {
    const std::string text = random_choosing_game(number, true);
    INFO(text);
    const model::Settings settings = game_from(text);
    const std::optional<double> expected = expectiminimax(settings, kMostLeaves);
    if (!expected) continue;
    ++compared;
    const model::Outcome odds = outcome_on(runner::Engine::exact, settings);
    CHECK_FALSE(std::get<model::Odds>(odds).is_of_learned_play);
    CHECK_THAT(aim_under(settings.resolve(), odds), WithinAbs(*expected, 1e-9));
  }
  CHECK(compared > games / 2);
}

TEST_CASE("with secrets, every engine plays one strategy alike", "[random]") {
  using model::How;
  constexpr std::uint64_t kTrials = 5000;
  const int games = 100 * test_scale();
  int compared = 0;
  for (int number = 0; number < games; ++number) {
    const std::string text = random_choosing_game(number, false);
    INFO(text);
    const model::Settings open = practised(game_from(text), 2000);
    const std::optional<double> seeing_all = expectiminimax(open, kMostLeaves);
    if (!seeing_all) continue;
    ++compared;
    CHECK_THAT(exact::value_seeing_all(open.resolve(), {}), WithinAbs(*seeing_all, 1e-9));

    const How other = std::array{How::best, How::usual, How::random}[number % 3];
    const model::Settings fixed =
        with_what_is_learned(played(open, number % 7 == 0 ? other : How::best, other));
    const auto odds = std::get<model::Odds>(outcome_on(runner::Engine::exact, fixed));
    const auto walked = walk_every_throw(runner::with_players({}, fixed.resolve()), kMostLeaves);
    REQUIRE(walked);
    const std::vector<model::Metric>& metrics = fixed.kind().metrics;
    CHECK(difference(metrics, odds, walked.value_or(model::Odds{})) == kNothingWrong);
    CHECK(disagreement(metrics,
                       std::get<model::Tally>(outcome_on(runner::Engine::vector, fixed, kTrials)),
                       odds) == kNothingWrong);

    // What is called optimal against a fixed opponent is no worse than what was learned.
    const model::Settings alone = played(open, How::best, How::random);
    const model::Outcome best = outcome_on(runner::Engine::exact, alone);
    if (std::get<model::Odds>(best).is_of_learned_play) continue;
    const model::Outcome learned = outcome_on(runner::Engine::exact, with_what_is_learned(alone));
    CHECK(aim_under(open.resolve(), best) > aim_under(open.resolve(), learned) - 1e-9);
  }
  CHECK(compared > games / 2);
}

}  // namespace
}  // namespace killdice::testing
