#include "vector/batch/pilot.hpp"

#include <algorithm>

#include "vector/batch/player/player.hpp"
#include "vector/targets.hpp"

namespace killdice::vector::batch {

Pilot fly_pilot(const language::Setup& setup, const Notes& notes, int lanes, double usual_steps) {
  constexpr std::int64_t kMostWork = 900'000'000;
  constexpr std::size_t kMostBytes = std::size_t{64} << 20;
  // More lanes would reach more of the cells that are still constants.
  constexpr double kShareOfCells = 0.25;
  // One operation that takes so long is on a list too long for a batch, and no guide to the rest.
  constexpr int kMostBeatsInNode = 4;
  struct OutOfTime {};

  RowPool pool(kMostBytes);
  Player player(setup, notes, passes_for(runnable_targets().front()), {}, pool, lanes);
  Machine& m = player.machine();
  std::int64_t nodes = 0;
  int beats_in_node = 0;
  m.heartbeat = [&] {
    beats_in_node = std::exchange(nodes, m.nodes) == m.nodes ? beats_in_node + 1 : 0;
    if (beats_in_node == kMostBeatsInNode) throw OutOfRoom{};
    if (m.cost() > kMostWork) throw OutOfTime{};
  };
  Pilot pilot;
  try {
    player.play(lanes);
    pilot.has_ended = true;
  } catch (const language::Mistake&) {
    // It counts only if a trial of the run itself reaches it.
  } catch (const OutOfTime&) {
  } catch (const OutOfRoom&) {
    pilot.has_room = false;
  }
  const double steps = std::max(static_cast<double>(m.steps + m.speculated_steps) / lanes, 1.0);
  pilot.steps = std::max(usual_steps, steps);
  // What was left undone is supposed to be like what was done.
  const double scale = pilot.has_ended ? 1 : pilot.steps / steps;
  pilot.lane_work = scale * static_cast<double>(m.columns.work()) / lanes;
  pilot.fixed_work = scale * static_cast<double>(m.cost() - m.columns.work());
  const double bytes = static_cast<double>(pool.bytes_asked_for()) / lanes;
  const double mean_row = std::max(bytes / static_cast<double>(pool.rows()), 1.0);
  pilot.lane_bytes =
      std::max(bytes, kShareOfCells * static_cast<double>(m.store.most_cells()) * mean_row);
  pilot.has_gathered = m.has_gathered;
  return pilot;
}

}  // namespace killdice::vector::batch
