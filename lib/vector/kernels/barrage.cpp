#include "vector/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vector/kernels/barrage.cpp"
#include <hwy/foreach_target.h>

#include "games/kinds.hpp"
#include "vector/kernels/ranging-inl.h"
#include "vector/kernels/sampler-inl.h"
#include "vector/lanes/alike-inl.h"
#include "vector/lanes/scorecard-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {
namespace {

namespace metric = games::barrage_metric;

/// Ranges a whole block, then fires for effect on rows of trials that share a miss, so that what a
/// bomb does to a man is one shuffle by its spot.
template <class T>
class BarrageKernel {
 public:
  using V = Lanes<T>;

  BarrageKernel(const BarrageTables& tables, const ExpressionPlans& expressions,
                const dice::Address& address, std::uint64_t trials, model::Tally& tally)
      : tables_(tables),
        tally_(tally),
        most_seats_(row_length_for(std::min(trials, seats_in_cache()))),
        rows_(most_seats_),
        dice_(address, rows_, most_seats_),
        alike_(dice_, rows_),
        card_(rows_, games::barrage_kind(), expressions, tally),
        plain_spots_(rows_.make(kSalvo)),
        canopy_spots_(rows_.make(tables.canopy.is_in_doubt() ? kSalvo : 0)),
        saves_(rows_.make()) {}

  void play(std::uint64_t trials) {
    std::vector<RangedGroup> groups = Ranging(tables_, dice_.generator()).range(trials);
    for (std::span<RangedGroup> rest = groups; !rest.empty();) {
      const BeatenZone& zone = tables_.beaten_zone(rest.front().miss);
      // The first group has ranged for the fewest moves, so it has time for the most bombs.
      const int bombs = bombs_after(rest.front().moves);
      seat_trials(rest);
      fire_for_effect(zone, bombs);
      count_dead(zone);
      card_.count_first(seated_);
      for (std::size_t man = 0; man < zone.men.size() && card_.has_given(); ++man) {
        tally_.items[zone.men[man].man] += card_.count_fitting(dead_[man], seated_);
      }
    }
    card_.flush();
  }

 private:
  int bombs_after(int ranging_moves) const {
    return tables_.rules.rounds_after(ranging_moves) * tables_.rules.mortar.tubes;
  }

  /// A salvo's spots are read again for every man, so they must stay in the first-level cache.
  std::uint64_t seats_in_cache() const {
    constexpr std::size_t kBytesForSpots = 20 << 10;
    const int salvo = std::clamp(bombs_after(0), 1, kSalvo);
    return kBytesForSpots / (salvo * (tables_.canopy.is_in_doubt() ? 2 : 1) * sizeof(T));
  }

  /// Fills a row with trials of the first group's miss, taking them out of `groups`.
  void seat_trials(std::span<RangedGroup>& groups) {
    const int miss = groups.front().miss;
    seated_ = 0;
    while (!groups.empty() && groups.front().miss == miss && seated_ < most_seats_) {
      RangedGroup& group = groups.front();
      const std::size_t count = std::min<std::uint64_t>(group.trials, most_seats_ - seated_);
      card_[metric::ranging_moves].fill(seated_, seated_ + count, group.moves);
      card_[metric::moves].fill(seated_, seated_ + count, tables_.rules.moves_after(group.moves));
      card_[metric::bombs].fill(seated_, seated_ + count, bombs_after(group.moves));
      seated_ += count;
      fewest_bombs_ = bombs_after(group.moves);
      group.trials -= count;
      if (group.trials == 0) groups = groups.subspan(1);
    }
    dice_.pass = {row_length_for(seated_)};
    dice_.pass.fill(card_[metric::miss], std::abs(miss));
  }

  void fire_for_effect(const BeatenZone& zone, int bombs) {
    dice_.pass.fill(card_[metric::air_bursts], 0);
    while (dead_.size() < zone.men.size()) dead_.push_back(rows_.make());
    for (std::size_t man = 0; man < zone.men.size(); ++man) dice_.pass.fill(dead_[man], 0);

    for (int fired = 0; fired < bombs; fired += kSalvo) {
      const int salvo = std::min(kSalvo, bombs - fired);
      for (int bomb = 0; bomb < salvo; ++bomb) land_bomb(zone, fired + bomb, bomb);
      for (std::size_t man = 0; man < zone.men.size(); ++man) {
        if (fired > 0 && dice_.pass.count(dead_[man]) == seated_) continue;
        for (const Exposure& exposure : zone.men[man].exposures) {
          roll_saves(exposure, salvo, dead_[man]);
        }
      }
    }
  }

  void scatter(Row<T> spots) {
    if (tables_.rules.scatter_template.scatter == games::Scatter::uniform) {
      dice_.roll(games::kSpots, spots);
    } else {
      alike_.draw(tables_.three_dice, spots);
    }
  }

  /// Leaves the bomb's spot in one of its two rows, by how it bursts, and `kNoEntry` in the other;
  /// or in both, for a trial that has no time to fire it.
  HWY_NOINLINE void land_bomb(const BeatenZone& zone, int number, int in_salvo) {
    const Row<T> spots = plain_spots_[in_salvo];
    const Row<T> bombs = card_[metric::bombs];
    const Row<T> air_bursts = card_[metric::air_bursts];
    scatter(spots);
    // The lanes left over fire no bombs, so they add to no man's deaths.
    spots.fill(seated_, dice_.pass.length, kNoEntry);
    const Shuffle<T> air_burst(zone.air_burst.data());
    const V none = V::all(kNoEntry);
    if (number >= fewest_bombs_) {
      const V fired_before = V::all(number);
      for (const std::size_t i : dice_.pass) {
        spots.set(i, spots[i] | (none & fired_before.at_least(bombs[i])));
      }
    }
    if (zone.has_air_bursts) {
      for (const std::size_t i : dice_.pass) air_bursts.add(i, air_burst(spots[i]));
    }
    if (!tables_.canopy.is_in_doubt()) return;

    const Row<T> canopy_spots = canopy_spots_[in_salvo];
    dice_.attempt(tables_.canopy, canopy_spots);
    for (const std::size_t i : dice_.pass) {
      const V spot = spots[i];
      const V caught = canopy_spots[i] & (air_burst(spot) | (spot & none)).is_zero();
      spots.set(i, spot | (none & caught));
      canopy_spots.set(i, spot | none.unless(caught));
      air_bursts.set(i, air_bursts[i].plus_one_if(caught));
    }
  }

  /// Counts the saves of one number that the salvo makes a man roll, and draws for them all at
  /// once.
  HWY_NOINLINE void roll_saves(const Exposure& exposure, std::size_t salvo, Row<T> dead) {
    const std::span<const Row<T>> plain_spots(plain_spots_.data(), salvo);
    const std::span<const Row<T>> canopy_spots(canopy_spots_.data(),
                                               std::min(salvo, canopy_spots_.size()));
    const Shuffle<T> plain(exposure.plain.data());
    const Shuffle<T> in_canopy(exposure.in_canopy.data());
    const Shuffle<T> last_to_live(exposure.survival->last_to_live.data());
    const V no_save = V::all(kNoSave);
    static_assert(kSalvo * kNoSave <= kMostInByte);
    const Row<T> bytes_then_saves = saves_;
    const SpareBits spare =
        dice_.generator().fill(bytes_then_saves.data, dice_.pass.length * sizeof(T));
    Stragglers& stragglers = dice_.stragglers();
    std::size_t level = 0;
    for (const std::size_t i : dice_.pass) {
      V saves = V::zero();
#pragma GCC unroll 4
      for (const Row<T> spots : plain_spots) saves += plain(spots[i]);
#pragma GCC unroll 4
      for (const Row<T> spots : canopy_spots) saves += in_canopy(spots[i]);
      saves = least(saves, no_save);
      const V byte = kWide<T> ? bytes_then_saves[i] & V::all(0xFF) : bytes_then_saves[i];
      const V last = last_to_live(saves);
      dead.set(i, dead[i] | signed_byte_below(last, byte));
      bytes_then_saves.set(i, saves);
      stragglers.note(level, i, byte.equals(last));
    }
    const std::uint64_t* const share_of_last = exposure.survival->share_of_last.data();
    for (const std::size_t lane : stragglers.lanes(level)) {
      const bool dies = spare(lane) >= share_of_last[bytes_then_saves.data[lane]];
      dead.data[lane] |= static_cast<T>(-int{dies});
    }
  }

  HWY_NOINLINE void count_dead(const BeatenZone& zone) {
    const Pass<T> pass = dice_.pass;
    const Row<T> killed = card_[metric::killed];
    const Row<T> wiped_out = card_[metric::wiped_out];

    pass.fill(killed, 0);
    for (std::size_t man = 0; man < zone.men.size(); ++man) {
      const Row<T> is_dead = dead_[man];
      auto deaths = Counter<T>::none();
      for (const std::size_t i : pass) {
        const V dead = is_dead[i];
        killed.set(i, killed[i].plus_one_if(dead));
        deaths.add(dead);
      }
      if (!card_.has_given()) tally_.items[zone.men[man].man] += deaths.total();
    }
    const V everyone = V::all(static_cast<int>(tables_.ground.men.size()));
    for (const std::size_t i : pass) wiped_out.set(i, killed[i].equals(everyone).as_number());
  }

  const BarrageTables& tables_;
  model::Tally& tally_;
  std::size_t most_seats_;
  Rows<T> rows_;
  Dice<T> dice_;
  AlikeDraws<T> alike_;
  Scorecard<T> card_;
  /// The trials in the row, and the bombs that the last of them has time for.
  std::size_t seated_ = 0;
  int fewest_bombs_ = 0;
  /// For each bomb of the salvo.
  std::vector<Row<T>> plain_spots_;
  std::vector<Row<T>> canopy_spots_;
  /// A flag for each man in reach: he has been killed.
  std::vector<Row<T>> dead_;
  Row<T> saves_;
};

SamplerPointer make_barrage_sampler(const games::Barrage& barrage, SharedExpressions expressions) {
  return std::make_unique<KernelSampler<BarrageTables, BarrageKernel>>(barrage,
                                                                       std::move(expressions));
}

}  // namespace
}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace killdice::vector {

SamplerPointer make_sampler(Target target, const games::Barrage& barrage,
                            SharedExpressions expressions) {
  return KILLDICE_FOR_TARGET(target, make_barrage_sampler)(barrage, std::move(expressions));
}

}  // namespace killdice::vector
#endif
