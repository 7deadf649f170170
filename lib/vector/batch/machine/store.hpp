#pragma once

#include <deque>
#include <vector>

#include "vector/batch/machine/wide.hpp"

namespace killdice::vector::batch {

/// Owns things and choices. Each goes back when its last reference does, and the end of a batch
/// breaks any cycles.
class Store {
 public:
  Store() { ends_.older = ends_.newer = &ends_; }
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  /// It has no cells. A frozen one is not among the things of the batch.
  Thing* make_thing(Type type, bool is_frozen);
  /// Adds unset cells. Throws OutOfRoom.
  void add_cells(Thing& thing, std::size_t count) {
    if ((cells_ += count) > kMostCells) throw OutOfRoom{};
    most_cells_ = std::max(most_cells_, cells_);
    for (; count > 0; --count)
      thing.cells.emplace_back().depth = static_cast<std::int16_t>(thing.depth);
  }
  /// The same check, ahead of so many.
  void check_room(double cells) const {
    if (cells > static_cast<double>(kMostCells - cells_)) throw OutOfRoom{};
  }
  /// The most that there have been at once.
  std::size_t most_cells() const { return most_cells_; }
  void erase_cells(Thing& thing, std::size_t first, std::size_t count);
  Choice* make_choice(Column code, Ref<Options> options);
  Ref<Options> make_options();

  void give_back(Counted* counted);
  void end_batch();

  /// The things of the batch that belong to this level or a deeper one.
  std::vector<Ref<Thing>> things_from(int depth);
  /// The serial of the next choice.
  std::uint64_t choices_made = 1;

 private:
  static constexpr std::size_t kMostCells = 6'000'000;

  void empty(Thing& thing);
  void empty(Choice& choice);

  std::deque<Thing> things_;
  std::deque<Choice> choices_;
  std::vector<Thing*> free_things_;
  std::vector<Choice*> free_choices_;
  /// Those that wait to be emptied, so that a long chain of references takes no stack.
  std::vector<Counted*> dying_;
  bool is_emptying_ = false;
  /// Its `older` is the newest thing, and its `newer` the oldest.
  Thing ends_;
  std::size_t cells_ = 0;
  std::size_t most_cells_ = 0;
  std::uint64_t options_made_ = 0;
};

}  // namespace killdice::vector::batch
