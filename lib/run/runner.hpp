#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <stop_token>

#include "run/method.hpp"
#include "run/task.hpp"
#include "run/threads.hpp"

namespace killdice::runner {

/// Gives the task of a cell, counted from 0. Threads may call it at the same time.
using TaskSource = std::function<Task(std::size_t cell)>;

/// Hears from the runner, on any of its threads but one call at a time. An exception thrown here
/// stops the run and comes out of `run_cells`.
struct Listener {
  /// Each cell's result, in the order of the cells.
  std::function<void(std::size_t cell, CellResult result)> on_result;
  /// The first unfinished cell's progress, about once a second and once more when the run is
  /// stopped. Threads work only a little ahead of that cell, so little else is ever unsaved.
  std::function<void(std::size_t cell, const Checkpoint& checkpoint)> on_checkpoint{};
  /// The trials played since the last call, some ten times a second and at the end.
  std::function<void(std::uint64_t trials)> on_progress{};
};

/// A fault in the rules, and the cell in which it came up.
class CellFault : public model::Fault {
 public:
  CellFault(const model::Fault& fault, std::size_t in_cell) : Fault(fault), cell(in_cell) {}

  std::size_t cell;
};

/// Plays `cells` tasks on the method's threads, which share out the blocks of one large cell as
/// readily as many small cells. Memory does not grow with the cells. Returns false if `stop` ended
/// it early, which takes a fraction of a second. A fault in any cell ends it with a CellFault.
bool run_cells(const Method& method, std::size_t cells, const TaskSource& source,
               const Listener& listener, const std::stop_token& stop = {});

/// Plays one task to its end. Throws InputError where a sweep would skip the cell.
model::Outcome run_one(const Method& method, const Task& task);

}  // namespace killdice::runner
