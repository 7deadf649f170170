// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_RETREAT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_RETREAT_INL_H
#undef KILLDICE_RETREAT_INL_H
#else
#define KILLDICE_RETREAT_INL_H
#endif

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

  Retreat(const TownTables& tables, Garrison<T> garrison, TargetHouse<T> target, Dice<T>& dice,
          Rows<T>& rows)
      : tables_(tables),
        garrison_(garrison),
        target_(target),
        dice_(dice),
        rows_(rows),
        movers_(rows.make()),
        own_house_(make_house_offer()),
        places_next_door_(rows.make()),
        moved_within_(rows.make()),
        moved_next_door_(rows.make()),
        stays_(rows.make()) {
    for (const Exit& exit : tables.exits) exit_lodgers_.push_back(who_can_be_in(exit.house));
  }

  /// Acts in the lanes flagged `turn_over`, and adds the squads that flee to `fled`.
  void fall_back(Row<T> turn_over, Row<T> house_taken, Row<T> fled) {
    find_movers(turn_over, house_taken);
    offer_own_house(house_taken);
    offer_next_houses();
    dice_.pass.fill(moved_within_, 0);
    dice_.pass.fill(moved_next_door_, 0);
    for (const Mover& mover : moving_) {
      if (mover.has_choice) {
        dice_.attempt(tables_.stay, stays_);
        move<true>(*mover.defender, turn_over, house_taken, fled);
      } else {
        move<false>(*mover.defender, turn_over, house_taken, fled);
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

  /// Only the squads that start on the route ever move to a house other than the Armory, whose
  /// rooms hold any number. So only they and a house's own garrison need be counted.
  std::vector<Defender<T>> who_can_be_in(int house) const {
    std::vector<Defender<T>> squads;
    for (std::size_t squad = 0; squad < garrison_.size() && house != tables_.armory; ++squad) {
      const int home = tables_.first_rooms[squad] / games::kRooms;
      if (home < tables_.armory || home == house) squads.push_back(garrison_[squad]);
    }
    return squads;
  }

  HouseOffer make_house_offer() {
    return {{rows_.make(), rows_.make(), rows_.make(), rows_.make()}};
  }

  HWY_NOINLINE void find_movers(Row<T> turn_over, Row<T> house_taken) {
    const TargetHouse<T> target = target_;
    const Row<T> movers = movers_;
    const V armory = V::all(tables_.armory);
    const V rooms = V::all(games::kRooms);
    dice_.pass.fill(movers, 0);
    moving_.clear();
    for (const Defender<T>& defender : garrison_) {
      const Row<T> room = defender.room;
      const Row<T> falling_back = defender.falling_back;
      V anywhere = V::zero();
      V outside_armory = V::zero();
      for (const std::size_t i : dice_.pass) {
        const V elsewhere = (room[i] - target.first_room(i)).at_least(rooms);
        const V falls_back = falling_back[i] | house_taken[i].unless(elsewhere);
        const V moves = falls_back & turn_over[i];
        falling_back.set(i, falls_back);
        movers.set(i, movers[i].plus_one_if(moves));
        anywhere |= moves;
        outside_armory |= moves.unless(target.house[i].equals(armory));
      }
      if (anywhere.any()) moving_.push_back({&defender, outside_armory.any()});
    }
  }

  HWY_NOINLINE void offer_own_house(Row<T> house_taken) const {
    const V holds = V::all(tables_.rules.room_holds);
    const V armory = V::all(tables_.armory);
    for (const std::size_t i : dice_.pass) {
      const ByRoom<T> squads = count_squads<T>(route_lodgers_, target_.first_room(i), i);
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
  void offer_next_houses() {
    dice_.pass.fill(places_next_door_, 0);
    next_houses_used_ = 0;
    for (std::size_t number = 0; number < tables_.exits.size(); ++number) {
      const Exit& exit = tables_.exits[number];
      if (!is_needed(exit)) continue;
      if (next_houses_used_ == next_houses_.size()) next_houses_.push_back(make_house_offer());
      offer_next_house(exit, exit_lodgers_[number], next_houses_[next_houses_used_++]);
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

  HWY_NOINLINE void offer_next_house(const Exit& exit, Garrison<T> lodgers,
                                     HouseOffer& offer) const {
    offer.first_room = exit.house * games::kRooms;
    const Lookup<T> open_from(exit.open_from);
    const bool unlimited = exit.house == tables_.armory;
    const V holds = V::all(unlimited ? kAllOnes<T> : tables_.rules.room_holds);

    const V first_room = V::all(offer.first_room);
    for (const std::size_t i : dice_.pass) {
      const ByRoom<T> squads = count_squads(lodgers, first_room, i);
      const V open = open_from(target_.house[i]).is_positive();
      V places = places_next_door_[i];
#pragma GCC unroll 4
      for (int r = 0; r < games::kRooms; ++r) {
        places = least(movers_[i], places.plus_capped(holds.minus_floored(squads[r]) & open));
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
  HWY_NOINLINE void move(const Defender<T> defender, Row<T> turn_over, Row<T> house_taken,
                         Row<T> fled) const {
    const TargetHouse<T> target = target_;
    const HouseOffer own_house = own_house_;
    const Row<T> moved_within = moved_within_;
    const V nowhere = V::all(TownTables::kNowhere);
    for (const std::size_t i : dice_.pass) {
      const V moves = defender.falling_back[i] & turn_over[i];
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
      defender.falling_back.set(i, defender.falling_back[i].unless(moves));
      fled.set(i, fled[i].plus_one_if(flees));
    }
  }

  const TownTables& tables_;
  Garrison<T> garrison_;
  TargetHouse<T> target_;
  Dice<T>& dice_;
  Rows<T>& rows_;
  /// The squads that can fill the rooms of a house on the route, and of each exit.
  std::vector<Defender<T>> route_lodgers_ = who_can_be_in(0);
  std::vector<std::vector<Defender<T>>> exit_lodgers_;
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
