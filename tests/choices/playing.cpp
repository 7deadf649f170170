#include "choices/playing.hpp"

#include <cmath>
#include <sstream>

#include "formats/values.hpp"
#include "games/rules_file.hpp"
#include "language/interpreter/choosing.hpp"
#include "language/interpreter/observer.hpp"
#include "language/player.hpp"
#include "run/players.hpp"
#include "run/runner.hpp"
#include "support/agreement.hpp"
#include "support/data.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

/// With no policy each choice is a throw among the options, and the observer then hears whose it
/// was. A trial repeats the throws of a path, and the first throw after those is a fork.
class TreeWalker final : public language::Thrower, public language::Observer {
 public:
  struct TooLarge {};

  TreeWalker(const language::Setup& setup, int most_leaves)
      : setup_(setup), player_(setup, this), leaves_left_(most_leaves) {}

  double value() {
    thrown_ = 0;
    fork_ = {};
    const std::span<const int> metrics = player_.play(*this);
    if (fork_.chances.empty()) {
      if (--leaves_left_ < 0) throw TooLarge{};
      return setup_.aim.of([&](std::size_t metric) { return metrics[metric]; });
    }
    const Fork fork = fork_;
    double mean = 0;
    double best = -HUGE_VAL;
    for (std::size_t way = 0; way < fork.chances.size(); ++way) {
      path_.push_back(static_cast<int>(way));
      const double own = value();
      path_.pop_back();
      mean += fork.chances[way] * own;
      best = std::max(best, model::sign_of(fork.side.value_or(0)) * own);
    }
    return fork.side ? model::sign_of(*fork.side) * best : mean;
  }

  int roll(const language::Die& die) override { return next(language::chances_of(die)); }
  language::ChanceSample chance(double percent) override {
    return {next({percent / 100, 1 - percent / 100}) == 0};
  }
  void chose(const language::Machine& /*machine*/, const language::Choosing& choice) override {
    if (thrown_ == path_.size() + 1 && choice.options.size() > 1)
      fork_.side = model::side_of(choice.offer.decision);
  }

 private:
  struct Fork {
    std::vector<double> chances{};
    std::optional<int> side{};
  };

  int next(std::vector<double> chances) {
    if (thrown_ == path_.size()) fork_.chances = std::move(chances);
    return ++thrown_ <= path_.size() ? path_[thrown_ - 1] : 0;
  }

  const language::Setup& setup_;
  language::Player player_;
  int leaves_left_;
  std::vector<int> path_;
  std::size_t thrown_ = 0;
  Fork fork_;
};

}  // namespace

model::Settings game_from(const std::string& text) {
  return model::Settings(*rules_with_slips(text));
}

model::Settings decision_game(const std::string& file, const std::string& changes) {
  model::Settings settings(*rules_from_text(read_data("decisions/" + file)));
  std::istringstream words(changes);
  for (std::string change; words >> change;)
    settings.apply({formats::parse_change(settings.kind(), change)});
  return settings;
}

model::Settings played(model::Settings settings, model::How high, model::How low) {
  settings.play().sides = {{{high}, {low}}};
  return settings;
}

model::Settings practised(model::Settings settings, std::uint64_t trials) {
  settings.play().practice = trials;
  return settings;
}

model::Outcome outcome_on(runner::Engine engine, const model::Settings& settings,
                          std::uint64_t trials) {
  return runner::run_one({.engine = engine, .seed = test_seed()}, {settings, {}, trials});
}

double mean_of(const model::Outcome& outcome, std::size_t metric) {
  return model::with_histograms(outcome, [&](const auto& all) {
    double sum = 0;
    for (const auto& [value, weight] : all[metric].bins())
      sum += value * static_cast<double>(weight);
    return sum / static_cast<double>(all[metric].total());
  });
}

model::Settings with_what_is_learned(model::Settings settings) {
  const model::Scenario scenario = runner::with_players({.seed = test_seed()}, settings.resolve());
  for (int side = 0; side < model::kSides; ++side) {
    model::Way& way = settings.play().sides[side];
    if (way.how == model::How::best)
      way = {model::How::saved, runner::policy_of(scenario).strategies[side]};
  }
  return settings;
}

std::optional<double> expectiminimax(const model::Settings& settings, int most_leaves) {
  const model::Scenario scenario = settings.resolve();
  try {
    return TreeWalker(*games::rules_file_of(scenario).setup, most_leaves).value();
  } catch (const TreeWalker::TooLarge&) {
    return std::nullopt;
  }
}

}  // namespace killdice::testing
