// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_VOLLEY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_VOLLEY_INL_H
#undef KILLDICE_VOLLEY_INL_H
#else
#define KILLDICE_VOLLEY_INL_H
#endif

#include "vector/lanes/dice-inl.h"
#include "vector/tables/wall_tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// One place at a wall. Every lane may have a different squad in it, or none.
template <class T>
struct Squad {
  /// The state that the caller sets: boxes left on the sheet (0 for no squad), the men that those
  /// make, grenades, and where its weapons are in its side's `Arms`.
  Row<T> boxes;
  Row<T> men;
  Row<T> grenades;
  Row<T> loadout;
  /// A flag: it has not been hit.
  Row<T> unhurt;
  /// After the fire: its men if it stands, and otherwise 0. It takes over the row of `unhurt`.
  Row<T> standing;
  /// The hits aimed at it, and later its tests.
  Row<T> scratch;
  /// Under paired targeting, its place among the living targets.
  Row<T> place;

  explicit Squad(Rows<T>& rows)
      : boxes(rows.make()),
        men(rows.make()),
        grenades(rows.make()),
        loadout(rows.make()),
        unhurt(rows.make()),
        standing(unhurt),
        scratch(rows.make()),
        place(rows.make()) {}
};

template <class T>
using Squads = std::span<const Squad<T>>;

template <class T>
HWY_INLINE Lanes<T> count_living(Squads<T> squads, std::size_t i) {
  Lanes<T> living = Lanes<T>::zero();
  for (const Squad<T>& squad : squads) living = living.plus_one_if(squad.men[i].is_positive());
  return living;
}

/// One side's fire: `begin`, `fire` for each squad in turn, and `end`, which leaves the hits on
/// each target in its `scratch` row.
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
    // Paired dice may be thrown firer by firer or target by target, whichever is fewer throws.
    throw_by_firer_ = firers < targets.size();
    // Against one target, both kinds of targeting come to the same.
    paired_ = tables_.paired && targets.size() > 1;
    firers_so_far_ = 0;
    dice_.pass.fill(pool_, 0);
    if (paired_) line_up_targets();
  }

  /// The squad fires in the flagged lanes.
  void fire(const Squad<T>& squad, const Arms& arms, Row<T> fires, bool with_grenades) {
    if (with_grenades) {
      add_dice<true>(squad, arms, fires);
    } else {
      add_dice<false>(squad, arms, fires);
    }
    if (!paired_) return;
    if (throw_by_firer_) dice_.score(*hits_by_dice_, pool_);
    put_pool_on_next_target(squad.men, fires);
  }

  void end() {
    if (!paired_) {
      dice_.score(*hits_by_dice_, pool_);
      // A share that wipes out a full squad is as good as any larger one.
      if (targets_.size() == 1) {
        std::copy_n(pool_.data, dice_.pass.length, targets_.front().scratch.data);
      } else if (is_small_and_all_alive()) {
        spread_among_all();
      } else if (tables_.full_sheet < 1 << kShortShareBits) {
        spread_hits<kShortShareBits>();
      } else {
        spread_hits<kLongShareBits>();
      }
    } else if (!throw_by_firer_) {
      for (const Squad<T>& target : targets_) dice_.score(*hits_by_dice_, target.scratch);
    }
  }

 private:
  /// A target's `place` and `scratch` rows.
  struct Mark {
    Row<T> place;
    Row<T> hits;
  };

  static constexpr int kShortShareBits = 4;
  static constexpr int kLongShareBits = 7;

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

  template <bool kWithGrenades>
  HWY_NOINLINE void add_dice(const Squad<T> squad, const Arms& arms, Row<T> fires) const {
    const Lookup<T> weapon_dice(arms.weapon_dice);
    const Lookup<T> throwers(arms.throwers);
    const ShortLookup<T> grenade_dice(tables_.grenade_dice);
    const Row<T> pool = pool_;
    for (const std::size_t i : dice_.pass) {
      const V firers = squad.loadout[i] + (squad.men[i] & fires[i]);
      if constexpr (kWithGrenades) {
        const V thrown = least(squad.grenades[i], throwers(firers));
        squad.grenades.set(i, squad.grenades[i] - thrown);
        pool.add(i, weapon_dice(firers - thrown) + grenade_dice(thrown));
      } else {
        pool.add(i, weapon_dice(firers));
      }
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

  bool is_small_and_all_alive() const {
    for (const Squad<T>& target : targets_) {
      if (!dice_.pass.all_positive(target.men)) return false;
    }
    return dice_.pass.extent(pool_).high < kShuffleEntries;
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

  HWY_NOINLINE void line_up_targets() {
    const Squads<T> targets = targets_;
    for (const std::size_t i : dice_.pass) {
      V living = V::zero();
      for (const Squad<T>& target : targets) {
        const V alive = target.men[i].is_positive();
        target.place.set(i, living | ~alive);
        target.scratch.set(i, V::zero());
        living = living.plus_one_if(alive);
      }
      living_.set(i, living);
      turn_.set(i, V::zero());
    }
    earliest_places_.clear();
    in_turn_.clear();
    for (const Squad<T>& target : targets)
      earliest_places_.push_back(dice_.pass.extent(target.place).low);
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
      pool.set(i, V::zero());
    }
  }

  const WallTables& tables_;
  Dice<T>& dice_;
  Squads<T> targets_;
  const DrawTables* hits_by_dice_ = nullptr;
  bool paired_ = false;
  bool throw_by_firer_ = false;
  int firers_so_far_ = 0;
  /// For each target, the earliest place that it has in any lane.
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
