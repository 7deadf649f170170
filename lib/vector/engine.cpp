#include "vector/engine.hpp"

#include "vector/batch/cell.hpp"
#include "vector/compiled/expression_counter.hpp"
#include "vector/kernels/kernels.hpp"
#include "vector/rules_cell.hpp"
// Highway's headers come after the choice of targets.
#include <fmt/core.h>
#include <hwy/targets.h>

#include "games/kinds.hpp"
#include "model/errors.hpp"
#include "model/wording.hpp"

namespace killdice::vector {

const std::vector<Target>& runnable_targets() {
  static const std::vector<Target> targets = [] {
    std::vector<Target> found;
    // In Highway the best target has the lowest bit.
    for (Target rest = hwy::SupportedTargets() & HWY_TARGETS; rest != 0; rest &= rest - 1) {
      found.push_back(rest & -rest);
      if (found.back() >= HWY_EMU128) break;  // one portable target is enough
    }
    return found;
  }();
  return targets;
}

const std::vector<std::string>& instruction_sets() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> found;
    for (const Target target : runnable_targets()) found.emplace_back(name_of(target));
    return found;
  }();
  return names;
}

namespace {

Target target_named(std::string_view instruction_set) {
  for (const Target target : runnable_targets()) {
    if (instruction_set.empty() || instruction_set == name_of(target)) return target;
  }
  throw model::InputError(fmt::format("this machine cannot run the instruction set '{}'; use {}",
                                      instruction_set, model::list_of(instruction_sets(), "or")));
}

}  // namespace

std::unique_ptr<model::Sampler> prepare(const model::Scenario& scenario,
                                        const model::Expressions& expressions,
                                        std::string_view instruction_set) {
  const Target target = target_named(instruction_set);
  const auto sampler_for = [&]<class Rules>(const Rules& typed) {
    if constexpr (std::is_same_v<Rules, games::RulesFile>) {
      return make_sampler(target, typed, expressions, scenario.watch == model::Watch::log);
    } else {
      return make_sampler(target, typed,
                          std::make_shared<const ExpressionPlans>(scenario, expressions));
    }
  };
  return std::visit(sampler_for, games::rules_of(scenario));
}

strategy::PractiseBlock prepare_practice(const model::Scenario& scenario,
                                         std::string_view instruction_set) {
  return practice_in(target_named(instruction_set), std::make_shared<const batch::BatchCell>(
                                                        games::rules_file_of(scenario), false));
}

}  // namespace killdice::vector
