#include "service/reading/choose_engine.hpp"

#include <algorithm>

namespace killdice::service {
namespace {

bool may_fall_back(const Request& request, const model::Kind& kind, const runner::Method& method) {
  return !request.has(Field::engine) && method.engine == runner::Engine::vector &&
         !kind.is_built_in();
}

}  // namespace

bool fall_back_if_refused(const Request& request, const model::Settings& settings,
                          const model::Expressions& expressions, runner::Method& method) {
  if (!may_fall_back(request, settings.kind(), method)) return true;
  method.falls_back = true;
  try {
    runner::check_playable({.instruction_set = method.instruction_set, .watch = method.watch},
                           settings.resolve(), expressions);
  } catch (const model::Refusal& refusal) {
    method.engine = runner::Engine::reference;
    request.front.note(refusal.problem().text +
                       "\nThe reference engine plays it instead, die by die, which is slower.");
  } catch (const model::InputError&) {
    return false;
  } catch (const model::Fault&) {
    // The job meets it again, and can then say in which cell.
  }
  return true;
}

void fall_back_if_refused(const Request& request, const analysis::Grid& grid,
                          const model::Expressions& expressions, runner::Method& method) {
  if (!may_fall_back(request, grid.base().kind(), method)) return;
  for (std::size_t index = 0; index < std::min(grid.kept_count(), model::kMostCells); ++index) {
    if (request.front.stop().stop_requested()) throw analysis::Stopped();
    if (fall_back_if_refused(request, grid.settings(grid.kept(index)), expressions, method)) return;
  }
}

}  // namespace killdice::service
