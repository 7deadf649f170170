#include "vector/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vector/kernels/town.cpp"
#include <hwy/foreach_target.h>

#include "games/kinds.hpp"
#include "vector/kernels/engagement-inl.h"
#include "vector/kernels/force-inl.h"
#include "vector/kernels/retreat-inl.h"
#include "vector/kernels/sampler-inl.h"
#include "vector/lanes/scorecard-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {
namespace {

namespace metric = games::town_metric;

/// Fights one wall in every lane at each step, whatever point its battle has reached. A lane whose
/// battle ends starts another in place. A battle is chosen to count before its first die is thrown,
/// and is then fought to its end, so short battles are not favoured.
template <class T>
class TownKernel {
 public:
  using V = Lanes<T>;

  TownKernel(const TownTables& tables, const ExpressionPlans& expressions,
             const dice::Address& address, std::uint64_t trials, model::Tally& tally)
      : tables_(tables),
        pass_{row_length_for((trials + kFewestBattles - 1) / kFewestBattles)},
        rows_(pass_.length),
        dice_(address, rows_, pass_.length),
        card_(rows_, games::town_kind(), expressions, tally),
        wall_(tables.wall, dice_, rows_),
        force_(tables, pass_, rows_),
        garrison_(make_garrison()),
        engagement_(tables, garrison_, pass_, rows_),
        target_(rows_),
        retreat_(tables, garrison_, target_, dice_, rows_) {}

  void play(std::uint64_t trials) {
    find_opening_position();
    pass_.fill(ended_, kAllOnes<T>);
    for (std::uint64_t unstarted = trials, unfinished = trials; unfinished > 0;) {
      unstarted -= start_battles(unstarted);
      plan_turn();
      fight_wall();
      retreat_.fall_back(turn_over_, house_taken_, card_[metric::defender_fled]);
      judge();
      unfinished -= count_ended();
    }
    card_.flush();
  }

 private:
  /// With fewer battles to a lane, too many lanes would idle while the last ones finish.
  static constexpr std::uint64_t kFewestBattles = 16;

  /// Where every battle stands once the steps before its first turn are done.
  struct Opening {
    std::vector<int> rooms;
    int target;
    int last_stand;
  };

  std::vector<Defender<T>> make_garrison() {
    const std::vector<int>& loadouts = tables_.defender_arms.loadouts;
    std::vector<Defender<T>> garrison;
    for (std::size_t squad = 0; squad < tables_.first_rooms.size(); ++squad) {
      garrison.emplace_back(loadouts[squad % loadouts.size()], rows_);
    }
    return garrison;
  }

  /// Those steps throw no dice, but may call the last stand, so they are played once to see.
  void find_opening_position() {
    opening_ = {tables_.first_rooms, 0, 0};
    pass_.fill(ended_, kAllOnes<T>);
    pass_.fill(turn_over_, kAllOnes<T>);
    start_battles(0);
    judge();
    for (std::size_t squad = 0; squad < garrison_.size(); ++squad) {
      opening_.rooms[squad] = garrison_[squad].room.data[0];
    }
    opening_.target = target_.house.data[0];
    opening_.last_stand = card_[metric::last_stand].data[0];
  }

  /// Starts a battle in every lane whose last has ended, and returns how many of them will count.
  HWY_NOINLINE std::size_t start_battles(std::uint64_t most_counted) {
    const Row<T> fresh = ended_;
    force_.muster(fresh);
    const V kit = V::all(tables_.fresh_kit(tables_.rules.defender));
    for (std::size_t squad = 0; squad < garrison_.size(); ++squad) {
      const Defender<T> defender = garrison_[squad];
      const V room = V::all(opening_.rooms[squad]);
      for (const std::size_t i : pass_) {
        defender.kit.set_if(i, fresh[i], kit);
        defender.room.set_if(i, fresh[i], room);
      }
    }
    for (const Row<T> row : card_.rows()) {
      for (const std::size_t i : pass_) row.set(i, row[i].unless(fresh[i]));
    }
    for (const std::size_t i : pass_) {
      card_[metric::last_stand].add(i, V::all(opening_.last_stand) & fresh[i]);
      target_.house.set_if(i, fresh[i], V::all(opening_.target));
      target_.taken_rooms.set(i, target_.taken_rooms[i].unless(fresh[i]));
    }
    return choose_counted(most_counted);
  }

  std::size_t choose_counted(std::uint64_t most_counted) {
    const std::size_t fresh = pass_.count(ended_);
    if (fresh <= most_counted) {
      for (const std::size_t i : pass_) counts_.set(i, counts_[i] | ended_[i]);
      return fresh;
    }
    for (std::size_t lane = 0, chosen = 0; chosen < most_counted; ++lane) {
      if (ended_.data[lane] == 0) continue;
      counts_.data[lane] = kAllOnes<T>;
      ++chosen;
    }
    return most_counted;
  }

  /// In the lanes that begin a turn: finds the walls to assault, and ranks the attacker's squads.
  HWY_NOINLINE void plan_turn() const {
    const V most_walls = V::all(tables_.rules.plan.walls);
    const Row<T> turns = card_[metric::turns];
    for (const std::size_t i : pass_) {
      const V first_room = target_.first_room(i);
      V held = V::zero();
      for (const Defender<T>& defender : garrison_) held |= room_bit(defender.room[i] - first_room);
      const V walls = least(least(count_rooms(held), most_walls), force_.squads_in_play(i));
      const V new_turn = turn_over_[i];
      held_rooms_.set_if(i, new_turn, held);
      walls_.set_if(i, new_turn, walls);
      walls_fought_.set(i, walls_fought_[i].unless(new_turn));
      target_.assaulted_rooms.set(i, target_.assaulted_rooms[i].unless(new_turn));
      turns.set(i, turns[i].plus_one_if(new_turn));
    }
    force_.rank(turn_over_);
  }

  /// The men sent to the wall are counted as killed, and then its survivors are taken off.
  void fight_wall() {
    for (const std::size_t i : pass_) {
      const V next = lowest_room(held_rooms_[i].unless(target_.assaulted_rooms[i]));
      room_.set(i, target_.first_room(i) + next);
    }
    force_.deal(walls_fought_, walls_, card_[metric::attacker_killed]);
    engagement_.engage(room_, card_[metric::defender_killed]);
    wall_.fight(force_.assault, force_.support, engagement_.side);
    force_.take_back();
    engagement_.disengage(room_);
    note_wall();
  }

  HWY_NOINLINE void note_wall() const {
    const V one = V::all(1);
    const V armory = V::all(tables_.armory);
    const V house_rooms = V::all(tables_.rules.house_rooms);
    const Fates<T> attackers = force_.assault.fates;
    const Fates<T> defenders = engagement_.side.fates;
    for (const std::size_t i : pass_) {
      card_[metric::assaults].add(i, one);
      card_[metric::melees].add(i, wall_.came_to_melee[i].as_number());
      card_[metric::attacker_killed].add(i, V::zero() - attackers.survivors[i]);
      card_[metric::defender_killed].add(i, V::zero() - defenders.survivors[i]);
      card_[metric::attacker_surrendered].add(i, attackers.surrendered[i]);
      card_[metric::defender_surrendered].add(i, defenders.surrendered[i]);
      card_[metric::surrendered].add(i, attackers.surrendered[i] + defenders.surrendered[i]);

      const V room = room_bit(room_[i] - target_.first_room(i));
      const V taken_rooms = target_.taken_rooms[i] | (room & wall_.taken[i]);
      target_.taken_rooms.set(i, taken_rooms);
      target_.assaulted_rooms.set(i, target_.assaulted_rooms[i] | room);
      walls_fought_.add(i, one);
      const V turn_over = walls_fought_[i].equals(walls_[i]);
      const V overrun = turn_over & count_rooms(taken_rooms).at_least(house_rooms);
      turn_over_.set(i, turn_over);
      house_taken_.set(i, overrun.unless(target_.house[i].equals(armory)));
    }
  }

  /// The steps between turns, in the lanes whose turn is over: they end the battle or find the
  /// target.
  HWY_NOINLINE void judge() const {
    const Kits<T> kits(tables_);
    const Garrison<T> garrison = garrison_;
    const V armory = V::all(tables_.armory);
    const Row<T> last_stand = card_[metric::last_stand];
    for (const std::size_t i : pass_) {
      const V house = target_.house[i].plus_one_if(house_taken_[i]);
      const V taken_rooms = target_.taken_rooms[i].unless(house_taken_[i]);
      const V armory_rooms = taken_rooms & house.equals(armory);
      const V stormed =
          turn_over_[i] & count_rooms(armory_rooms).at_least(V::all(tables_.rules.armory_rooms));
      const V strong = force_.men_in_play(kits, i).at_least(V::all(tables_.fewest_attackers));
      const V broken = turn_over_[i].unless(stormed | strong);
      const V goes_on = turn_over_[i].unless(stormed | broken);

      V holding = V::zero();
      V lowest = V::all(TownTables::kNowhere);
      for (const Defender<T>& defender : garrison) holding += kits.men(defender.kit[i]);
      const V bled = V::all(tables_.last_stand_men).at_least(holding).unless(holding.is_zero());
      const V called = goes_on & bled & last_stand[i].is_zero();
      last_stand.add(i, called.as_number());
      if (called.any())
        pull_back_to_armory(garrison, called, shift_left<2>(armory), armory_rooms, i);

      for (const Defender<T>& defender : garrison) lowest = least(lowest, defender.room[i]);
      const V next_house = goes_on.pick(shift_right<2>(lowest), house);
      const V won = stormed | armory.below(next_house);
      const V timed_out =
          (goes_on & card_[metric::turns][i].equals(V::all(tables_.rules.turns))).unless(won);

      target_.house.set(i, next_house);
      target_.taken_rooms.set(i, taken_rooms & next_house.equals(house));
      card_[metric::attacker_win].set(i, won.as_number());
      card_[metric::attack_broken].set(i, broken.as_number());
      card_[metric::out_of_time].set(i, timed_out.as_number());
      card_[metric::houses_taken].set(i, won.pick(armory + V::all(1), next_house));
      ended_.set(i, won | broken | timed_out);
    }
  }

  std::size_t count_ended() {
    Stragglers& finished = dice_.stragglers();
    std::size_t noted = 0;
    for (const std::size_t i : pass_) {
      finished.note(noted, i, counts_[i] & ended_[i]);
      counts_.set(i, counts_[i].unless(ended_[i]));
    }
    const std::span<const std::uint16_t> lanes = finished.lanes(noted);
    card_.count_lanes(lanes);
    return lanes.size();
  }

  const TownTables& tables_;
  Pass<T> pass_;
  Rows<T> rows_;
  Dice<T> dice_;
  Scorecard<T> card_;
  Wall<T> wall_;
  AttackingForce<T> force_;
  std::vector<Defender<T>> garrison_;
  Engagement<T> engagement_;
  TargetHouse<T> target_;
  Retreat<T> retreat_;
  Opening opening_{};

  /// This turn: the target's rooms that held defenders, the walls to fight and fought, and the room
  /// that is being assaulted.
  Row<T> held_rooms_ = rows_.make();
  Row<T> walls_ = rows_.make();
  Row<T> walls_fought_ = rows_.make();
  Row<T> room_ = rows_.make();
  /// Flags for the wall just fought: it ended the turn; the turn took the house; the battle ended.
  Row<T> turn_over_ = rows_.make();
  Row<T> house_taken_ = rows_.make();
  Row<T> ended_ = rows_.make();
  /// A flag: this lane's battle is one of the block's trials.
  Row<T> counts_ = rows_.make();
};

SamplerPointer make_town_sampler(const games::Town& town, SharedExpressions expressions) {
  return std::make_unique<KernelSampler<TownTables, TownKernel>>(town, std::move(expressions));
}

}  // namespace
}  // namespace killdice::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace killdice::vector {

SamplerPointer make_sampler(Target target, const games::Town& town, SharedExpressions expressions) {
  return KILLDICE_FOR_TARGET(target, make_town_sampler)(town, std::move(expressions));
}

}  // namespace killdice::vector
#endif
