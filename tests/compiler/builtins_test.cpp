// Every row of the table of built-in functions, held to what the engines do with it.
#include "language/syntax/builtins.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "compiler/every_engine.hpp"
#include "compiler/oracles/verdict.hpp"
#include "language/player.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

struct Trial {
  /// Its value is `made`. It may read what kBeforeTheCall sets.
  std::string call;
  double mean;
  std::string measure = "made";
};

constexpr const char* kBeforeTheCall = "n = roll(d4)\nitems = [3, n, 2]\ncosts = {1: 10, 2: 20}\n";

const std::map<std::string_view, Trial>& trials_of_builtins() {
  static const std::string made_as_digits = "100 * made[0] + 10 * made[1] + made[2]";
  static const std::string items_as_digits = "100 * items[0] + 10 * items[1] + items[2]";
  static const std::map<std::string_view, Trial> trials = {
      {"abs", {"abs(n - 3)", 1}},
      {"all", {"all(x > 1 for x in items)", 0.75}},
      {"any", {"any(x > 3 for x in items)", 0.25}},
      {"bell", {"bell(1, 1)", std::erfc(0.5 / std::sqrt(2.0)), "abs(roll(made))"}},
      {"bool", {"bool(n - 1)", 0.75}},
      {"ceil", {"ceil(n / 3)", 1.25}},
      {"chance", {"chance(10 * n)", 0.25}},
      {"choose", {"choose('us', items + [10], n=n)", 4.375}},
      {"d", {"d(n)", 1.75, "roll(made)"}},
      {"dict", {"dict(zip([1, 2], items))", 2.5, "made[2]"}},
      {"die", {"die([0, 0, 3])", 1, "roll(made)"}},
      {"divmod", {"divmod(7, n)", 33.75, "10 * made[0] + made[1]"}},
      {"enumerate", {"sum(i * x for i, x in enumerate(items, 1))", 14}},
      {"explode", {"explode(d2, times=1)", 2.25, "roll(made)"}},
      {"floor", {"floor(n / 2 - 2)", -1}},
      {"int", {"int(n / 2 - 2)", -0.5}},
      {"len", {"len(items[:n])", 2.25}},
      {"list", {"list(x + 1 for x in items)", 438, made_as_digits}},
      {"max", {"max(items)", 3.25}},
      {"min", {"min(items)", 1.75}},
      {"next", {"next((x for x in items if x > 3), 8)", 7}},
      {"pick", {"pick(items)", 2.5}},
      {"pool", {"pool(2, d2)", 1.75, "made[0]"}},
      {"range", {"range(n, 6)", 12.5, "sum(made)"}},
      {"record", {"record(men=n, nerve=7)", 4.5, "made.nerve - made.men"}},
      {"reroll", {"reroll(d4, [1])", 2.875, "roll(made)"}},
      {"result", {"n", 2.5}},  // every trial ends in one
      {"reversed", {"list(reversed(items))", 228, made_as_digits}},
      {"roll", {"roll(2d3)", 4}},
      {"rolls", {"rolls(2, d2)", 1.5, "made[0]"}},
      {"round", {"round(n / 2)", 1.25}},
      {"shuffled", {"shuffled(items)", 277.5, made_as_digits}},
      {"sorted", {"sorted(items)", 203.25, made_as_digits}},
      {"sqrt", {"sqrt(4 * n * n)", 5}},
      {"sum", {"sum(items, 10)", 17.5}},
      {"zip", {"sum(a * b for a, b in zip(items, [1, 10]))", 28}},

      {"append", {"items.append(n)", 10, "sum(items)"}},
      {"at_least", {"items.at_least(3)", 1.5}},
      {"at_most", {"items.at_most(1)", 0.25}},
      {"copy", {"items.copy()", 327, made_as_digits}},
      {"count", {"items.count(2)", 1.25}},
      {"extend", {"items.extend([n, 1])", 11, "sum(items)"}},
      {"get", {"costs.get(n, 0)", 7.5}},
      {"index", {"items.index(2)", 1.75}},
      {"insert", {"items.insert(1, 7)", 372.5, items_as_digits}},
      {"items", {"costs.items()", 40, "sum(k * v for k, v in made if k <= n)"}},
      {"keys", {"costs.keys()", 2.5, "sum(k for k in made if k <= n)"}},
      {"pop", {"items.pop(1)", 22.5, "made + 10 * len(items)"}},
      {"remove", {"items.remove(2)", 5.5, "sum(items)"}},
      {"reverse", {"items.reverse()", 228, items_as_digits}},
      {"sort", {"items.sort()", 203.25, items_as_digits}},
      {"values", {"costs.values()", 25, "sum(v for v in made if v <= 10 * n)"}},
  };
  return trials;
}

std::string body_of(const std::string& call, const std::string& measure) {
  return fmt::format("{}made = {}\nreturn result(x={})", kBeforeTheCall, call, measure);
}

struct CountingThrower final : language::Thrower {
  int roll(const language::Die& /*die*/) override { return count(); }
  language::ChanceSample chance(double /*percent*/) override { return {count() == 0}; }

  int count() {
    ++throws;
    return 0;
  }
  int throws = 0;
};

TEST_CASE("every built-in function has its known odds on every engine", "[builtins]") {
  for (const language::Signature& row : language::all_signatures()) {
    if (row.if_misplaced != nullptr) continue;
    INFO(row.name);
    REQUIRE(trials_of_builtins().contains(row.name));
    const Trial& trial = trials_of_builtins().at(row.name);
    const std::string body = body_of(trial.call, trial.measure);
    CHECK_THAT(body, ContainsSubstring(fmt::format("{}(", row.name)));
    CHECK_THAT(mean_on_every_engine(body), WithinAbs(trial.mean, 1e-9));
  }
}

TEST_CASE("a built-in function throws dice or changes its list just if its row says so",
          "[builtins]") {
  for (const language::Signature& row : language::all_signatures()) {
    if (row.if_misplaced != nullptr) continue;
    INFO(row.name);
    const std::string body = body_of(trials_of_builtins().at(row.name).call, "items != [3, n, 2]");
    const model::SharedKind kind = rules_from_text(rules_that_play(body));
    const model::Scenario scenario = model::Settings(*kind).resolve();
    CountingThrower thrower;
    const bool has_changed = language::Player(setup_of(scenario)).play(thrower)[0] == 1;
    CHECK(has_changed == row.has(language::trait::changes_list));
    CHECK((thrower.throws > 1) == row.has(language::trait::throws_dice));
  }
}

TEST_CASE("a built-in that is a statement never comes to an engine as a value", "[builtins]") {
  int statements = 0;
  for (const language::Signature& row : language::all_signatures()) {
    if (row.if_misplaced == nullptr) continue;
    ++statements;
    const std::string call = fmt::format("[{}({})]", row.name, row.name == "army" ? "1, 1" : "1");
    CHECK_THROWS_WITH(rules_from_text(rules_that_play(body_of(call, "len(made)"))),
                      ContainsSubstring(row.if_misplaced));
  }
  CHECK(statements + trials_of_builtins().size() == language::all_signatures().size());
}

}  // namespace
}  // namespace killdice::testing
