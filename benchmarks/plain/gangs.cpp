// gangs.kd. The size is `figures`.
#include <algorithm>
#include <cstdlib>

#include "plain.hpp"

namespace killdice::plain {
namespace {

class Gangs {
 public:
  static constexpr std::array kMetrics{"red_wins", "turns", "red_left", "blue_left"};

  explicit Gangs(const Job& job) : dice_(job.seed), size_(job.size) {
    for (int side = 0; side < 2; ++side) {
      for (int n = 0; n < size_; ++n) {
        fresh_[side].push_back(
            {side * kBoard, 2 * n % kBoard, n == 0 ? 2 : 1, n % 3 == 0 ? 16 : 8, false});
      }
    }
  }

  std::array<int, 4> play() {
    figures_ = fresh_;
    auto& [reds, blues] = standing_;
    point_at(figures_[0], reds);
    point_at(figures_[1], blues);
    int turn = 0;
    bool red_bolts = false;
    bool blue_bolts = false;
    while (turn < kTurns && !red_bolts && !blue_bolts) {
      ++turn;
      const int first = dice_.heads() ? 0 : 1;
      const int second = 1 - first;
      for (int n = 0; n < size_; ++n) {
        act(figures_[first][n], standing_[first], standing_[second]);
        act(figures_[second][n], standing_[second], standing_[first]);
      }
      red_bolts = bolts(reds);
      blue_bolts = bolts(blues);
    }
    return {blue_bolts && !red_bolts ? 1 : 0, turn, static_cast<int>(reds.size()),
            static_cast<int>(blues.size())};
  }

 private:
  static constexpr int kTurns = 20;
  static constexpr int kBoard = 24;
  static constexpr int kMove = 4;
  /// Both gangs have it, so it makes no difference in a fight.
  static constexpr int kSkill = 4;

  struct Figure {
    int x, y, wounds, reach;
    bool stunned;
  };
  /// The figures that are standing.
  using Gang = std::vector<Figure*>;

  static int apart(const Figure& a, const Figure& b) {
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
  }

  void hurt(Figure& figure, Gang& gang) {
    const int injury = dice_.d6();
    if (injury >= 4) {
      if (--figure.wounds == 0) std::erase(gang, &figure);
    } else if (injury >= 2) {
      figure.stunned = true;
    }
  }

  void act(Figure& figure, Gang& friends, Gang& enemies) {
    if (figure.wounds == 0 || enemies.empty()) return;
    if (figure.stunned) {
      figure.stunned = false;
      return;
    }
    Figure& foe = **least_by(enemies, [&](const Figure* enemy) { return apart(figure, *enemy); });
    const int squares = apart(figure, foe);
    if (squares <= kMove) {
      figure.x = foe.x;
      figure.y = foe.y;
      const int ours = dice_.d6();
      const int theirs = dice_.d6() - (foe.stunned ? 1 : 0);
      if (ours > theirs) {
        hurt(foe, enemies);
      } else if (theirs > ours) {
        hurt(figure, friends);
      }
    } else if (squares <= figure.reach) {
      if (dice_.d6() >= kSkill + (squares > 8 ? 1 : 0)) hurt(foe, enemies);
    } else {
      figure.x += std::clamp(foe.x - figure.x, -kMove, kMove);
      figure.y += std::clamp(foe.y - figure.y, -kMove, kMove);
    }
  }

  bool bolts(const Gang& gang) {
    return gang.empty() || (std::ssize(gang) * 2 <= size_ && dice_.two_d6() > 7);
  }

  Dice dice_;
  int size_;
  std::array<std::vector<Figure>, 2> fresh_;
  std::array<std::vector<Figure>, 2> figures_;
  std::array<Gang, 2> standing_;
};

}  // namespace

Tally play_gangs(const Job& job) { return tally_trials<Gangs>(job); }

}  // namespace killdice::plain
