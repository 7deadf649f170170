// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_GARRISON_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_GARRISON_INL_H
#undef KILLDICE_GARRISON_INL_H
#else
#define KILLDICE_GARRISON_INL_H
#endif

#include "vector/lanes/records-inl.h"
#include "vector/tables/town_tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// A defending squad, wherever it is in the town.
template <class T>
struct Defender {
  int loadout;
  int first_room;
  /// 0 and `kNowhere` once it is out of play.
  Row<T> kit;
  Row<T> room;
  /// If they are apart from the kit.
  Row<T> grenades;
  /// A flag: it has fallen back in this turn and not yet moved.
  Row<T> falling_back;
};

/// The squads that a row's battles have disturbed, in number order. The rest are as they began.
template <class T>
using Garrison = std::span<const Defender<T>>;

/// All the defending squads.
template <class T>
class Defence {
 public:
  Defence(const TownTables& tables, Rows<T>& rows) : tables_(tables) {
    const std::vector<int>& loadouts = tables.defender_arms.loadouts;
    for (std::size_t squad = 0; squad < tables.first_rooms.size(); ++squad) {
      const Row<T> grenades = tables.defender_kit.grenades_apart ? rows.make() : Row<T>();
      squads_.push_back({loadouts[squad % loadouts.size()], tables.first_rooms[squad], rows.make(),
                         rows.make(), grenades, rows.make()});
    }
  }

  /// Adds what lasts from turn to turn, in the order in which the squads are called up.
  void list_fields(std::vector<Field<T>>& fields) const {
    const KitLayout& layout = tables_.defender_kit;
    std::vector<Defender<T>> by_house = squads_;
    std::stable_sort(by_house.begin(), by_house.end(), lives_nearer);
    for (const Defender<T>& squad : by_house) {
      fields.push_back({squad.kit, layout.fresh});
      fields.push_back({squad.room, squad.first_room});
      if (layout.grenades_apart) fields.push_back({squad.grenades, layout.fresh_grenades});
    }
  }

  /// Chooses the squads that a battle at this front can have disturbed.
  void call_up(int front) {
    called_up_.clear();
    for (const Defender<T>& squad : squads_) {
      if (squad.first_room < tables_.first_undisturbed_room(front)) called_up_.push_back(squad);
    }
  }

  Garrison<T> called_up() const { return called_up_; }
  int undisturbed_men() const {
    return static_cast<int>(squads_.size() - called_up_.size()) * tables_.rules.wall.squad_men;
  }

 private:
  static bool lives_nearer(const Defender<T>& a, const Defender<T>& b) {
    return a.first_room < b.first_room;
  }

  const TownTables& tables_;
  std::vector<Defender<T>> squads_;
  std::vector<Defender<T>> called_up_;
};

/// The house under attack in each lane. Sets of its rooms are four bits.
template <class T>
struct TargetHouse {
  Row<T> house;
  Row<T> taken_rooms;
  /// In this turn.
  Row<T> assaulted_rooms;

  explicit TargetHouse(Rows<T>& rows)
      : house(rows.make()), taken_rooms(rows.make()), assaulted_rooms(rows.make()) {}
  HWY_INLINE Lanes<T> first_room(std::size_t i) const { return shift_left<2>(house[i]); }
};

static_assert(games::kRooms == 1 << 2);
using RoomTable = std::array<std::uint8_t, kShuffleEntries>;

/// The set of just this room, for a room counted from the first of a house; empty past its last.
template <class T>
HWY_INLINE Lanes<T> room_bit(Lanes<T> room) {
  static constexpr RoomTable kBits = {1, 2, 4, 8};
  return Shuffle<T>(kBits.data())(least(room, Lanes<T>::all(games::kRooms)));
}

template <class T>
HWY_INLINE Lanes<T> count_rooms(Lanes<T> set) {
  static constexpr RoomTable kCounts = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  return Shuffle<T>(kCounts.data())(set);
}

template <class T>
HWY_INLINE Lanes<T> lowest_room(Lanes<T> set) {
  static constexpr RoomTable kLowest = {0, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0};
  return Shuffle<T>(kLowest.data())(set);
}

template <class T>
using ByRoom = std::array<Lanes<T>, games::kRooms>;

/// The squads in each room of a house. Counting afresh costs less than keeping every room's count.
template <class T>
HWY_INLINE ByRoom<T> count_squads(Garrison<T> garrison, Lanes<T> first_room, std::size_t i) {
  using V = Lanes<T>;
  ByRoom<T> squads = {V::zero(), V::zero(), V::zero(), V::zero()};
  for (const Defender<T>& defender : garrison) {
    const V room = defender.room[i] - first_room;
#pragma GCC unroll 4
    for (int r = 0; r < games::kRooms; ++r)
      squads[r] = squads[r].plus_one_if(room.equals(V::all(r)));
  }
  return squads;
}

/// Sorts the keys from `kFirst` on, given that those after it are sorted.
template <int kFirst, class T>
HWY_INLINE void sink(ByRoom<T>& keys) {
#pragma GCC unroll 4
  for (int r = kFirst; r + 1 < games::kRooms; ++r) {
    const Lanes<T> lower = least(keys[r], keys[r + 1]);
    keys[r + 1] = most(keys[r], keys[r + 1]);
    keys[r] = lower;
  }
}

/// A flag: the squad is in play, and outside the house that has this first room.
template <class T>
HWY_INLINE Lanes<T> is_outside(Lanes<T> room, Lanes<T> first_room) {
  using V = Lanes<T>;
  const V elsewhere = (room - first_room).at_least(V::all(games::kRooms));
  return elsewhere.unless(room.equals(V::all(TownTables::kNowhere)));
}

/// The last stand: each squad outside the Armory goes in turn to its untaken room with the fewest
/// squads. Returns the set of its rooms that are then held.
template <class T>
HWY_INLINE Lanes<T> pull_back_to_armory(Garrison<T> garrison, Lanes<T> first_room,
                                        Lanes<T> taken_rooms, std::size_t i) {
  using V = Lanes<T>;
  V outside = V::zero();
  V held = V::zero();
  for (const Defender<T>& defender : garrison) {
    outside |= is_outside(defender.room[i], first_room);
    held |= room_bit(defender.room[i] - first_room);
  }
  if (!outside.any()) return held;

  // A room's key is four times its squads plus its number, so the least key is the room to choose.
  // They are kept sorted.
  const V one_squad = V::all(games::kRooms);
  const V last_room = V::all(games::kRooms - 1);
  ByRoom<T> keys = count_squads(garrison, first_room, i);
#pragma GCC unroll 4
  for (int r = 0; r < games::kRooms; ++r) {
    keys[r] = (shift_left<2>(keys[r]) + V::all(r)) | (taken_rooms & V::all(1 << r)).is_positive();
  }
  sink<2>(keys);
  sink<1>(keys);
  sink<0>(keys);
  for (const Defender<T>& defender : garrison) {
    const V room = defender.room[i];
    const V moves = is_outside(room, first_room);
    defender.room.set(i, moves.pick(first_room + (keys[0] & last_room), room));
    held |= room_bit(keys[0] & last_room) & moves;
    keys[0] += one_squad & moves;
    sink<0>(keys);
  }
  return held;
}

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
