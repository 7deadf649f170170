// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_ENGAGEMENT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_ENGAGEMENT_INL_H
#undef KILLDICE_ENGAGEMENT_INL_H
#else
#define KILLDICE_ENGAGEMENT_INL_H
#endif

#include "vector/kernels/garrison-inl.h"
#include "vector/kernels/kit-inl.h"
#include "vector/kernels/wall-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// Brings to the wall the defenders of the room that each lane assaults, and takes them back.
///
/// A squad has the same place at the wall in every lane, so it moves in and out in one pass. It
/// gets the first place that is, in all its lanes, behind the lower-numbered squads in its room.
/// Squads that are never in one room together so share a place, and the wall has few.
template <class T>
class Engagement {
 public:
  using V = Lanes<T>;

  Side<T> side;

  /// `pass` is the lanes in use, which the kernel changes.
  Engagement(const TownTables& tables, const Pass<T>& pass, Rows<T>& rows)
      : side(tables.defender_arms, 0, rows),
        tables_(tables),
        layout_(tables.defender_kit),
        pass_(pass),
        places_filled_(rows.make()) {}

  /// It adds the men in the room to `men_sent`.
  HWY_NOINLINE void engage(Garrison<T> garrison, Row<T> room, Row<T> men_sent) {
    side.use_places(0);
    engaged_.clear();
    pass_.fill(places_filled_, 0);
    for (const Defender<T>& defender : garrison) {
      const std::size_t place = first_free_place(defender, room);
      if (place == 0) continue;
      send(defender, room, place);
      engaged_.push_back({&defender, place - 1});
    }
    const Kits<T> kits(tables_.wall, layout_);
    for (const Squad<T> squad : side.squads) {
      for (const std::size_t i : pass_) men_sent.add(i, kits.unpack(squad, i));
    }
  }

  HWY_NOINLINE void disengage(Row<T> room) const {
    const Kits<T> kits(tables_.wall, layout_);
    for (const Squad<T>& fought : side.squads) kits.pack(pass_, fought);
    const bool grenades_apart = layout_.grenades_apart;
    const V nowhere = V::all(TownTables::kNowhere);
    for (const Engaged& engaged : engaged_) {
      const Defender<T> defender = *engaged.defender;
      const Squad<T> fought = side.squads[engaged.place];
      for (const std::size_t i : pass_) {
        const V here = defender.room[i].equals(room[i]);
        const V kit = fought.kit[i];
        const V lost = here & kit.is_zero();
        defender.kit.set_if(i, here, kit);
        if (grenades_apart) defender.grenades.set_if(i, here, fought.grenades[i]);
        defender.room.set(i, defender.room[i] | (nowhere & lost));
        defender.falling_back.set(
            i, defender.falling_back[i] | (here & fought.standing[i].is_zero()).unless(lost));
      }
    }
  }

 private:
  struct Engaged {
    const Defender<T>* defender;
    std::size_t place;
  };

  /// Counted from 1, with 0 for a squad that is in no lane's room.
  HWY_INLINE int first_free_place(const Defender<T>& defender, Row<T> room) const {
    V first_free = V::zero();
    for (const std::size_t i : pass_) {
      const V here = defender.room[i].equals(room[i]);
      first_free = most(first_free, (places_filled_[i] & here).plus_one_if(here));
    }
    return extent_of<T>(first_free.a, hn::Max(first_free.a, first_free.b)).high;
  }

  HWY_INLINE void send(const Defender<T> defender, Row<T> room, std::size_t place) {
    const bool is_new = place > side.squads.size();
    if (is_new) side.use_places(place);
    const Squad<T> squad = side.squads[place - 1];
    const Row<T> places_filled = places_filled_;
    const V filled = V::all(place);
    for (const std::size_t i : pass_) {
      const V here = defender.room[i].equals(room[i]);
      squad.kit.set(i, (defender.kit[i] & here) | (is_new ? V::zero() : squad.kit[i]));
      places_filled.set_if(i, here, filled);
    }
    if (layout_.grenades_apart) {
      for (const std::size_t i : pass_) {
        squad.grenades.set_if(i, defender.room[i].equals(room[i]), defender.grenades[i]);
      }
    }
    if (side.arms.loadouts.back() == 0) return;  // they are all alike
    if (is_new) return pass_.fill(squad.loadout, defender.loadout);
    const V loadout = V::all(defender.loadout);
    for (const std::size_t i : pass_) {
      squad.loadout.set_if(i, defender.room[i].equals(room[i]), loadout);
    }
  }

  const TownTables& tables_;
  KitLayout layout_;
  const Pass<T>& pass_;
  std::vector<Engaged> engaged_;
  /// In each lane, the place of the last squad sent, from 1.
  Row<T> places_filled_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
