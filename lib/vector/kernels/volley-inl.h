// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_VOLLEY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_VOLLEY_INL_H
#undef KILLDICE_VOLLEY_INL_H
#else
#define KILLDICE_VOLLEY_INL_H
#endif

#include "vector/kernels/squad-inl.h"
#include "vector/lanes/dice-inl.h"
#include "vector/tables/wall_tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// One side's fire: `begin`, `fire` for one squad or more in turn, and `end`; or `fire_together`.
/// Either returns the first few targets, with their hits in their `scratch` rows. No lane hit the
/// others.
template <class T>
class Volley {
 public:
  using V = Lanes<T>;

  Volley(const WallTables& tables, Dice<T>& dice, Rows<T>& rows)
      : tables_(tables),
        dice_(dice),
        pool_(rows.make()),
        living_(rows.make()),
        turn_(rows.make()) {}

  void begin(Squads<T> targets, std::size_t firers, const DrawTables& hits_by_dice) {
    targets_ = targets;
    hits_by_dice_ = &hits_by_dice;
    paired_ = is_paired(targets);
    pool_is_empty_ = true;
    if (!paired_) return;
    line_up_targets(firers);
    // Paired dice may be thrown firer by firer or target by target, whichever is fewer throws.
    throw_by_firer_ = firers < targets_.size();
  }

  /// The squad fires in the flagged lanes.
  void fire(const Squad<T>& squad, const Arms& arms, Row<T> fires, bool with_grenades) {
    add_dice(pool_, pool_is_empty_, squad, arms, fires, with_grenades);
    pool_is_empty_ = paired_;
    if (!paired_) return;
    if (throw_by_firer_) dice_.score(*hits_by_dice_, pool_);
    put_pool_on_next_target(squad.men, fires);
  }

  Squads<T> end() {
    if (!paired_) {
      dice_.score(*hits_by_dice_, pool_);
      // A share that wipes out a full squad is as good as any larger one.
      if (targets_.size() == 1) {
        std::copy_n(pool_.data, dice_.pass.length, targets_.front().scratch.data);
      } else if (all_alive(targets_) && dice_.pass.extent(pool_).high < kShuffleEntries) {
        spread_among_all();
      } else if (tables_.full_sheet < 1 << kShortShareBits) {
        spread_hits<kShortShareBits>();
      } else {
        spread_hits<kLongShareBits>();
      }
    } else if (!throw_by_firer_) {
      for (const Squad<T>& target : targets_) dice_.score(*hits_by_dice_, target.scratch);
    }
    return targets_;
  }

  /// All the squads fire in the flagged lanes.
  Squads<T> fire_together(Squads<T> firers, const Arms& arms, Row<T> fires, bool with_grenades,
                          Squads<T> targets, const DrawTables& hits_by_dice) {
    if (!is_paired(targets) || !all_alive(firers) || !all_alive(targets)) {
      begin(targets, firers.size(), hits_by_dice);
      for (const Squad<T>& squad : firers) fire(squad, arms, fires, with_grenades);
      return end();
    }
    // The pairs are the same in every lane, so the dice go straight onto their targets.
    const Squads<T> reached = targets.first(std::min(firers.size(), targets.size()));
    for (std::size_t firer = 0; firer < firers.size(); ++firer) {
      add_dice(reached[firer % reached.size()].scratch, firer < reached.size(), firers[firer], arms,
               fires, with_grenades);
    }
    for (const Squad<T>& target : reached) dice_.score(hits_by_dice, target.scratch);
    return reached;
  }

 private:
  /// A target's `place` and `scratch` rows.
  struct Mark {
    Row<T> place;
    Row<T> hits;
  };

  static constexpr int kShortShareBits = 4;
  static constexpr int kLongShareBits = 7;
  static_assert(games::kMostMen * games::kMostBoxes < 1 << kLongShareBits);

  /// Long division, to a quotient of `kBits` bits at most, which it returns with those bits
  /// flipped. It leaves the remainder in `rest`.
  template <int kBits>
  static HWY_INLINE V divide_flipped(V& rest, V divisor) {
    V flipped = V::zero();
    if constexpr (kBits > 1)
      flipped = divide_flipped<kBits - 1>(rest, divisor.plus_capped(divisor));
    const V before = rest;
    rest = least(rest, rest - divisor);  // a divisor that is too large wraps round, and loses
    return (flipped + flipped).plus_one_if(rest.equals(before));
  }

  /// Against one target, both kinds of targeting come to the same.
  bool is_paired(Squads<T> targets) const { return tables_.paired && targets.size() > 1; }

  bool all_alive(Squads<T> squads) const {
    for (const Squad<T>& squad : squads) {
      if (!dice_.pass.all_positive(squad.men)) return false;
    }
    return true;
  }

  /// Adds the squad's dice to a pool, or starts it with them.
  void add_dice(Row<T> pool, bool starts, const Squad<T>& squad, const Arms& arms, Row<T> fires,
                bool with_grenades) const {
    if (with_grenades && arms.has_grenades) return add_dice<true>(pool, starts, squad, arms, fires);
    add_dice<false>(pool, starts, squad, arms, fires);
  }

  template <bool kWithGrenades>
  HWY_NOINLINE void add_dice(Row<T> pool, bool starts, const Squad<T> squad, const Arms& arms,
                             Row<T> fires) const {
    const Lookup<T> weapon_dice(arms.weapon_dice);
    const Lookup<T> throwers(arms.throwers);
    const ShortLookup<T> grenade_dice(tables_.grenade_dice);
    for (const std::size_t i : dice_.pass) {
      V firers = squad.loadout[i] + (squad.men[i] & fires[i]);
      V dice = starts ? V::zero() : pool[i];
      if constexpr (kWithGrenades) {
        const V thrown = least(squad.grenades[i], throwers(firers));
        squad.grenades.set(i, squad.grenades[i] - thrown);
        firers -= thrown;
        dice += grenade_dice(thrown);
      }
      pool.set(i, dice + weapon_dice(firers));
    }
  }

  /// Deals the pool in rotation: each living target gets an equal share, and the first few one
  /// more.
  template <int kShareBits>
  HWY_NOINLINE void spread_hits() const {
    const Squads<T> targets = targets_;
    const Row<T> pool = pool_;
    for (const std::size_t i : dice_.pass) {
      V left = pool[i];
      const V share = divide_flipped<kShareBits>(left, count_living(targets, i)) ^
                      V::all((1 << kShareBits) - 1);
      // The dead are given hits too, which do nothing, but use up none of the remainder.
      for (const Squad<T>& target : targets) {
        target.scratch.set(i, share.plus_one_if(left.is_positive()));
        left = left.minus_one_if(target.men[i].is_positive());
      }
    }
  }

  /// The same deal, when every lane has the same targets and the division fits a shuffle.
  HWY_NOINLINE void spread_among_all() const {
    const Row<T> pool = pool_;
    const std::size_t targets = targets_.size();
    for (std::size_t place = 0; place < targets; ++place) {
      const Shuffle<T> share_of(rotation_shares(targets, place));
      const Row<T> hits = targets_[place].scratch;
      for (const std::size_t i : dice_.pass) hits.set(i, share_of(pool[i]));
    }
  }

  /// Numbers the living targets in each lane, and drops those that are behind one for every firer
  /// in all the lanes.
  HWY_NOINLINE void line_up_targets(std::size_t firers) {
    const Row<T> living = living_;
    dice_.pass.fill(living, 0);
    dice_.pass.fill(turn_, 0);
    earliest_places_.clear();
    in_turn_.clear();
    firers_so_far_ = 0;
    for (const Squad<T> target : targets_) {
      const int fewest_ahead = earliest_places_.empty() ? 0 : dice_.pass.extent(living).low;
      if (fewest_ahead >= static_cast<int>(firers)) break;
      earliest_places_.push_back(fewest_ahead);
      for (const std::size_t i : dice_.pass) {
        const V dead = target.men[i].is_zero();
        const V ahead = living[i];
        target.place.set(i, ahead | dead);
        target.scratch.set(i, V::zero());
        living.set(i, ahead.plus_one_if(~dead));
      }
    }
    targets_ = targets_.first(earliest_places_.size());
  }

  HWY_NOINLINE void put_pool_on_next_target(Row<T> firer_men, Row<T> fires) {
    for (std::size_t number = 0; number < targets_.size(); ++number) {
      if (earliest_places_[number] == firers_so_far_) {
        in_turn_.push_back({targets_[number].place, targets_[number].scratch});
      }
    }
    ++firers_so_far_;
    const std::span<const Mark> marks = in_turn_;
    const Row<T> pool = pool_;
    const Row<T> turn = turn_;
    const Row<T> living = living_;
    for (const std::size_t i : dice_.pass) {
      const V firing = fires[i] & firer_men[i].is_positive();
      if (!firing.any()) continue;
      const V aimed = pool[i];
      const V place = turn[i];
      for (const Mark mark : marks) mark.hits.add(i, aimed & mark.place[i].equals(place));
      const V next = place.plus_one_if(firing);
      turn.set(i, next.unless(next.equals(living[i])));
    }
  }

  const WallTables& tables_;
  Dice<T>& dice_;
  Squads<T> targets_;
  const DrawTables* hits_by_dice_ = nullptr;
  bool paired_ = false;
  bool throw_by_firer_ = false;
  bool pool_is_empty_ = true;
  int firers_so_far_ = 0;
  /// For each target, the earliest place that it can have in any lane.
  std::vector<int> earliest_places_;
  /// The targets whose turn can have come by now.
  std::vector<Mark> in_turn_;
  /// The dice gathered so far, and then their hits.
  Row<T> pool_;
  /// Under paired targeting: how many targets there are, and whose turn it is to be fired at.
  Row<T> living_;
  Row<T> turn_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
