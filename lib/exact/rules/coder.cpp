#include "exact/rules/coder.hpp"

#include <utility>

namespace killdice::exact::rules {

Coder::Coder(const Slice& slice, const Progress& progress, std::span<const Id> inputs)
    : slice_(slice), progress_(progress) {
  layout_.place(Interval{0, kLargestBatch - 1});
  for (const Id input : inputs) fields_[input] = layout_.place(slice.nodes[input]);
  words_ = layout_.words();
}

BitField Coder::field_of(Id value) const {
  const Interval range = slice_.nodes[value].range;
  return range.is_point() ? BitField{.low = range.low} : fields_.at(value);
}

Shape Coder::shape_of(std::span<const Id> values) const {
  Shape shape = {.words = words_};
  for (const Id value : values) shape.fields.push_back(field_of(value));
  return shape;
}

std::vector<Id> Coder::operands_of(const Task& task) const {
  const Node& node = slice_.nodes[task.node];
  if (task.kind == Task::Kind::tally) return {task.node};
  if (task.kind == Task::Kind::check) return {node.operands[node.op == Op::repeat ? 1 : 0]};
  std::vector<Id> operands(node.operands.begin(), node.operands.end());
  std::erase(operands, kNoId);
  return operands;
}

/// Frees the bits of a value that no later step reads. This step can still read it.
void Coder::forget(Id value) {
  const auto field = fields_.find(value);
  if (field != fields_.end() && progress_.uses_left(value) == 0) layout_.release(field->second);
}

int Coder::new_register() {
  if (free_registers_.empty()) return step_.registers++;
  const int chosen = free_registers_.back();
  free_registers_.pop_back();
  return chosen;
}

int Coder::fetch(Id value) {
  int& place = held_[value].in_register;
  if (place != kNoId) return place;
  place = new_register();
  const BitField field = field_of(value);
  step_.meeting.needed[field.word] |= field.bits();
  step_.code.push_back({Instruction::Kind::read_state, place, {}, field});
  return place;
}

/// For a value that has just been put in a register.
void Coder::keep_if_needed(Id value) {
  const Held held = held_[value];
  if (progress_.uses_left(value) > 0) {
    const BitField field = fields_[value] = layout_.place(slice_.nodes[value]);
    step_.code.push_back({Instruction::Kind::write, 0, {held.in_register}, field});
  }
  if (held.reads_left == 0) free_registers_.push_back(held.in_register);
}

void Coder::finish_reading(Id value) {
  Held& held = held_[value];
  if (--held.reads_left == 0) free_registers_.push_back(held.in_register);
}

void Coder::write_task(const Task& task) {
  const std::vector<Id> operands = operands_of(task);
  Instruction instruction = {.node = &slice_.nodes[task.node]};
  // An operand that the node lacks must still be a register that can be read.
  instruction.operands.fill(fetch(operands[0]));
  for (std::size_t i = 1; i < operands.size(); ++i) instruction.operands[i] = fetch(operands[i]);
  if (task.kind == Task::Kind::pure) {
    instruction.target = held_[task.node].in_register = new_register();
    step_.code.push_back(instruction);
    keep_if_needed(task.node);
  } else {
    const bool is_check = task.kind == Task::Kind::check;
    instruction.kind = is_check ? Instruction::Kind::check : Instruction::Kind::tally;
    instruction.target = task.result;
    step_.code.push_back(instruction);
  }
  for (const Id operand : operands) finish_reading(operand);
}

Step Coder::step(std::unique_ptr<Kernel> kernel, std::span<const Id> reads,
                 std::span<const Id> gives, std::span<const Task* const> tasks) {
  step_ = {};
  held_.clear();
  free_registers_.clear();
  for (std::size_t i = 0; i < reads.size(); ++i) {
    const BitField from = field_of(reads[i]);
    const BitField to = kernel->input().fields[i];
    if (to.mask != 0) step_.meeting.reads.push_back({from, to});
    forget(reads[i]);
  }
  for (const Task* task : tasks) {
    for (const Id operand : operands_of(*task)) {
      ++held_[operand].reads_left;
      forget(operand);
    }
  }
  std::vector<Word> kept = step_.meeting.needed = layout_.used();
  step_.meeting.needed.resize(words_);

  for (std::size_t i = 0; i < gives.size(); ++i) {
    const int place = held_[gives[i]].in_register = new_register();
    step_.code.push_back({Instruction::Kind::read_outcome, place, {}, kernel->output().fields[i]});
    keep_if_needed(gives[i]);
  }
  for (const Task* task : tasks) write_task(*task);
  words_ = layout_.words();
  kept.resize(words_);
  step_.kept = std::move(kept);
  step_.kernel = std::move(kernel);
  return std::move(step_);
}

}  // namespace killdice::exact::rules
