#pragma once

#include <array>
#include <memory>
#include <vector>

#include "games/barrage.hpp"
#include "vector/tables/memo.hpp"
#include "vector/tables/table.hpp"

namespace killdice::vector {

/// A man's saves of one number are drawn together for a *salvo* of this many bombs at most.
inline constexpr int kSalvo = kShuffleEntries - 2;
/// The exposure of a man who has no save, which is more than a salvo's saves can add up to.
inline constexpr int kNoSave = kSalvo + 1;

using BySpot = std::array<std::uint8_t, games::kSpots>;

/// The saves of one number that a bomb on each spot makes a man roll: 0, 1 or `kNoSave`.
struct Exposure {
  /// Whether he dies, by the saves that he must roll.
  const DrawTables* deaths = nullptr;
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
  std::vector<ManInReach> men;
};

/// The rules of a barrage. The tables for each miss are built when a trial first comes to it.
class BarrageTables {
 public:
  explicit BarrageTables(const games::Barrage& barrage);

  /// The size of a ranging round's miss, by the size of the last miss seen or `first_round()`.
  const dice::ByteTable& miss_sizes(int last_seen) const;
  int first_round() const { return rules.ranging.range + 1; }
  const BeatenZone& beaten_zone(int miss) const;

  games::Barrage rules;
  games::Ground ground;
  /// 1 if he sees a ranging round land, and 1 if a miss is long.
  dice::ByteTable seen;
  dice::ByteTable long_miss;
  Chance canopy;
  bool fits_bytes;
  std::uint64_t block_trials;

 private:
  BeatenZone survey(int miss) const;

  std::vector<Lazy<std::shared_ptr<const dice::ByteTable>>> miss_sizes_;
  std::vector<Lazy<BeatenZone>> zones_;
};

}  // namespace killdice::vector
