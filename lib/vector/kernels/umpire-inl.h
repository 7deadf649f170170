// Included once for each target, so its guard toggles as Highway's own do.
#if defined(KILLDICE_UMPIRE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILLDICE_UMPIRE_INL_H
#undef KILLDICE_UMPIRE_INL_H
#else
#define KILLDICE_UMPIRE_INL_H
#endif

#include "vector/kernels/battle_queues.hpp"
#include "vector/kernels/force-inl.h"
#include "vector/kernels/garrison-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {

/// The steps of a town's battle that throw no dice: which walls are assaulted, which houses fall,
/// the last stand and the end.
template <class T>
class Umpire {
 public:
  using V = Lanes<T>;

  const Row<T> front;
  /// This turn: the attacker's squads in play at its start, the walls that they assault, and a flag
  /// for a house that it took.
  const Row<T> squads_in_play;
  const Row<T> walls;
  const Row<T> house_taken;
  /// After it: the battle's queue and, if it has ended, the number of the metric that says how.
  const Row<T> queue;
  const Row<T> ending;

  /// `pass` is the lanes in use, which the kernel changes.
  Umpire(const TownTables& tables, const AttackingForce<T>& force, const Defence<T>& defence,
         TargetHouse<T> target, const Pass<T>& pass, Rows<T>& rows)
      : front(rows.make()),
        squads_in_play(rows.make()),
        walls(rows.make()),
        house_taken(rows.make()),
        queue(rows.make()),
        ending(rows.make()),
        tables_(tables),
        force_(force),
        defence_(defence),
        target_(target),
        pass_(pass),
        held_rooms_(rows.make()) {}

  /// Finds the walls to assault. Squads that were called to the last stand only now go there, since
  /// the row that called it did not have them all.
  HWY_NOINLINE void plan_turn(int last_front, Row<T> turns) const {
    const TargetHouse<T> target = target_;
    const Garrison<T> garrison = defence_.called_up();
    const V armory = V::all(tables_.armory);
    const bool is_last_stand = last_front == tables_.last_stand_front();
    for (const std::size_t i : pass_) {
      target.house.set(i, least(front[i], armory));
      const V first_room = target.first_room(i);
      const V held = is_last_stand
                         ? pull_back_to_armory(garrison, first_room, target.taken_rooms[i], i)
                         : rooms_held(garrison, first_room, i);
      const V squads = force_.squads_in_play(i);
      held_rooms_.set(i, held);
      squads_in_play.set(i, squads);
      walls.set(i, count_walls(held, squads));
      target.assaulted_rooms.set(i, V::zero());
      turns.add(i, V::all(1));
    }
  }

  /// The room behind this turn's `wall`th wall, or one that holds nobody if there is no such wall.
  void choose_room(int wall, Row<T> room) const {
    const V no_room = V::all(TownTables::kNowhere - 1);
    for (const std::size_t i : pass_) {
      const V next = lowest_room(held_rooms_[i].unless(target_.assaulted_rooms[i]));
      room.set(i, V::all(wall).below(walls[i]).pick(target_.first_room(i) + next, no_room));
    }
  }

  void take_houses() const {
    const V armory = V::all(tables_.armory);
    const V house_rooms = V::all(tables_.rules.house_rooms);
    for (const std::size_t i : pass_) {
      const V overrun = count_rooms(target_.taken_rooms[i]).at_least(house_rooms);
      house_taken.set(i, overrun & target_.house[i].below(armory));
    }
  }

  /// The steps between turns, which end the battle or find its front.
  HWY_NOINLINE void judge(int last_front, Row<T> turns) const {
    namespace metric = games::town_metric;
    const games::Town& rules = tables_.rules;
    const Kits<T> attackers(tables_.wall, tables_.attacker_kit);
    const Kits<T> defenders(tables_.wall, tables_.defender_kit);
    const Garrison<T> garrison = defence_.called_up();
    // A row is either all before the last stand, or all after it, when losses no longer matter.
    const bool has_stood = last_front == tables_.last_stand_front();
    const Garrison<T> counted = has_stood ? Garrison<T>() : garrison;
    const V had_stood = V::all(has_stood ? kAllOnes<T> : 0);
    const V armory = V::all(tables_.armory);
    const V armory_rooms = V::all(rules.armory_rooms);
    const V fewest_attackers = V::all(tables_.fewest_attackers);
    const V undisturbed_men = V::all(defence_.undisturbed_men());
    const V first_undisturbed_room = V::all(tables_.first_undisturbed_room(last_front));
    const V last_stand_men = V::all(tables_.last_stand_men);
    const V last_turn = V::all(rules.turns);
    const V manned_rooms = V::all((1 << rules.manned_rooms) - 1);
    const V ended_queue = V::all(BattleQueues::ended_queue(tables_));
    for (const std::size_t i : pass_) {
      const V house = target_.house[i].plus_one_if(house_taken[i]);
      const V taken_rooms = target_.taken_rooms[i].unless(house_taken[i]);
      const V stormed = house.equals(armory) & count_rooms(taken_rooms).at_least(armory_rooms);
      const V strong = force_.men_in_play(attackers, i).at_least(fewest_attackers);
      const V goes_on = strong.unless(stormed);

      V holding = undisturbed_men;
      V lowest = first_undisturbed_room;
      for (const Defender<T>& defender : counted) {
        holding += defenders.men(defender.kit[i]);
        lowest = least(lowest, defender.room[i]);
      }
      // After the last stand no squad is outside the Armory.
      V held = has_stood ? rooms_held(garrison, shift_left<2>(armory), i) : V::zero();
      lowest = held.is_zero().pick(lowest, shift_left<2>(armory));
      const V bled = last_stand_men.at_least(holding).unless(holding.is_zero());
      const V called = goes_on & bled;
      const V first_held = goes_on.pick(called.pick(armory, shift_right<2>(lowest)), house);
      const V won = stormed | armory.below(first_held);
      const V next_house = least(first_held, armory);
      const V next_front = next_house.plus_one_if(had_stood | called);
      front.set(i, next_front);
      target_.taken_rooms.set(i, taken_rooms & next_house.equals(house));

      const V ended = won | ~goes_on | turns[i].equals(last_turn);
      const V lost = goes_on.pick(V::all(metric::out_of_time), V::all(metric::attack_broken));
      ending.set(i, won.pick(V::all(metric::attacker_win), lost));

      // Those called to the last stand are taken to fill every room, which is at worst too many.
      const V manned = manned_rooms & V::all(last_front).below(next_house);
      held |= rooms_held(counted, shift_left<2>(next_house), i) | manned |
              (called & V::all((1 << games::kRooms) - 1));
      const V next_walls = count_walls(held, force_.squads_in_play(i));
      queue.set(i, ended.pick(ended_queue, shift_left<2>(next_front) + next_walls - V::all(1)));
    }
  }

 private:
  static HWY_INLINE V rooms_held(Garrison<T> garrison, V first_room, std::size_t i) {
    V held = V::zero();
    for (const Defender<T>& defender : garrison) held |= room_bit(defender.room[i] - first_room);
    return held;
  }

  HWY_INLINE V count_walls(V held_rooms, V squads) const {
    return least(least(count_rooms(held_rooms), V::all(tables_.rules.plan.walls)), squads);
  }

  const TownTables& tables_;
  const AttackingForce<T>& force_;
  const Defence<T>& defence_;
  TargetHouse<T> target_;
  const Pass<T>& pass_;
  /// The target's rooms that held defenders at the start of the turn.
  Row<T> held_rooms_;
};

}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
