#include "analysis/matchups/matrix_game.hpp"

#include <cmath>
#include <functional>
#include <numeric>
#include <random>

#include "support/catch.hpp"

namespace killdice::analysis {
namespace {

void check_near(const std::vector<double>& found, const std::vector<double>& wanted) {
  REQUIRE(found.size() == wanted.size());
  for (std::size_t i = 0; i < found.size(); ++i) CHECK(std::abs(found[i] - wanted[i]) < 1e-9);
}

MatrixGame game_from(std::size_t rows, std::size_t columns,
                     const std::function<double(int, int)>& payoff) {
  MatrixGame game{rows, columns};
  for (std::size_t i = 0; i < rows * columns; ++i)
    game.payoffs.push_back(payoff(static_cast<int>(i / columns), static_cast<int>(i % columns)));
  return game;
}

/// Two mixes are an equilibrium if and only if what the one makes sure of is all that the other
/// gives away.
Equilibrium checked_solution(const MatrixGame& game) {
  Equilibrium found = solve(game);
  for (const std::vector<double>& shares : {found.rows, found.columns}) {
    CHECK(*std::min_element(shares.begin(), shares.end()) >= 0);
    CHECK(std::abs(std::accumulate(shares.begin(), shares.end(), 0.0) - 1) < 1e-12);
  }
  CHECK(game.ceiling_of(found.columns) - game.floor_of(found.rows) < 1e-7);
  return found;
}

TEST_CASE("The solver finds the known solutions of small games") {
  const Equilibrium scissors = checked_solution({3, 3, {0, -1, 1, 1, 0, -1, -1, 1, 0}});
  check_near(scissors.rows, {1.0 / 3, 1.0 / 3, 1.0 / 3});
  check_near({scissors.value}, {0});

  // Each is taken in proportion to the stake between the other two.
  const Equilibrium stakes = checked_solution({3, 3, {0, -1, 2, 1, 0, -3, -2, 3, 0}});
  check_near(stakes.rows, {3.0 / 6, 2.0 / 6, 1.0 / 6});
  check_near(stakes.columns, stakes.rows);

  // Odds and evens, for the sum of the fingers.
  const Equilibrium fingers = checked_solution({2, 2, {-2, 3, 3, -4}});
  check_near({fingers.rows[0], fingers.columns[0], fingers.value}, {7.0 / 12, 7.0 / 12, 1.0 / 12});

  const Equilibrium saddle = checked_solution({3, 3, {4, 1, -3, 3, 2, 5, 0, 1, 6}});
  check_near({saddle.rows[1], saddle.columns[1], saddle.value}, {1, 1, 2});

  // Colonel Blotto, with four regiments against three at two posts.
  const Equilibrium blotto =
      checked_solution({5, 4, {4, 2, 1, 0, 1, 3, 0, -1, -2, 2, 2, -2, -1, 0, 3, 1, 0, 1, 2, 4}});
  check_near(blotto.rows, {4.0 / 9, 0, 1.0 / 9, 0, 4.0 / 9});
  check_near({blotto.value}, {14.0 / 9});

  check_near(
      {solve({1, 1, {7}}).value, solve({1, 3, {3, 1, 2}}).value, solve({2, 2, {5, 5, 5, 5}}).value},
      {7, 1, 5});
}

TEST_CASE("The solver copes with a hundred choices a side and more") {
  // Hide and seek: each place is taken in inverse proportion to its prize.
  const Equilibrium seek = checked_solution(
      game_from(100, 100, [](int row, int column) { return row == column ? row + 1 : 0; }));
  std::vector<double> wanted;
  for (int place = 1; place <= 100; ++place) wanted.push_back(seek.value / place);
  check_near(seek.rows, wanted);
  check_near(seek.columns, wanted);

  // Each of 101 choices beats the next fifty.
  const Equilibrium ring = checked_solution(game_from(101, 101, [](int row, int column) {
    return row == column ? 0.5 : (column - row + 101) % 101 <= 50 ? 1 : 0;
  }));
  check_near(ring.rows, std::vector<double>(101, 1.0 / 101));

  std::mt19937 random(1);
  const auto uniform = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
  for (int repeat = 0; repeat < 30; ++repeat) {
    CAPTURE(repeat);
    const std::size_t rows = repeat == 0 ? 300 : 100;
    const std::size_t columns = 20 + 40 * (repeat % 4);
    checked_solution(game_from(rows, columns, [&](int, int) { return uniform(); }));
    checked_solution(game_from(rows, columns, [&](int, int) { return random() % 3; }));
    // Smooth, with many choices alike and most pairs all but certain, as a wargame's are.
    const double steepness = 1 + 2 * repeat;
    checked_solution(game_from(rows, columns, [&](int row, int column) {
      return 1 / (1 + std::exp(steepness * std::sin(0.2 * (row % 50 - column) + repeat)));
    }));
  }
}

}  // namespace
}  // namespace killdice::analysis
