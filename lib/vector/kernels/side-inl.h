// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_SIDE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_SIDE_INL_H
#undef KILLDICE_SIDE_INL_H
#else
#define KILLDICE_SIDE_INL_H
#endif

#include "vector/kernels/squad-inl.h"
#include "vector/tables/wall_tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// The men left alive, those who surrender too, and the squads that surrender and fall back. A
/// squad that surrenders is left with no men, and one that falls back with none `standing`.
template <class T>
struct Fates {
  Row<T> survivors;
  Row<T> surrendered;
  Row<T> fell_back;
};

/// The attackers or the defenders of a wall, and what became of them.
template <class T>
class Side {
 public:
  const Arms& arms;
  /// In the order in which they fire and are fired at.
  Squads<T> squads;
  Fates<T> fates;
  /// The men who stand for the melee.
  Row<T> standing_men;

  Side(const Arms& weapons, int places, Rows<T>& rows)
      : arms(weapons),
        fates{rows.make(), rows.make(), rows.make()},
        standing_men(rows.make()),
        rows_(rows) {
    use_places(places);
  }
  Side(const Side&) = delete;

  void use_places(std::size_t places) {
    while (all_places_.size() < places) all_places_.emplace_back(rows_);
    squads = {all_places_.data(), places};
  }

 private:
  Rows<T>& rows_;
  std::vector<Squad<T>> all_places_;
};

/// Flags: the attacker took the wall; it came to a melee.
template <class T>
struct Outcome {
  Row<T> taken;
  Row<T> came_to_melee;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
