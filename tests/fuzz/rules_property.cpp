#include <stdexcept>
#include <string>
#include <vector>

#include "games/kinds.hpp"
#include "language/player.hpp"
#include "model/errors.hpp"
#include "model/settings.hpp"
#include "properties.hpp"

namespace killdice::testing {
namespace {

void require_of_rules(bool holds, const std::string& what) {
  if (!holds) throw std::logic_error(what);
}

void check_message(const std::string& message) {
  constexpr std::size_t kLongestMessage = 4000;
  require_of_rules(message.find(".kd:") != std::string::npos, "no place in: " + message);
  require_of_rules(message.size() < kLongestMessage, "too long: " + message);
  require_of_rules(message.find('\x1B') == std::string::npos, "an escape in: " + message);
}

void check_trial(const model::Scenario& scenario) {
  language::Player player(*std::get<games::RulesFile>(games::rules_of(scenario)).setup);
  const std::span<const int> played = player.play(*language::random_thrower({}));
  const std::vector<int> silent(played.begin(), played.end());
  const std::int64_t steps = player.steps_taken();
  for (std::size_t i = 0; i < silent.size(); ++i) {
    const model::Bounds bounds = scenario.kind->metrics[i].bounds;
    require_of_rules(silent[i] >= bounds.least && silent[i] <= bounds.greatest, "out of bounds");
  }
  language::Story story;
  const std::span<const int> told = player.play(*language::random_thrower({}), &story);
  require_of_rules(std::vector(told.begin(), told.end()) == silent, "a replay differs");
  require_of_rules(player.steps_taken() == steps, "a replay takes other steps");
}

bool is_played(std::string_view bytes, language::Slips slips) {
  const language::ReadFile read = language::reader_of(
      {{"other.kd",
        "men = param(3, 1, 9)\ndef fire(n):\n  return pool(n, d6).at_least(5)\nTWO = 2\n"}});
  try {
    const model::SharedKind kind =
        games::declare_rules_file({"rules.kd", std::string(bytes)}, read, slips);
    check_trial(model::Settings(*kind).resolve());
    return true;
  } catch (const model::InputError& error) {
    check_message(error.what());
  } catch (const model::Fault& fault) {
    check_message(fault.what());
  }
  return false;
}

}  // namespace

// A file that is refused for a slip is still a program, which the interpreter must play soundly.
bool check_rules(std::string_view bytes) {
  return is_played(bytes, language::Slips::refuse) || is_played(bytes, language::Slips::allow);
}

}  // namespace killdice::testing
