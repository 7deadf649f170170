#include "service/commands/sweep/up_to_a_fault.hpp"

#include <optional>
#include <utility>

namespace killdice::service {

void UpToAFault::play(const analysis::Round& round, const Receiver& receive) {
  std::size_t given = 0;
  std::size_t end = round.size;
  bool any_ran = false;
  std::optional<runner::CellFault> fault;
  // Threads work ahead, so a fault may stop earlier tasks, and one of those may have its own.
  while (given < end) {
    const std::size_t first = given;
    const auto task = [&](std::size_t later) { return round.task(first + later); };
    try {
      inner_.play({round.purpose, end - first, task, round.metric},
                  [&](std::size_t /*later*/, runner::CellResult result) {
                    any_ran |= result.outcome.has_value();
                    receive(given++, std::move(result));
                  });
    } catch (const runner::CellFault& found) {
      end = first + found.cell;
      fault.emplace(found, end);
    }
  }
  if (!fault) return;
  for (; any_ran && given < round.size; ++given) {
    receive(given, {.skip_reason = {given == end ? "the rules went wrong in this cell"
                                                 : "the rules went wrong in an earlier cell"}});
  }
  has_given_all_ = any_ran;
  throw runner::CellFault(*fault);
}

}  // namespace killdice::service
