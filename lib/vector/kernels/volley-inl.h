// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_VOLLEY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_VOLLEY_INL_H
#undef KILLDICE_VOLLEY_INL_H
#else
#define KILLDICE_VOLLEY_INL_H
#endif

#include "vector/kernels/spread-inl.h"
#include "vector/lanes/alike-inl.h"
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
        alike_(dice, rows),
        pool_(rows.make()),
        hits_(rows.make()),
        living_(rows.make()),
        turn_(rows.make()) {}

  void begin(Squads<T> targets, std::size_t firers, const DrawTables& hits_by_dice) {
    targets_ = targets;
    hits_by_dice_ = &hits_by_dice;
    paired_ = is_paired(targets);
    pool_is_empty_ = true;
    most_gathered_ = 0;
    throw_by_firer_ = false;
    if (!paired_) return;
    line_up_targets(firers);
    // Paired dice may be thrown firer by firer or target by target, whichever is fewer throws.
    throw_by_firer_ = firers < targets_.size();
  }

  /// The squad fires in the flagged lanes.
  void fire(const Squad<T>& squad, const Arms& arms, Row<T> fires, bool with_grenades) {
    if (!throw_by_firer_) make_room_for(arms.most_dice);
    add_dice(pool_, pool_is_empty_, squad, arms, fires, with_grenades);
    pool_is_empty_ = paired_ || throw_by_firer_;
    if (throw_by_firer_) score(*hits_by_dice_, pool_);
    if (paired_) return put_pool_on_next_target(squad.men, fires);
    if (throw_by_firer_) add_pool_to_hits();
  }

  Squads<T> end() {
    if (!throw_by_firer_) throw_gathered();
    if (!paired_) spread_hits(dice_.pass, hits_, targets_, tables_.full_sheet);
    return targets_;
  }

  /// Spreads over the targets the hits of dice that are the same in the first so many lanes. The
  /// other lanes do not fire.
  Squads<T> fire_known(const KnownFire& fire, std::size_t lanes, Squads<T> targets) {
    alike_.draw(*fire.front(), hits_);
    for (std::size_t handful = 1; handful < fire.size(); ++handful) {
      alike_.draw(*fire[handful], pool_);
      add_pool_to_hits();
    }
    hits_.fill(lanes, dice_.pass.length, 0);
    spread_hits(dice_.pass, hits_, targets, tables_.full_sheet);
    return targets;
  }

  /// All the squads fire in the flagged lanes.
  Squads<T> fire_together(Squads<T> firers, const Arms& arms, Row<T> fires, bool with_grenades,
                          Squads<T> targets, const DrawTables& hits_by_dice) {
    if (!is_paired(targets) || firers.size() * arms.most_dice > kMostInLane ||
        !all_alive(dice_.pass, firers) || !all_alive(dice_.pass, targets)) {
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
    for (const Squad<T>& target : reached) score(hits_by_dice, target.scratch);
    return reached;
  }

 private:
  /// A target's `place` and `scratch` rows.
  struct Mark {
    Row<T> place;
    Row<T> hits;
  };

  static constexpr int kMostInLane = kAllOnes<T> - 1;

  bool is_paired(Squads<T> targets) const { return tables_.is_paired(targets.size()); }

  void score(const DrawTables& hits_by_dice, Row<T> dice_then_hits) const {
    dice_.template score<(kLargestHandful + 1) / kShuffleEntries>(hits_by_dice, dice_then_hits);
  }

  /// Dice are gathered to be thrown together. If so many more could overfill some lane, those
  /// gathered are thrown now, and the rest firer by firer. Hits are then added up to a limit, which
  /// kills every target.
  void make_room_for(int dice) {
    most_gathered_ += dice;
    if (most_gathered_ <= kMostInLane) return;
    most_gathered_ = dice + (paired_ ? most_on_a_target() : dice_.pass.extent(pool_).high);
    if (most_gathered_ <= kMostInLane) return;
    throw_gathered();
    throw_by_firer_ = pool_is_empty_ = true;
  }

  int most_on_a_target() const {
    int most = 0;
    for (const Squad<T>& target : targets_) {
      most = std::max(most, dice_.pass.extent(target.scratch).high);
    }
    return most;
  }

  void throw_gathered() {
    if (paired_) {
      for (const Squad<T>& target : targets_) score(*hits_by_dice_, target.scratch);
    } else {
      score(*hits_by_dice_, pool_);
      std::swap(pool_, hits_);
    }
  }

  void add_pool_to_hits() const {
    const V limit = V::all(kMostInLane);
    for (const std::size_t i : dice_.pass)
      hits_.set(i, least(hits_[i].plus_capped(pool_[i]), limit));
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
      const V next = place.plus_one_if(firing);
      turn.set(i, next.unless(next.equals(living[i])));
      if (!(~aimed.is_zero()).any()) continue;
      for (const Mark mark : marks) {
        mark.hits.set(i, mark.hits[i].plus_capped(aimed & mark.place[i].equals(place)));
      }
    }
  }

  const WallTables& tables_;
  Dice<T>& dice_;
  AlikeDraws<T> alike_;
  Squads<T> targets_;
  const DrawTables* hits_by_dice_ = nullptr;
  bool paired_ = false;
  bool throw_by_firer_ = false;
  bool pool_is_empty_ = true;
  /// No lane has gathered more dice than this, in the pool or on one target.
  int most_gathered_ = 0;
  int firers_so_far_ = 0;
  /// For each target, the earliest place that it can have in any lane.
  std::vector<int> earliest_places_;
  /// The targets whose turn can have come by now.
  std::vector<Mark> in_turn_;
  /// The dice gathered so far; and, unless targeting is paired, the hits scored.
  Row<T> pool_;
  Row<T> hits_;
  /// Under paired targeting: how many targets there are, and whose turn it is to be fired at.
  Row<T> living_;
  Row<T> turn_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
