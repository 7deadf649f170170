#include "vector/kernels/battle_queues.hpp"

#include <algorithm>

namespace killdice::vector {
namespace {

/// A turn has a cost however short its row, so fewer battles than this join the next front's.
constexpr std::size_t kFewestAlone = 256;

}  // namespace

// A front only advances, and the last full one goes first. So a front has less than a row whenever
// an earlier one sends it a row more, and no queue holds more than two.
BattleQueues::BattleQueues(const TownTables& tables, std::size_t lanes, std::uint64_t battles)
    : tables_(tables), lanes_(lanes), unstarted_(battles), records_(lanes) {
  const auto longest = static_cast<std::uint32_t>(std::min<std::uint64_t>(battles, 2 * lanes));
  for (int queue = 0; queue <= ended_queue(tables); ++queue) {
    begins_.push_back(spare_record_);
    if (queue % games::kRooms < tables.rules.plan.walls) spare_record_ += longest;
  }
  ends_ = begins_;
}

Batch BattleQueues::next() {
  if (size(ended_queue(tables_)) >= lanes_) return take_ended();
  for (int front = tables_.fronts() - 1; front >= 0; --front) {
    if (waiting_at(front) >= lanes_) return take_fronts(front, front);
  }
  return unstarted_ > 0 ? take_fresh() : take_leftovers();
}

template <class Lane>
const std::uint32_t* BattleQueues::send(const Lane* queues, std::size_t battles,
                                        std::size_t lanes) {
  former_ends_ = ends_;
  std::uint32_t* const records = records_.data();
  std::uint32_t* const ends = ends_.data();
  // Each step may wait for the last one's store, so two lanes are taken at a step.
  std::size_t lane = 0;
#pragma GCC unroll 2
  for (; lane + 1 < battles; lane += 2) {
    const Lane first = queues[lane];
    const Lane second = queues[lane + 1];
    const std::uint32_t first_record = ends[first];
    const std::uint32_t second_record = ends[second] + (first == second ? 1 : 0);
    ends[first] = first_record + 1;
    ends[second] = second_record + 1;
    records[lane] = first_record;
    records[lane + 1] = second_record;
  }
  if (lane < battles) records[lane] = ends[queues[lane]]++;
  std::fill(records + battles, records + lanes, spare_record_);
  return records;
}

template const std::uint32_t* BattleQueues::send(const std::uint8_t*, std::size_t, std::size_t);
template const std::uint32_t* BattleQueues::send(const std::uint16_t*, std::size_t, std::size_t);

std::vector<Stretch> BattleQueues::arrivals() const {
  std::vector<Stretch> all;
  for (int queue = 0; queue < ended_queue(tables_); ++queue) {
    const std::uint32_t count = ends_[queue] - former_ends_[queue];
    if (count > 0) all.push_back({former_ends_[queue], count, queue / games::kRooms});
  }
  return all;
}

std::size_t BattleQueues::waiting_at(int front) const {
  std::size_t battles = 0;
  for (int wall = 0; wall < games::kRooms; ++wall) battles += size(front * games::kRooms + wall);
  return battles;
}

void BattleQueues::take(int queue, Batch& batch) {
  const auto taken = std::min(size(queue), static_cast<std::uint32_t>(lanes_ - batch.battles));
  if (taken == 0) return;
  ends_[queue] -= taken;
  batch.stretches.push_back({ends_[queue], taken, queue / games::kRooms});
  batch.battles += taken;
}

Batch BattleQueues::take_fresh() {
  const auto battles = static_cast<std::size_t>(std::min<std::uint64_t>(unstarted_, lanes_));
  unstarted_ -= battles;
  Batch batch{Batch::State::fresh, battles, tables_.opening_front, tables_.opening_front};
  batch.at_wall.fill(battles);
  return batch;
}

Batch BattleQueues::take_fronts(int first, int last) {
  Batch batch{Batch::State::under_way, 0, first, last};
  for (int wall = games::kRooms - 1; wall >= 0; --wall) {
    for (int front = first; front <= last; ++front) take(front * games::kRooms + wall, batch);
    batch.at_wall[wall] = batch.battles;
  }
  return batch;
}

/// The earliest go first, since they feed the others. The last front is joined by no other, because
/// it brings the whole garrison into the row.
Batch BattleQueues::take_leftovers() {
  int first = 0;
  while (first < tables_.fronts() && waiting_at(first) == 0) ++first;
  if (first == tables_.fronts()) return take_ended();
  int last = first;
  std::size_t battles = waiting_at(first);
  for (int front = first + 1; front < tables_.fronts() - 1 && battles < kFewestAlone; ++front) {
    if (waiting_at(front) > 0) last = front;
    battles += waiting_at(front);
  }
  return take_fronts(first, last);
}

Batch BattleQueues::take_ended() {
  Batch batch{Batch::State::ended};
  take(ended_queue(tables_), batch);
  return batch;
}

}  // namespace killdice::vector
