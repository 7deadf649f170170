// Corners of the batch interpreter that the random games do not come to.
#include "compiler/every_engine.hpp"
#include "compiler/oracles/batch_verdict.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"
#include "vector/batch/columns/columns.hpp"
#include "vector/targets.hpp"

namespace killdice::testing {
namespace {

/// With each length of batch.
void check_in_batches(const std::string& body, const std::string& outcome) {
  const model::Settings settings(*rules_from_text(rules_that_play(body)));
  for (const std::uint64_t seed : {0, 1, 2}) {
    const Verdict verdict = judge_batches(settings, seed, false);
    INFO(body << "\n" << verdict.detail);
    CHECK(verdict.outcome == outcome);
  }
}

TEST_CASE("a chosen list has its items once, though all lanes turn out to choose it", "[corners]") {
  check_in_batches(R"(size = 4 if chance(percent=0.000001) else 3
squad = {3: [1, 1, 1], 4: [1, 1, 1, 1]}[size]
points = size * 100
return result(men=sum(squad), points=points))",
                   "agreed");
}

TEST_CASE("a loop over a list in some lanes and a view or a range in others copies none",
          "[corners]") {
  check_in_batches(R"(table = {"a": 1, "b": 1}
items = table.values() if chance(50) else [1, 1] if chance(50) else range(1000000)
total = 0
for item in items:
    total += item
    table["b"] = 10
    if total > 12:
        break
for item, other in zip(reversed(items), "x" in table or [1, 2]):
    total += item % 3 * other
return result(total=total))",
                   "agreed");
  check_in_batches(R"(table = {"x": 1}
for key in table if chance(20) else ["x"]:
    table["y"] = 2
return result(n=len(table)))",
                   "agreed on a fault");
}

TEST_CASE("what stops early is charged for no more than it took", "[corners]") {
  check_in_batches(R"(items = list(range(1, 5001))
n = 0
for turn in range(2500):
    n += any(items)
return result(n=n))",
                   "agreed");
}

TEST_CASE("a range is not walked for lanes that do not come to it", "[corners]") {
  check_in_batches(R"(gap = 9999999 if chance(2) else 3
return result(n=max(range(gap)) if gap < 10 else 0))",
                   "agreed");
}

TEST_CASE("an inner clause that lanes finish at different times loses none of them", "[corners]") {
  check_in_batches(R"(n = 3000 if chance(1) else roll(d4)
total = sum(roll(d2) for a in range(roll(d3)) for x in range(n))
found = any(roll(d6) == 6 for a in range(2) for x in range(n - 1))
return result(total=min(total, 30), found=found))",
                   "agreed");
}

TEST_CASE("an answer that is remembered is as narrow as one that is worked out", "[corners]") {
  using namespace vector::batch;  // NOLINT(google-build-using-namespace)
  RowPool pool(std::size_t{1} << 24);
  Columns columns(passes_for(killdice::vector::runnable_targets().front()), pool, kUnit);
  columns.begin_batch(kUnit);
  std::vector<double> numbers(kUnit, 3);
  numbers[0] = 4;
  const Column index = columns.of_numbers(numbers);
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): two holders make it remembered
  const Column kept = index;
  index.row()->range = {0, 20};
  index.row()->is_measured = false;
  columns.subtract(index, 1);
  const Column before = columns.subtract(index, 1);
  columns.measure(kept);
  const Column after = columns.subtract(index, 1);
  REQUIRE(after.is_same_as(before));
  CHECK(after.range() == Interval{2, 3});
}

}  // namespace
}  // namespace killdice::testing
