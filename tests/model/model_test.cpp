#include <stdexcept>

#include "model/digest.hpp"
#include "model/settings.hpp"
#include "support/catch.hpp"

namespace killdice::model {
namespace {

KindDeclaration duel() {
  return {
      .name = "duel",
      .summary = "Two men shoot",
      .parameters = {{"shots", whole(1, 6), 2, Source::assumed, "Shots", "Each man's."}},
      .metrics = {{"margin", MetricType::number, "Margin", "hits", "", {-6, 6}}},
      .resolve = [](const Kind& kind, const Values&) { return Scenario{kind.shared_from_this()}; },
      .rules = "both fire at once"};
}

TEST_CASE("a histogram takes any whole numbers, in any order") {
  Histogram first;
  Histogram second;
  const std::vector<int> values = {7, -1'000'000, 0, 1'000'000, -3, 4096, 4095};
  for (const int value : values) first.add(value, 2);
  for (auto value = values.rbegin(); value != values.rend(); ++value) second.add(*value, 1);
  second.add(5000, 0);
  second += Histogram(second);
  CHECK(first == second);
  std::vector<int> in_order;
  for (const auto& bin : first.bins()) in_order.push_back(bin.value);
  CHECK(in_order == std::vector{-1'000'000, -3, 0, 7, 4095, 4096, 1'000'000});
  CHECK((first.lowest() == -1'000'000 && first.highest() == 1'000'000));
  CHECK((first[-3] == 2 && first[-2] == 0 && first.total() == 14));
  CHECK_THROWS_AS(first.from_zero(), std::logic_error);
  CHECK(Histogram{0, 0, 3, 0}.from_zero() == std::vector<std::uint64_t>{0, 0, 3});
  CHECK(Histogram{0, 0, 3}.lowest() == 2);
}

TEST_CASE("a value outside a metric's bounds is caught") {
  const SharedKind kind = Kind::declare(duel());
  Tally tally = Settings(*kind).resolve().empty_tally({});
  tally.add(0, -6);
  tally.add(0, 6);
  CHECK_NOTHROW(check_bounds(tally, kind->metrics));
  tally.add(0, GENERATE(-7, 7));
  CHECK_THROWS_WITH(check_bounds(tally, kind->metrics), ContainsSubstring("margin"));
}

TEST_CASE("a kind is known by its rules, defaults and metrics, and not by its words or address") {
  const auto is_same_after = [](void (*change)(KindDeclaration&)) {
    KindDeclaration changed = duel();
    change(changed);
    const Settings before(*Kind::declare(duel()));
    const Settings after(*Kind::declare(changed));
    const bool same_job = Digest().add(before).value() == Digest().add(after).value();
    CHECK(same_job == (before.kind() == after.kind()));
    return before == after;
  };
  CHECK(is_same_after([](KindDeclaration& kind) { kind.name = "shoot-out"; }));
  CHECK(is_same_after([](KindDeclaration& kind) { kind.parameters[0].help = "Other words."; }));
  CHECK_FALSE(is_same_after([](KindDeclaration& kind) { kind.rules = "one fires first"; }));
  CHECK_FALSE(is_same_after([](KindDeclaration& kind) { kind.parameters[0].default_value = 3; }));
  CHECK_FALSE(is_same_after([](KindDeclaration& kind) { kind.metrics[0].name = "lead"; }));
  CHECK_FALSE(is_same_after([](KindDeclaration& kind) { kind.metrics[0].bounds.least = 0; }));
}

TEST_CASE("a kind lives as long as its settings and scenarios") {
  std::optional<Scenario> scenario = Settings(*Kind::declare(duel())).resolve();
  const std::weak_ptr<const Kind> kind = scenario->kind;
  CHECK(scenario->kind->name == "duel");
  scenario.reset();
  CHECK(kind.expired());
}

}  // namespace
}  // namespace killdice::model
