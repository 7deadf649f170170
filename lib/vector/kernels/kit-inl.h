// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_KIT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_KIT_INL_H
#undef KILLDICE_KIT_INL_H
#else
#define KILLDICE_KIT_INL_H
#endif

#include "vector/kernels/squad-inl.h"
#include "vector/tables/town_tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// Away from the wall a squad is one number, its *kit*, which halves the work of moving it: its
/// boxes in the low bits and its grenades above them, or 0 once it is out of play. Grenades that
/// would overfill a byte are left out of it, and travel in a row of their own.
template <class T>
class Kits {
 public:
  using V = Lanes<T>;

  HWY_INLINE Kits(const WallTables& wall, KitLayout layout)
      : men_(wall.men), layout_(layout), box_mask_(V::all((1 << layout.box_bits) - 1)) {}

  HWY_INLINE V boxes(V kit) const { return kit & box_mask_; }
  HWY_INLINE V men(V kit) const { return men_(boxes(kit)); }
  /// If the kit has them.
  HWY_INLINE V grenades(V kit) const { return shift_right(kit, layout_.box_bits); }

  /// Makes ready the squads in the `kit` row of a place at the wall, and returns their men.
  HWY_INLINE V unpack(const Squad<T>& place, std::size_t i) const {
    const V kit = place.kit[i];
    const V alive = men(kit);
    place.boxes.set(i, boxes(kit));
    place.men.set(i, alive);
    if (!layout_.grenades_apart) place.grenades.set(i, grenades(kit));
    return alive;
  }

  /// After the fight, leaves the kits of the squads in this place in its `kit` row.
  HWY_INLINE void pack(Pass<T> pass, const Squad<T> place) const {
    for (const std::size_t i : pass) {
      V kit = place.boxes[i];
      if (!layout_.grenades_apart) kit |= shift_left(place.grenades[i], layout_.box_bits);
      place.kit.set(i, kit & place.men[i].is_positive());
    }
  }

 private:
  Lookup<T> men_;
  KitLayout layout_;
  V box_mask_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
