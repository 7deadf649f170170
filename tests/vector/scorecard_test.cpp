#include <stdexcept>

#include "support/catch.hpp"
#include "support/settings.hpp"
#include "vector/probes/probes.hpp"

namespace killdice::vector {
namespace {

model::SharedKind kind_within(model::Bounds bounds) {
  return model::Kind::declare(
      {"toy", "", {}, {{"margin", model::MetricType::number, "", "", "", bounds}}, {}});
}

TEST_CASE("a scorecard counts and tests a metric from its least value up") {
  constexpr int kLeast = -5;
  const model::SharedKind kind = kind_within({kLeast, 5});
  const model::Expressions expressions = {testing::expression_of(*kind, "margin < 0"),
                                          testing::expression_of(*kind, "margin >= -9")};
  std::vector<std::uint16_t> row(300);
  model::Tally expected{0, std::vector<model::Histogram>(3), {}};
  for (std::size_t lane = 0; lane < row.size(); ++lane) {
    row[lane] = lane * lane % 11;
    expected.add_trial(std::vector{kLeast + row[lane], kLeast + row[lane] < 0 ? 1 : 0, 1});
  }
  for (const Probes& probes : all_probes()) {
    CHECK(probes.score(*kind, expressions, row) == expected);
  }
}

TEST_CASE("a lookup table refuses what a lookup cannot reach") {
  CHECK_NOTHROW(Table(std::vector<int>(kMostEntries, kMostInWord)));
  CHECK_THROWS_AS(Table(std::vector<int>(kMostEntries + 1)), std::logic_error);
  for (const int entry : {-1, kMostInWord + 1})
    CHECK_THROWS_AS(Table(std::vector{entry}), std::logic_error);
}

}  // namespace
}  // namespace killdice::vector
