#include "exact/mortar/stages.hpp"

#include <Eigen/Core>
#include <algorithm>

// Ranging is a Markov chain whose state is the size of the last miss that the observer saw, which
// fixes his spread. One more state, the last, is for having seen none.
namespace killdice::exact {
namespace {

/// Each column has the chances of the next miss's sizes from one state.
Eigen::MatrixXd miss_matrix(const games::Ranging& ranging) {
  const int sizes = ranging.range + 1;
  Eigen::MatrixXd misses(sizes, sizes + 1);
  for (int state = 0; state <= sizes; ++state) {
    const double spread = state < sizes ? ranging.spread_after(state) : ranging.first_spread();
    const Distribution column = dice::rounded_normal_size(spread, ranging.range);
    misses.col(state) = Eigen::Map<const Eigen::VectorXd>(column.data(), sizes);
  }
  return misses;
}

}  // namespace

std::vector<Distribution> work_out_ranging(const games::Barrage& barrage) {
  const games::Ranging& ranging = barrage.ranging;
  if (ranging.registered) return {only(0)};

  const int sizes = ranging.range + 1;
  const int accepted = std::min(sizes, ranging.tolerance + 1);
  const int last_move = barrage.most_ranging_moves();
  const double seen = chance_of(ranging.seen_chance);
  const Eigen::MatrixXd misses = miss_matrix(ranging);

  std::vector<Distribution> endings(sizes, Distribution(last_move + 1));
  Eigen::VectorXd still_ranging = Eigen::VectorXd::Unit(sizes + 1, sizes);
  for (int move = 1; move < last_move; ++move) {
    const Eigen::VectorXd seen_miss = seen * (misses * still_ranging);
    for (int size = 0; size < accepted; ++size) endings[size][move] = seen_miss[size];
    still_ranging *= chance_against(ranging.seen_chance);
    still_ranging.segment(accepted, sizes - accepted) += seen_miss.tail(sizes - accepted);
  }
  const Eigen::VectorXd last_miss = misses * still_ranging;
  for (int size = 0; size < sizes; ++size) endings[size][last_move] = last_miss[size];
  return endings;
}

}  // namespace killdice::exact
