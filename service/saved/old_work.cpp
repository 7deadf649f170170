#include "service/saved/old_work.hpp"

#include <algorithm>

#include "games/rules_file.hpp"
#include "language/compiler/compile.hpp"
#include "run/reach.hpp"

namespace killdice::service {

bool is_in_doubt(const runner::Method& method, const runner::Task& task) {
  if (method.engine == runner::Engine::exact && model::given_in(task.expressions) != nullptr)
    return true;
  if (task.settings.kind().is_built_in()) return false;
  // Only compiled rules can show that no trial comes to a fault.
  try {
    const model::Scenario scenario = task.settings.resolve();
    return !language::compiler::compile(*games::rules_file_of(scenario).setup).faults.empty();
  } catch (const model::Conflict&) {
    return false;  // the cell is skipped
  } catch (const model::InputError&) {
    return true;
  } catch (const model::Fault&) {
    return true;
  }
}

bool is_still_skipped(const runner::Method& method, const runner::Task& task) {
  if (!method.falls_back) return true;
  try {
    runner::prepare({.engine = runner::Engine::reference}, task.settings.resolve(),
                    task.expressions);
    return false;
  } catch (const model::InputError&) {
    return true;
  } catch (const model::Fault&) {
    return false;
  }
}

void add_missing_reach(const runner::Method& method, const runner::Task& task,
                       model::Tally& tally) {
  const auto has_reach = [](const model::Histogram& one) { return one.reach().has_value(); };
  if (std::any_of(tally.histograms.begin(), tally.histograms.end(), has_reach)) return;
  try {
    tally.set_reach(runner::reach_of(method.engine, task.settings.resolve(), task.expressions));
  } catch (const model::InputError&) {
    return;
  } catch (const model::Fault&) {
    return;
  }
}

}  // namespace killdice::service
