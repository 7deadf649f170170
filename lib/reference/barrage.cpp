#include "reference/barrage.hpp"

namespace killdice::reference {

double BarrageGame::most_work(const games::Barrage& barrage) {
  const games::Ground ground = games::lay_out(barrage);
  const auto men = static_cast<double>(ground.men.size());
  const auto shapes = static_cast<double>(ground.circles.size() + ground.rectangles.size());
  const int bombs = barrage.rounds_after(0) * barrage.mortar.tubes;
  // Each man is measured to and may save; a ranging round is a draw and a chance.
  return men + 2 * barrage.most_ranging_moves() + bombs * (kScatterDice + shapes + 2 * men);
}

BarrageGame::Metrics BarrageGame::score(Aim aim, int bombs, int air_bursts) const {
  namespace metric = games::barrage_metric;
  Metrics values{};
  values[metric::killed] = static_cast<int>(killed_.size());
  values[metric::wiped_out] = living_.empty();
  values[metric::miss] = std::abs(aim.miss);
  values[metric::ranging_moves] = aim.moves;
  values[metric::moves] = barrage_.moves_after(aim.moves);
  values[metric::bombs] = bombs;
  values[metric::air_bursts] = air_bursts;
  return values;
}

}  // namespace killdice::reference
