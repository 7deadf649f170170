// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_SQUAD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_SQUAD_INL_H
#undef KILLDICE_SQUAD_INL_H
#else
#define KILLDICE_SQUAD_INL_H
#endif

#include "vector/lanes/rows-inl.h"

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
  /// Before and after the fight, a town's packed copy of it. It takes over the row of `place`.
  Row<T> kit;

  explicit Squad(Rows<T>& rows)
      : boxes(rows.make()),
        men(rows.make()),
        grenades(rows.make()),
        loadout(rows.make()),
        unhurt(rows.make()),
        standing(unhurt),
        scratch(rows.make()),
        place(rows.make()),
        kit(place) {}
};

template <class T>
using Squads = std::span<const Squad<T>>;

template <class T>
HWY_INLINE Lanes<T> count_living(Squads<T> squads, std::size_t i) {
  Lanes<T> living = Lanes<T>::zero();
  for (const Squad<T>& squad : squads) living = living.plus_one_if(squad.men[i].is_positive());
  return living;
}

/// Whether every lane has a living squad in each of these places.
template <class T>
bool all_alive(Pass<T> pass, Squads<T> squads) {
  for (const Squad<T>& squad : squads) {
    if (!pass.all_positive(squad.men)) return false;
  }
  return true;
}

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
