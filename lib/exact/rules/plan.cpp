#include "exact/rules/plan.hpp"

#include <utility>

#include "exact/rules/coder.hpp"
#include "exact/rules/pass.hpp"
#include "exact/rules/planning/clusters.hpp"

namespace killdice::exact::rules {
namespace {

/// Clusters inside clusters.
constexpr int kDeepestCluster = 4;
constexpr Work kWorkToPlanATask = 3000;

class ClusterKernel final : public Kernel {
 public:
  ClusterKernel(Plan plan, Context& context)
      : Kernel(plan.input, plan.output, context.budget), pass_(std::move(plan), context) {}

 private:
  void work_out(std::span<const Index> inputs) override {
    pass_.run_each(inputs_, inputs, [&](Index input, const Ending& ending) {
      runs_[input] = outcomes_.append(ending.states, ending.run);
    });
  }

  Pass pass_;
};

Plan plan_block(Context& context, const Block& block, int depth) {
  const Slice& slice = context.slice;
  context.budget.spend(kWorkToPlanATask * block.tasks.size());
  const std::vector<Throw> all = throws_of(block, context.sizes);
  Progress progress(block, context.sizes);
  Coder coder(slice, progress, block.inputs);
  Plan plan = {.input = coder.shape_of(block.inputs)};
  if (const auto tasks = progress.settle(); !tasks.empty()) {
    plan.steps.push_back(coder.step(nullptr, {}, {}, tasks));
  }
  const auto add_step = [&](std::unique_ptr<Kernel> kernel, std::span<const Id> reads,
                            std::span<const Id> gives, std::span<const int> places) {
    for (const int place : places) progress.run(place);
    plan.steps.push_back(coder.step(std::move(kernel), reads, gives, progress.settle()));
    // A step's masks are as long as the state.
    context.budget.spend(kWorkToPlanATask * plan.steps.back().kept.size());
  };

  for (std::span<const Throw> throws = all; !throws.empty();) {
    const std::span place(&throws.front().task, 1);
    const Task& task = *block.tasks[place.front()];
    std::size_t thrown = 1;
    if (task.kind == Task::Kind::loop) {
      add_step(loop_kernel(context, task), inputs_of_loop(slice.loops.at(task.node)), task.gives,
               place);
    } else if (const auto cluster =
                   depth < kDeepestCluster
                       ? find_cluster(block, progress, throws, context.sizes, context.budget)
                       : std::nullopt) {
      const Block& inner = cluster->block;
      add_step(std::make_unique<ClusterKernel>(plan_block(context, inner, depth + 1), context),
               inner.inputs, inner.outputs, cluster->places);
      thrown = cluster->draws;
    } else {
      add_step(draw_kernel(context, task.node), slice.ssa.inputs_of_draw(task.node), task.gives,
               place);
    }
    throws = throws.subspan(thrown);
  }
  plan.output = coder.shape_of(block.outputs);
  return plan;
}

}  // namespace

Plan plan_region(Context& context, const std::vector<Task>& tasks, std::vector<Id> inputs,
                 std::vector<Id> outputs) {
  Block block = {.inputs = std::move(inputs), .outputs = std::move(outputs)};
  for (const Task& task : tasks) block.tasks.push_back(&task);
  return plan_block(context, in_best_order(std::move(block), context.sizes), 0);
}

}  // namespace killdice::exact::rules
