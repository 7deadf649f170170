#include "exact/rules/planning/slice.hpp"

#include <algorithm>
#include <utility>

#include "exact/rules/planning/carried.hpp"

namespace killdice::exact::rules {
namespace {

class Slicer {
 public:
  Slicer(Slice& slice, std::vector<bool> needed)
      : slice_(slice), ssa_(slice.ssa), needed_(std::move(needed)), readers_(needed_.size()) {
    for (Id id = 0; id < static_cast<Id>(needed_.size()); ++id) {
      if (!needed_[id]) continue;
      for (const Id operand : ssa_[id].operands) {
        if (operand != kNoId) readers_[operand].push_back(id);
      }
    }
  }

  /// The tasks from here to the end of the region, where it leaves `next_`.
  std::vector<Task> region() {
    std::vector<Task> tasks;
    Id last_check = kNoId;
    for (; next_ < static_cast<Id>(needed_.size()); ++next_) {
      const Id id = next_;
      if (!needed_[id]) continue;
      const Node node = slice_.nodes[id];
      if (node.op == Op::repeat) break;
      if (node.op == Op::loop) {
        tasks.push_back(loop_task(last_check));
        tasks.push_back(check_task(next_, {id}));
        last_check = next_;
      } else if (node.op == Op::check) {
        tasks.push_back(check_task(id, {node.operands[0], last_check}));
        last_check = id;
      } else if (is_draw(node.op)) {
        tasks.push_back({Task::Kind::draw, id, variables(ssa_.inputs_of_draw(id)), {id}});
      } else if (node.op != Op::constant && is_pure(node.op)) {
        tasks.push_back(
            {Task::Kind::pure, id, variables({node.operands.begin(), node.operands.end()}), {id}});
      }
    }
    return tasks;
  }

  std::vector<Id> variables(std::vector<Id> ids) const {
    std::erase_if(ids, [&](Id id) { return id == kNoId || slice_.nodes[id].op == Op::constant; });
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
  }

 private:
  Task check_task(Id id, std::vector<Id> reads) {
    slice_.nodes[id].range = {};
    return {Task::Kind::check, id, variables(std::move(reads)), {id}};
  }

  Carried carried(Id id) {
    Carried value = {.node = id, .first = ssa_[id].operands[0], .next = ssa_[id].operands[1]};
    for (const Id reader : readers_[id]) {
      if (ssa_[reader].op == Op::after) value.afters.push_back(reader);
    }
    if (value.afters.size() == readers_[id].size()) {
      value.role = Carried::Role::last;
    } else if (count_from_zero(ssa_, readers_, id, slice_.nodes)) {
      value.role = Carried::Role::counter;
    }
    return value;
  }

  Task loop_task(Id last_check) {
    const Id loop = next_++;
    LoopParts parts = {.guard = ssa_[loop].operands[0]};
    for (; ssa_[next_].op == Op::carried; ++next_) {
      if (needed_[next_]) parts.carried.push_back(carried(next_));
    }
    parts.body = region();
    parts.again = ssa_[next_].operands[0];

    std::vector<Id> read = {parts.again};
    for (const Carried& value : parts.carried) read.push_back(value.next);
    for (const Task& task : parts.body)
      read.insert(read.end(), task.reads.begin(), task.reads.end());
    std::erase_if(read, [&](Id id) { return id > loop; });
    parts.invariants = variables(std::move(read));
    forget_when_latched(ssa_, readers_, loop, next_, parts, slice_.nodes);

    Task task = {Task::Kind::loop, loop, parts.invariants, {loop}};
    task.reads.insert(task.reads.end(), {parts.guard, last_check});
    for (const Carried& value : parts.carried) {
      task.reads.push_back(value.first);
      task.gives.insert(task.gives.end(), value.afters.begin(), value.afters.end());
    }
    task.reads = variables(std::move(task.reads));
    slice_.nodes[loop].range = {0,
                                1.0 * code_of_endless(ssa_, static_cast<int>(ssa_.loops.size()))};
    slice_.loops.emplace(loop, std::move(parts));
    return task;
  }

  Slice& slice_;
  const Ssa& ssa_;
  std::vector<bool> needed_;
  Readers readers_;
  Id next_ = 0;
};

}  // namespace

Slice::Slice(const Ssa& form, const Part& part) : ssa(form), nodes(form.nodes) {
  Slicer slicer(*this, needed_by(ssa, part));
  outermost = slicer.region();
  for (const int result : part.results) {
    const Id node = ssa.results[result];
    outermost.push_back({Task::Kind::tally, node, slicer.variables({node}), {}, result});
  }
}

Shape shape_of(const Slice& slice, std::span<const Id> values) {
  Layout layout;
  Shape shape;
  for (const Id value : values) shape.fields.push_back(layout.place(slice.nodes[value]));
  shape.words = layout.words();
  return shape;
}

}  // namespace killdice::exact::rules
