#pragma once

#include <array>
#include <memory>
#include <vector>

#include "games/barrage.hpp"
#include "vector/tables/alias_shuffle.hpp"
#include "vector/tables/memo.hpp"

namespace killdice::vector {

/// A man's saves of one number are drawn together for a *salvo* of this many bombs at most.
inline constexpr int kSalvo = kShuffleEntries - 2;
/// The exposure of a man who has no save, which is more than a salvo's saves can add up to.
inline constexpr int kNoSave = kSalvo + 1;

using BySpot = std::array<std::uint8_t, games::kSpots>;

/// By the saves that a man must roll: he dies if a signed random byte is above `last_to_live`, and
/// lives if it is below. If it is that, he lives if 64 more random bits are below `share_of_last`.
struct Survival {
  std::array<std::uint8_t, kShuffleEntries> last_to_live{};
  std::array<std::uint64_t, kShuffleEntries> share_of_last{};
};

/// The saves of one number that a bomb on each spot makes a man roll: 0, 1 or `kNoSave`.
struct Exposure {
  const Survival* survival = nullptr;
  /// When the ground and the cover shapes decide how the bomb bursts, and when the canopy does.
  BySpot plain{};
  BySpot in_canopy{};
};

struct ManInReach {
  int man = 0;
  std::vector<Exposure> exposures;
};

/// What the template covers after one miss.
struct BeatenZone {
  /// 1 for each spot where a bomb is sure to burst in the air.
  BySpot air_burst{};
  bool has_air_bursts = false;
  std::vector<ManInReach> men;
};

/// One ranging round: 0 if it is not seen, and otherwise one more than the size of its miss. A byte
/// is the quicker way to draw it for many trials with few outcomes, and a word for the rest.
struct RangingRound {
  dice::ByteTable by_byte;
  dice::AliasTable by_word;
  /// Those that have byte values of their own.
  std::size_t likely_outcomes = 0;

  explicit RangingRound(const dice::Distribution& chances);
};

/// The rules of a barrage. The tables for each miss are built when a trial first comes to it.
class BarrageTables {
 public:
  explicit BarrageTables(const games::Barrage& barrage);

  /// By the size of the last miss seen, or `first_round()`. The last move's miss stands whether or
  /// not it is seen, so it counts as seen.
  const RangingRound& ranging_round(int last_seen, bool is_last_move) const;
  int first_round() const { return rules.ranging.range + 1; }
  const BeatenZone& beaten_zone(int miss) const;

  games::Barrage rules;
  games::Ground ground;
  /// 1 if a miss is long.
  dice::ByteTable long_miss;
  /// The spot of a bomb that three dice scatter.
  const AliasShuffle& three_dice;
  Chance canopy;
  bool fits_bytes;
  std::uint64_t block_trials;

 private:
  BeatenZone survey(int miss) const;

  std::vector<Lazy<std::shared_ptr<const RangingRound>>> ranging_rounds_;
  std::vector<Lazy<BeatenZone>> zones_;
};

}  // namespace killdice::vector
