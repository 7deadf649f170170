// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_FORCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_FORCE_INL_H
#undef KILLDICE_FORCE_INL_H
#else
#define KILLDICE_FORCE_INL_H
#endif

#include "vector/kernels/wall-inl.h"
#include "vector/tables/town_tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// The attacker's squads in a town: it ranks them, deals them to a wall and takes them back.
template <class T>
class AttackingForce {
 public:
  using V = Lanes<T>;

  /// The places at the wall that is being fought.
  Side<T> assault;
  Side<T> support;

  AttackingForce(const TownTables& tables, Pass<T> pass, Rows<T>& rows)
      : assault(tables.attacker_arms, tables.assault_places, rows),
        support(tables.attacker_arms, tables.support_places, rows),
        tables_(tables),
        pass_(pass),
        ranks_dealt_(rows.make(tables.assault_places)) {
    for (const int loadout : tables.attacker_arms.loadouts) {
      squads_.push_back({rows.make(), rows.make(), rows.make(), rows.make(), rows.make(), loadout});
    }
  }

  /// Gives the flagged lanes a fresh force.
  HWY_NOINLINE void muster(Row<T> fresh) const {
    const V boxes = V::all(tables_.wall.full_sheet);
    const V grenades = V::all(tables_.rules.attacker.grenades);
    for (const Member squad : squads_) {
      for (const std::size_t i : pass_) {
        squad.boxes.set_if(i, fresh[i], boxes);
        squad.grenades.set_if(i, fresh[i], grenades);
      }
    }
  }

  HWY_INLINE V men_in_play(const Lookup<T>& men_of, std::size_t i) const {
    V men = V::zero();
    for (const Member& squad : squads_) men += men_of(squad.boxes[i]);
    return men;
  }

  HWY_INLINE V squads_in_play(std::size_t i) const {
    V squads = V::zero();
    for (const Member& squad : squads_) squads = squads.plus_one_if(squad.boxes[i].is_positive());
    return squads;
  }

  /// Ranks the squads, in the flagged lanes, by counting those that come before each: most men,
  /// then most grenades, then lowest number. Squads out of play come last.
  HWY_NOINLINE void rank(Row<T> new_turn) const {
    const Lookup<T> weight(tables_.rank_weight);
    for (std::size_t number = 0; number < squads_.size(); ++number) {
      const Member squad = squads_[number];
      const std::span<const Member> lower_numbers(squads_.data(), number);
      for (const std::size_t i : pass_) {
        const V key = weight(squad.boxes[i]) + squad.grenades[i];
        // It starts behind all the lower numbers, and changes places with each that it beats.
        V before = V::all(static_cast<int>(number));
        for (const Member& other : lower_numbers) {
          const Row<T> other_before = other.new_rank;
          const V beaten = other.key[i].below(key);
          before = before.minus_one_if(beaten);
          other_before.set(i, other_before[i].plus_one_if(beaten));
        }
        squad.key.set(i, key);
        squad.new_rank.set(i, before);
      }
    }
    for (const Member squad : squads_) {
      for (const std::size_t i : pass_) squad.rank.set_if(i, new_turn[i], squad.new_rank[i]);
    }
  }

  /// Deals to the `wall`th of this turn's `walls` every `walls`th squad by rank: first to assault,
  /// then to support. It adds the men who assault to `men_sent`.
  HWY_NOINLINE void deal(Row<T> wall, Row<T> walls, Row<T> men_sent) const {
    const Lookup<T> men_of(tables_.wall.men);
    for (const std::size_t i : pass_) {
      V rank = wall[i];
      V men = men_sent[i];
      for (std::size_t place = 0; place < assault.squads.size(); ++place) {
        ranks_dealt_[place].set(i, rank);
        men += send<true>(rank, assault.squads[place], men_of, i);
        rank += walls[i];
      }
      for (const Squad<T>& place : support.squads) {
        send<false>(rank, place, men_of, i);
        rank += walls[i];
      }
      men_sent.set(i, men);
    }
  }

  /// Copies back the squads that assaulted. Nothing happens to those in support.
  HWY_NOINLINE void take_back() const {
    for (const Squad<T> fought : assault.squads) {
      for (const std::size_t i : pass_) {
        fought.boxes.set(i, fought.boxes[i] & fought.men[i].is_positive());
      }
    }
    const Squads<T> places = assault.squads;
    for (const Member squad : squads_) {
      for (const std::size_t i : pass_) {
        const V rank = squad.rank[i];
        V boxes = squad.boxes[i];
        V grenades = squad.grenades[i];
        const Row<T>* rank_dealt = ranks_dealt_.data();
        for (const Squad<T>& fought : places) {
          const V is_this = rank.equals((*rank_dealt++)[i]);
          boxes = is_this.pick(fought.boxes[i], boxes);
          grenades = is_this.pick(fought.grenades[i], grenades);
        }
        squad.boxes.set(i, boxes);
        squad.grenades.set(i, grenades);
      }
    }
  }

 private:
  struct Member {
    Row<T> boxes;
    Row<T> grenades;
    Row<T> key;
    Row<T> new_rank;
    /// From 0, as at the start of the turn.
    Row<T> rank;
    int loadout;
  };

  /// Copies the squad of this rank, if there is one, to a place at the wall, and returns its men.
  template <bool kWithGrenades>
  HWY_INLINE V send(V rank, const Squad<T>& place, const Lookup<T>& men_of, std::size_t i) const {
    V boxes = V::zero();
    V grenades = V::zero();
    V loadout = V::zero();
    for (const Member& squad : squads_) {
      const V is_this = squad.rank[i].equals(rank);
      boxes |= squad.boxes[i] & is_this;
      if constexpr (kWithGrenades) grenades |= squad.grenades[i] & is_this;
    }
    // The first squads have loadout 0, and often all do.
    for (auto squad = squads_.rbegin(); squad->loadout != 0; ++squad) {
      loadout |= V::all(squad->loadout) & squad->rank[i].equals(rank);
    }
    place.boxes.set(i, boxes);
    if constexpr (kWithGrenades) place.grenades.set(i, grenades);
    place.loadout.set(i, loadout);
    const V men = men_of(boxes);
    place.men.set(i, men);
    return men;
  }

  const TownTables& tables_;
  Pass<T> pass_;
  std::vector<Member> squads_;
  /// For each assault place, the rank of the squad in it.
  std::vector<Row<T>> ranks_dealt_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
