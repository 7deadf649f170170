// Negative places in lists, and lists where one number belongs.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/every_engine.hpp"
#include "compiler/oracles/verdict.hpp"
#include "language/compiler/compile.hpp"
#include "support/catch.hpp"
#include "support/rules_files.hpp"

namespace killdice::testing {
namespace {

/// `low` is -2, -1 or 0, and `n` is 1, 2 or 3.
std::string with_table(const std::string& line) {
  return "T = [10, 20, 60]\nn = roll(d3)\nlow = n - 3\nx = 0\n" + line + "\nreturn result(x=x)";
}

TEST_CASE("a place that goes below 0 unasked is a fault", "[places]") {
  for (const char* line :
       {"x = T[low]", "x = T[n - 2]", "x = (1, 2, 3)[low]", "x = range(5)[low]", "T[low] = 1",
        "T[low] += 1", "x, T[low] = 1, 2", "last = -1\nx = T[last]", "x = T.pop(low)",
        "T.insert(low, 5)", "x = T.index(60, low)", "x = sum(T[:n - 3])", "x = sum(T[low:])",
        "x = sum(T[low::-1])", "x = sum(T[:low - 1:-1])", "x = sum(range(5)[:low])",
        "x = sum(pool(2, d6)[2 - n:])"}) {
    check_fault_on_every_engine(with_table(line), "max(0, ...) around it, or to count back");
  }
}

TEST_CASE("a minus in front counts from the end, and sound places play", "[places]") {
  const auto [line, mean] = GENERATE(table<std::string, double>({
      {"x = T[-1]", 60},
      {"x = T[-n]", 30},
      {"x = T[-1 - (n - 1)]", 30},
      {"x = T[0 if n > 1 else -1]", 80.0 / 3},
      {"x = T[max(0, low)]", 10},
      {"x = T[low % len(T)]", 30},
      {"x = {-2: 3, -1: 6, 0: 9}[low]", 6},
      {"T[-n] += 3\nx = T[2]", 61},
      {"x = T.pop()", 60},
      {"x = T.pop(-n)", 30},
      {"T.insert(-1, 5)\nx = T[2]", 5},
      {"x = sum(T[:-n])", 40.0 / 3},
      {"x = sum(T[:-(n - 1) or None])", 130.0 / 3},
      {"x = sum(T[:max(0, n - 2)])", 10.0 / 3},
      // A bound that is too low to wrap round stops at the start.
      {"p = T[:n - 1]\nx = sum(p[:len(p) - 1])", 10.0 / 3},
      {"p = T[:n - 1]\nx = sum(p[len(p) - 1::-1])", 40.0 / 3},
  }));
  INFO(line);
  CHECK_THAT(mean_on_every_engine(with_table(line)), WithinAbs(mean, 1e-12));
}

TEST_CASE("a place that cannot be negative is not checked", "[places]") {
  const model::Settings settings(
      *rules_from_text(rules_that_play(with_table("x = T[n - 1] + sum(T[:n]) + T.pop(-n)"))));
  const auto nodes = language::compiler::compile(setup_of(settings.resolve()), {}).nodes;
  CHECK(std::none_of(nodes.begin(), nodes.end(),
                     [](const auto& node) { return node.op == ir::Op::check; }));
}

TEST_CASE("the check of a place does not change the counts that a seed gives", "[places]") {
  // Ranges cannot show that the place is 0 or more, so the pool is compiled as one of up to 40.
  const model::Settings settings(
      *rules_from_text(rules_that_play(R"(T = [1, 2, 3, 4, 5, 6, 7, 8, 40]
a = roll(d3)
b = a * roll(d2)
return result(n=sum(pool(T[b - a], d6))))")));
  std::uint64_t total = 0;
  for (const auto& [value, count] : play_vector(settings, 1'000).histograms[0].bins())
    total += value * count;
  CHECK(total == 7069);  // as release 1.1.0 gives
}

// What is picked from a list is beyond the checks that are made before any trial.
TEST_CASE("a list where one number belongs is told to be counted", "[places]") {
  for (const char* line :
       {"x = P[0]", "x = len(pool(P[0], d6))", "x = len(rolls(P[0], d6))", "x = len(range(P[0]))",
        "x = roll(d(P[0]))", "x = T[P[0]]", "x = chance(P[0])", "x = T.at_least(P[0])"}) {
    check_fault_on_every_engine(with_table(fmt::format("P = [pool(2, d6), 1]\n{}", line)),
                                "a whole list; count its dice with .at_least(4)");
  }
}

TEST_CASE("a list is not looked for among numbers", "[places]") {
  const std::string wanted = "W = [[5, 6], range(5, 7), 1]\n";
  for (const char* line : {"x = pool(3, d6).count(W[0])", "x = T.count(W[1])", "x = W[0] in T"})
    check_fault_on_every_engine(with_table(wanted + line), "sum(x in [5, 6] for x in dice)");
  CHECK_THAT(mean_on_every_engine(with_table(wanted + "x = W.count(W[0]) + T[:0].count(W[0])")),
             WithinAbs(1, 1e-12));
  CHECK_THAT(mean_on_every_engine("dice = pool(3, d6)\n"
                                  "return result(n=sum(x in [5, 6] for x in dice))"),
             WithinAbs(1, 1e-12));
}

}  // namespace
}  // namespace killdice::testing
