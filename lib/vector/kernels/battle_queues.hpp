#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "vector/tables/town_tables.hpp"

namespace killdice::vector {

/// Records that lie together, of battles at one front.
struct Stretch {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  int front = 0;
};

/// Battles that are to share a row.
struct Batch {
  enum class State { fresh, under_way, ended };

  State state = State::fresh;
  std::size_t battles = 0;
  /// The least and the greatest of their fronts.
  int first_front = 0;
  int last_front = 0;
  /// For each wall of the turn, how many of the first battles may assault it. No later one does.
  std::array<std::size_t, games::kRooms> at_wall{};
  /// Their records, in the order of the lanes.
  std::vector<Stretch> stretches{};
};

/// Sorts a block's battles between their turns, so that those in a row have like work to do. They
/// queue by their front and by the walls of their next turn, and a battle's place in its queue is
/// the number of its record. Which battles meet in a row depends only on dice already thrown, and
/// every battle is fought to its end, so no outcome is favoured.
class BattleQueues {
 public:
  /// A battle's queue is four times its front plus its walls less one; or this, when it has ended.
  static int ended_queue(const TownTables& tables) { return tables.fronts() * games::kRooms; }

  /// A row has so many `lanes`.
  BattleQueues(const TownTables& tables, std::size_t lanes, std::uint64_t battles);

  /// How many records the queues need.
  std::size_t capacity() const { return spare_record_ + 1; }

  /// Takes the next batch out of the queues; one of no battles when the block is done.
  Batch next();

  /// Puts each battle in the queue that its lane names, and gives the record to store each lane in.
  template <class Lane>
  const std::uint32_t* send(const Lane* queues, std::size_t battles, std::size_t lanes);

  /// The records that the last `send` added to each queue of battles under way.
  std::vector<Stretch> arrivals() const;

 private:
  std::uint32_t size(int queue) const { return ends_[queue] - begins_[queue]; }
  std::size_t waiting_at(int front) const;

  void take(int queue, Batch& batch);
  Batch take_fresh();
  Batch take_fronts(int first, int last);
  Batch take_leftovers();
  Batch take_ended();

  const TownTables& tables_;
  std::size_t lanes_;
  std::uint64_t unstarted_;
  /// For each queue: its first record, and the one past its last, now and before the last `send`.
  std::vector<std::uint32_t> begins_;
  std::vector<std::uint32_t> ends_;
  std::vector<std::uint32_t> former_ends_;
  /// Where idle lanes are stored.
  std::uint32_t spare_record_ = 0;
  std::vector<std::uint32_t> records_;
};

}  // namespace killdice::vector
