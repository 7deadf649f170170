#include "vector/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vector/kernels/town.cpp"
#include <hwy/foreach_target.h>

#include "games/kinds.hpp"
#include "vector/kernels/engagement-inl.h"
#include "vector/kernels/retreat-inl.h"
#include "vector/kernels/sampler-inl.h"
#include "vector/kernels/umpire-inl.h"
#include "vector/lanes/scorecard-inl.h"

HWY_BEFORE_NAMESPACE();
namespace killdice::vector::HWY_NAMESPACE {
namespace {

namespace metric = games::town_metric;

/// Fights one turn of a row of battles at each step. Between turns a battle is a record in a queue,
/// so a row is of battles at the same front, and pays only for the defenders that they have met.
template <class T>
class TownKernel {
 public:
  using V = Lanes<T>;

  TownKernel(const TownTables& tables, const ExpressionPlans& expressions,
             const dice::Address& address, std::uint64_t trials, model::Tally& tally)
      : tables_(tables),
        lanes_(row_length_for(std::min(trials, tables.most_lanes))),
        rows_(lanes_),
        dice_(address, rows_, lanes_),
        card_(rows_, games::town_kind(), expressions, tally),
        wall_(tables.wall, dice_, rows_),
        force_(tables, pass_, rows_),
        defence_(tables, rows_),
        engagement_(tables, pass_, rows_),
        target_(rows_),
        retreat_(tables, target_, dice_, rows_),
        umpire_(tables, force_, defence_, target_, pass_, rows_),
        queues_(tables, lanes_, trials),
        records_(list_fields(), queues_.capacity(), rows_) {}

  void play(std::uint64_t /*trials*/) {
    for (Batch batch = queues_.next(); batch.battles > 0; batch = queues_.next()) {
      pass_ = {row_length_for(batch.battles)};
      if (batch.state == Batch::State::ended) {
        count(batch);
      } else {
        bring_out(batch);
        fight_turn(batch);
        put_away(batch);
      }
    }
    card_.flush();
  }

 private:
  /// The metrics that add up from turn to turn.
  static constexpr std::array kRunningTotals = {metric::turns,
                                                metric::assaults,
                                                metric::melees,
                                                metric::attacker_killed,
                                                metric::defender_killed,
                                                metric::attacker_surrendered,
                                                metric::defender_surrendered,
                                                metric::defender_fled};
  /// With the front and the ending, they are the first fields of a record.
  static constexpr std::size_t kResultFields = kRunningTotals.size() + 2;

  /// The defenders come last, because only the first few of them are loaded.
  std::vector<Field<T>> list_fields() const {
    std::vector<Field<T>> fields;
    fields.reserve(kResultFields);
    for (const std::size_t total : kRunningTotals) fields.push_back({card_[total]});
    fields.insert(
        fields.end(),
        {{umpire_.front, tables_.opening_front}, {umpire_.ending}, {target_.taken_rooms}});
    static_assert(kRunningTotals.size() == Records<T>::kWideFields);
    static_assert(kResultFields + 1 == TownTables::kBattleFields);
    force_.list_fields(fields);
    defence_.list_fields(fields);
    return fields;
  }

  void bring_out(const Batch& batch) {
    const std::size_t fields = tables_.fields_at(batch.last_front);
    defence_.call_up(batch.last_front);
    if (batch.state == Batch::State::fresh) return records_.start(pass_, fields);
    for (const Stretch& stretch : batch.stretches) {
      records_.lengthen(stretch.first, stretch.count, tables_.fields_at(stretch.front), fields);
    }
    load(batch, fields);
  }

  /// Idle lanes play a copy of the last battle, which asks for no more work than that does.
  void load(const Batch& batch, std::size_t fields) const {
    std::size_t lane = 0;
    for (const Stretch& stretch : batch.stretches) {
      records_.load(stretch.first, stretch.count, fields, lane);
      lane += stretch.count;
    }
    records_.pad(pass_, lane, fields);
  }

  void put_away(const Batch& batch) {
    const std::size_t fields = tables_.fields_at(batch.last_front);
    records_.store(pass_, queues_.send(umpire_.queue.data, batch.battles, pass_.length), fields);
    for (const Stretch& stretch : queues_.arrivals()) {
      records_.lengthen(stretch.first, stretch.count, fields, tables_.fields_at(stretch.front));
    }
  }

  void fight_turn(const Batch& batch) {
    const Pass<T> whole = pass_;
    umpire_.plan_turn(batch.last_front, card_[metric::turns]);
    batch.state == Batch::State::fresh ? force_.rank_by_number() : force_.rank();
    const Extent walls = whole.extent(umpire_.walls);
    const int most_squads = whole.extent(umpire_.squads_in_play).high;
    for (int wall = 0; wall < walls.high; ++wall) {
      pass_ = {row_length_for(batch.at_wall[wall])};
      // The fewer walls a lane has, the more of its squads come to each.
      const int fewest_walls = std::max(walls.low, wall + 1);
      fight_wall(wall, (most_squads - wall + fewest_walls - 1) / fewest_walls);
    }
    pass_ = whole;
    umpire_.take_houses();
    retreat_.fall_back(batch, defence_.called_up(), umpire_.house_taken,
                       card_[metric::defender_fled]);
    umpire_.judge(batch.last_front, card_[metric::turns]);
  }

  /// The men sent to the wall are counted as killed, and then its survivors are taken off.
  void fight_wall(int wall, int most_attackers) {
    umpire_.choose_room(wall, room_);
    force_.deal(wall, umpire_.walls, most_attackers, card_[metric::attacker_killed]);
    engagement_.engage(defence_.called_up(), room_, card_[metric::defender_killed]);
    wall_.fight(force_.assault, force_.support, engagement_.side);
    force_.take_back();
    engagement_.disengage(room_);
    note_wall();
  }

  HWY_NOINLINE void note_wall() const {
    const TargetHouse<T> target = target_;
    const Fates<T> attackers = force_.assault.fates;
    const Fates<T> defenders = engagement_.side.fates;
    for (const std::size_t i : pass_) {
      const V room = room_bit(room_[i] - target.first_room(i));
      target.taken_rooms.set(i, target.taken_rooms[i] | (room & wall_.outcome.taken[i]));
      target.assaulted_rooms.set(i, target.assaulted_rooms[i] | room);
      card_[metric::assaults].add(i, room.is_positive().as_number());
      card_[metric::melees].add(i, wall_.outcome.came_to_melee[i].as_number());
      card_[metric::attacker_killed].add(i, V::zero() - attackers.survivors[i]);
      card_[metric::defender_killed].add(i, V::zero() - defenders.survivors[i]);
      card_[metric::attacker_surrendered].add(i, attackers.surrendered[i]);
      card_[metric::defender_surrendered].add(i, defenders.surrendered[i]);
    }
  }

  /// Works out the metrics that the records leave out, and tallies battles that have ended.
  HWY_NOINLINE void count(const Batch& batch) {
    load(batch, kResultFields);
    const V armory = V::all(tables_.armory);
    for (const std::size_t i : pass_) {
      for (const std::size_t ending :
           {metric::attacker_win, metric::attack_broken, metric::out_of_time}) {
        card_[ending].set(i, umpire_.ending[i].equals(V::all(ending)).as_number());
      }
      const V front = umpire_.front[i];
      card_[metric::last_stand].set(i, armory.below(front).as_number());
      card_[metric::houses_taken].set(i, least(front, armory) + card_[metric::attacker_win][i]);
      card_[metric::surrendered].set(
          i, card_[metric::attacker_surrendered][i] + card_[metric::defender_surrendered][i]);
    }
    card_.count_first(batch.battles);
  }

  const TownTables& tables_;
  std::size_t lanes_;
  Rows<T> rows_;
  Dice<T> dice_;
  Pass<T>& pass_ = dice_.pass;
  Scorecard<T> card_;
  Wall<T> wall_;
  AttackingForce<T> force_;
  Defence<T> defence_;
  Engagement<T> engagement_;
  TargetHouse<T> target_;
  Retreat<T> retreat_;
  Umpire<T> umpire_;
  BattleQueues queues_;
  Records<T> records_;
  /// The room that is being assaulted.
  Row<T> room_ = rows_.make();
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
