// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_RETREAT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_RETREAT_INL_H
#undef KILLDICE_RETREAT_INL_H
#else
#define KILLDICE_RETREAT_INL_H
#endif

#include "vector/kernels/battle_queues.hpp"
#include "vector/kernels/garrison-inl.h"
#include "vector/lanes/dice-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// Moves the defenders who fell back, at the end of a turn.
///
/// No squad leaves an open room, so the places on offer can be counted before anyone moves. Each
/// way out is then a queue: the nth squad to take it gets the nth place, in the order of
/// preference.
template <class T>
class Retreat {
 public:
  using V = Lanes<T>;

  Retreat(const TownTables& tables, TargetHouse<T> target, Dice<T>& dice, Rows<T>& rows)
      : tables_(tables),
        target_(target),
        dice_(dice),
        rows_(rows),
        movers_(rows.make()),
        own_house_(make_house_offer()),
        places_next_door_(rows.make()),
        moved_within_(rows.make()),
        moved_next_door_(rows.make()),
        stays_(rows.make()) {}

  /// Adds the squads that flee to `fled`.
  void fall_back(const Batch& batch, Garrison<T> garrison, Row<T> house_taken, Row<T> fled) {
    if (dice_.pass.any(house_taken)) turn_out(garrison, house_taken);
    find_movers(garrison);
    if (moving_.empty()) return;
    // The Armory's rooms hold any number, so those in them need no counting.
    offer_own_house(batch.first_front < tables_.armory ? garrison : Garrison<T>(), house_taken);
    offer_next_houses(batch, garrison);
    dice_.pass.fill(moved_within_, 0);
    dice_.pass.fill(moved_next_door_, 0);
    for (const Mover& mover : moving_) {
      if (mover.has_choice) {
        dice_.attempt(tables_.stay, stays_);
        move<true>(*mover.defender, house_taken, fled);
      } else {
        move<false>(*mover.defender, house_taken, fled);
      }
    }
  }

 private:
  /// For each room of a house, the places offered by it and by all the rooms before it in its
  /// queue.
  struct HouseOffer {
    std::array<Row<T>, games::kRooms> places_up_to;
    int first_room = 0;
  };

  /// A squad that moves in some lane. It has a choice of ways if that is outside the Armory.
  struct Mover {
    const Defender<T>* defender;
    bool has_choice;
  };

  HouseOffer make_house_offer() {
    return {{rows_.make(), rows_.make(), rows_.make(), rows_.make()}};
  }

  /// Every squad in a house that is taken falls back.
  HWY_NOINLINE void turn_out(Garrison<T> garrison, Row<T> house_taken) const {
    const V rooms = V::all(games::kRooms);
    for (const std::size_t i : dice_.pass) {
      const V first_room = target_.first_room(i);
      const V taken = house_taken[i];
      for (const Defender<T>& defender : garrison) {
        const V elsewhere = (defender.room[i] - first_room).at_least(rooms);
        defender.falling_back.set(i, defender.falling_back[i] | taken.unless(elsewhere));
      }
    }
  }

  HWY_NOINLINE void find_movers(Garrison<T> garrison) {
    const Row<T> house = target_.house;
    const Row<T> movers = movers_;
    const V armory = V::all(tables_.armory);
    dice_.pass.fill(movers, 0);
    moving_.clear();
    for (const Defender<T>& defender : garrison) {
      const Row<T> falling_back = defender.falling_back;
      if (!dice_.pass.any(falling_back)) continue;
      V outside_armory = V::zero();
      for (const std::size_t i : dice_.pass) {
        movers.set(i, movers[i].plus_one_if(falling_back[i]));
        outside_armory |= falling_back[i].unless(house[i].equals(armory));
      }
      moving_.push_back({&defender, outside_armory.any()});
    }
  }

  HWY_NOINLINE void offer_own_house(Garrison<T> lodgers, Row<T> house_taken) const {
    const V holds = V::all(tables_.rules.room_holds);
    const V armory = V::all(tables_.armory);
    for (const std::size_t i : dice_.pass) {
      const ByRoom<T> squads = count_squads(lodgers, target_.first_room(i), i);
      const V closed = target_.taken_rooms[i] | target_.assaulted_rooms[i] | house_taken[i];
      const V unlimited = target_.house[i].equals(armory);
      V places = V::zero();
#pragma GCC unroll 4
      for (int r = 0; r < games::kRooms; ++r) {
        const V room_for = holds.minus_floored(squads[r]) | unlimited;
        const V open = (closed & V::all(1 << r)).is_zero();
        places = least(movers_[i], places.plus_capped(room_for & open));
        own_house_.places_up_to[r].set(i, places);
      }
    }
  }

  /// Goes down the exits, leaving out those that no lane still needs.
  void offer_next_houses(const Batch& batch, Garrison<T> garrison) {
    dice_.pass.fill(places_next_door_, 0);
    next_houses_used_ = 0;
    for (const Exit& exit : tables_.exits) {
      if (!exit.is_open_from(batch.first_front, batch.last_front) || !is_needed(exit)) continue;
      if (next_houses_used_ == next_houses_.size()) next_houses_.push_back(make_house_offer());
      offer_next_house(exit, exit.house == tables_.armory ? Garrison<T>() : garrison,
                       exit.house > batch.last_front, next_houses_[next_houses_used_++]);
    }
  }

  bool is_needed(const Exit& exit) const {
    const Lookup<T> open_from(exit.open_from);
    V needed = V::zero();
    for (const std::size_t i : dice_.pass) {
      needed |= open_from(target_.house[i]).is_positive() & places_next_door_[i].below(movers_[i]);
    }
    return needed.any();
  }

  /// The garrison of a house that is `undisturbed` is at home, and is not among the `lodgers`.
  HWY_NOINLINE void offer_next_house(const Exit& exit, Garrison<T> lodgers, bool undisturbed,
                                     HouseOffer& offer) const {
    const games::Town& town = tables_.rules;
    offer.first_room = exit.house * games::kRooms;
    const Lookup<T> open_from(exit.open_from);
    std::array<int, games::kRooms> holds{};
    for (int r = 0; r < games::kRooms; ++r) {
      const int at_home = undisturbed && r < town.manned_rooms ? town.defender.squads : 0;
      holds[r] =
          exit.house == tables_.armory ? kAllOnes<T> : std::max(0, town.room_holds - at_home);
    }

    const V first_room = V::all(offer.first_room);
    for (const std::size_t i : dice_.pass) {
      const ByRoom<T> squads = count_squads(lodgers, first_room, i);
      const V open = open_from(target_.house[i]).is_positive();
      V places = places_next_door_[i];
#pragma GCC unroll 4
      for (int r = 0; r < games::kRooms; ++r) {
        const V room_for = V::all(holds[r]).minus_floored(squads[r]);
        places = least(movers_[i], places.plus_capped(room_for & open));
        offer.places_up_to[r].set(i, places);
      }
      places_next_door_.set(i, places);
    }
  }

  /// The room, counted within its house, that has the `place`th place of a queue.
  static HWY_INLINE V room_with(const HouseOffer& offer, V place, std::size_t i) {
    V room = V::all(games::kRooms - 1);
#pragma GCC unroll 4
    for (int r = 0; r < games::kRooms - 1; ++r) {
      room = room.minus_one_if(place.below(offer.places_up_to[r][i]));
    }
    return room;
  }

  HWY_INLINE V room_next_door(V place, std::size_t i) const {
    V room = V::zero();
    for (std::size_t house = next_houses_used_; house-- > 0;) {
      const HouseOffer& offer = next_houses_[house];
      const V here = V::all(offer.first_room) + room_with(offer, place, i);
      room = place.below(offer.places_up_to.back()[i]).pick(here, room);
    }
    return room;
  }

  template <bool kHasChoice>
  HWY_NOINLINE void move(const Defender<T> defender, Row<T> house_taken, Row<T> fled) const {
    const TargetHouse<T> target = target_;
    const HouseOffer own_house = own_house_;
    const Row<T> moved_within = moved_within_;
    const V nowhere = V::all(TownTables::kNowhere);
    for (const std::size_t i : dice_.pass) {
      const V moves = defender.falling_back[i];
      // This throws no dice, so it may skip by the vector.
      if (!moves.any()) continue;
      const V first_room = target.first_room(i);
      V room = defender.room[i];
      const V on_lost_ground =
          (room_bit(room - first_room) & target.taken_rooms[i]).is_positive() | house_taken[i];

      V within = moves & moved_within[i].below(own_house.places_up_to.back()[i]);
      V next_door = V::zero();
      if constexpr (kHasChoice) {
        const V place = moved_next_door_[i];
        next_door = (moves & place.below(places_next_door_[i])).unless(within & stays_[i]);
        within = within.unless(next_door);
        room = next_door.pick(room_next_door(place, i), room);
        moved_next_door_.set(i, place.plus_one_if(next_door));
      }
      room = within.pick(first_room + room_with(own_house, moved_within[i], i), room);
      moved_within.set(i, moved_within[i].plus_one_if(within));

      const V flees = (moves & on_lost_ground).unless(within | next_door);
      defender.room.set(i, room | (nowhere & flees));
      defender.kit.set(i, defender.kit[i].unless(flees));
      defender.falling_back.set(i, V::zero());
      fled.set(i, fled[i].plus_one_if(flees));
    }
  }

  const TownTables& tables_;
  TargetHouse<T> target_;
  Dice<T>& dice_;
  Rows<T>& rows_;
  std::vector<Mover> moving_;
  /// How many squads move, which is also the most places that a queue needs.
  Row<T> movers_;
  HouseOffer own_house_;
  std::vector<HouseOffer> next_houses_;
  std::size_t next_houses_used_ = 0;
  Row<T> places_next_door_;
  /// How many have taken each way so far.
  Row<T> moved_within_;
  Row<T> moved_next_door_;
  Row<T> stays_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
