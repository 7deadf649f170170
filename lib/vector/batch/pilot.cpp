#include "vector/batch/pilot.hpp"

#include <algorithm>

#include "vector/batch/player/player.hpp"
#include "vector/targets.hpp"

namespace killdice::vector::batch {

Pilot fly_pilot(const language::Setup& setup, const Notes& notes, int lanes,
                language::Callback<bool(double, double)> goes_on) {
  constexpr std::size_t kMostBytes = std::size_t{64} << 20;
  // More lanes would reach more of the cells that are still constants.
  constexpr double kShareOfCells = 0.25;
  // One operation that takes so long is on a list too long for a batch.
  constexpr int kMostBeatsInNode = 4;
  struct GivesUp {};

  RowPool pool(kMostBytes);
  Player player(setup, notes, passes_for(runnable_targets().front()), {}, pool, lanes);
  Machine& m = player.machine();
  std::int64_t nodes = 0;
  int beats_in_node = 0;
  m.heartbeat = [&] {
    beats_in_node = std::exchange(nodes, m.nodes) == m.nodes ? beats_in_node + 1 : 0;
    if (beats_in_node == kMostBeatsInNode) throw OutOfRoom{};
    if (!goes_on(static_cast<double>(m.cost()), m.all_steps())) throw GivesUp{};
  };
  Pilot pilot = {.lanes = lanes};
  try {
    player.play(lanes);
  } catch (const language::Mistake&) {
    pilot.end = Pilot::End::fault;
  } catch (const GivesUp&) {
    pilot.end = Pilot::End::cut_short;
  } catch (const OutOfRoom&) {
    pilot.end = Pilot::End::no_room;
  }
  pilot.steps = m.all_steps() / lanes;
  pilot.lane_work = static_cast<double>(m.columns.work()) / lanes;
  pilot.fixed_work = static_cast<double>(m.cost() - m.columns.work());
  const double bytes = static_cast<double>(pool.bytes_asked_for()) / lanes;
  const double mean_row = std::max(bytes / static_cast<double>(pool.rows()), 1.0);
  pilot.lane_bytes =
      std::max(bytes, kShareOfCells * static_cast<double>(m.store.most_cells()) * mean_row) +
      static_cast<double>(player.log().bytes_of_lane());
  return pilot;
}

}  // namespace killdice::vector::batch
