#include "vector/compiled/builder.hpp"

#include <algorithm>
#include <bit>

namespace killdice::vector {
namespace {

int logarithm(int width) { return std::countr_zero(static_cast<unsigned>(width)); }

/// The narrowest, or kNoRow.
int any_row(const std::array<int, 4>& rows) {
  const auto* found = std::find_if(rows.begin(), rows.end(), [](int row) { return row != kNoRow; });
  return found == rows.end() ? kNoRow : *found;
}

}  // namespace

int width_for(ir::Interval range) {
  constexpr double kByte = dice::kByteValues;
  return range.size() <= kByte ? 1 : range.size() <= kByte * kByte ? 2 : 4;
}

PlanBuilder::PlanBuilder(const ir::Ssa& ssa) : ssa_(ssa), forms_(ssa.nodes.size()) {
  new_row(1);  // Plan::kLiveRow
}

int PlanBuilder::new_row(int width) {
  plan.rows.push_back({width});
  return static_cast<int>(plan.rows.size()) - 1;
}

int PlanBuilder::constant(double value, int width) {
  const auto [found, is_new] = constants_.try_emplace({value, width}, plan.rows.size());
  if (is_new) plan.rows.push_back({width, true, value});
  return found->second;
}

int PlanBuilder::emit(PlanStep step, int width) {
  step.out = new_row(width);
  plan.steps.push_back(step);
  return step.out;
}

int PlanBuilder::emit(Action action, int a, int b, int c) {
  return emit({.action = action, .in = {a, b, c}}, width_of(a));
}

PlanBuilder::Forms& PlanBuilder::edit(ir::Id id) {
  noted_.emplace_back(id, forms_[id]);
  return forms_[id];
}

void PlanBuilder::forget_since(std::size_t mark) {
  for (; noted_.size() > mark; noted_.pop_back())
    forms_[noted_.back().first] = noted_.back().second;
}

void PlanBuilder::set_number(ir::Id id, int row) {
  edit(id).numbers[logarithm(width_of(row))] = row;
}

void PlanBuilder::set_mask(ir::Id id, Mask mask) {
  Forms& forms = edit(id);
  forms.masks[logarithm(width_of(mask.row))] = mask.row;
  forms.inverted = mask.inverted;
}

bool PlanBuilder::is_mask(ir::Id id) const {
  if (ssa_[id].op == ir::Op::not_) return true;
  return ssa_[id].op != ir::Op::constant && any_row(forms_[id].numbers) == kNoRow;
}

int PlanBuilder::converted(int row, double low, int width) {
  if (width_of(row) == width) return row;
  if (plan.rows[row].is_constant) return constant(plan.rows[row].value, width);
  const int start = width_of(row) == kDoubleWidth ? 0 : static_cast<int>(low);
  return emit({.action = Action::convert, .in = {row, kNoRow, kNoRow}, .k = start}, width);
}

int PlanBuilder::number(ir::Id id, int width) {
  const ir::Node& node = ssa_[id];
  if (node.op == ir::Op::constant) return constant(node.range.low, width);
  if (const int known = forms_[id].numbers[logarithm(width)]; known != kNoRow) return known;
  // A row that is narrower than the node's range has only its low bits.
  int source = kNoRow;
  for (const int row : forms_[id].numbers) {
    const int needed = node.decimal ? kDoubleWidth : std::min(width, width_for(node.range));
    if (source == kNoRow && row != kNoRow && width_of(row) >= needed) source = row;
  }
  if (source == kNoRow) {
    const Mask flag = mask(id, width == kDoubleWidth ? 1 : width);
    const int lanes = width_of(flag.row);
    source = emit(flag.inverted ? Action::add : Action::and_, flag.row, constant(1, lanes));
  }
  const int row = converted(source, node.range.low, width);
  set_number(id, row);
  return row;
}

Mask PlanBuilder::mask(ir::Id id, int width) {
  const ir::Node& node = ssa_[id];
  if (node.op == ir::Op::constant) return {constant(-node.range.low, width), false};
  if (node.op == ir::Op::not_) {
    const Mask opposite = mask(node.operands[0], width);
    return {opposite.row, !opposite.inverted};
  }
  const Forms forms = forms_[id];
  Mask flag = {forms.masks[logarithm(width)], forms.inverted};
  if (flag.row != kNoRow) return flag;
  flag.row = any_row(forms.masks);
  if (flag.row == kNoRow) {
    const int ones =
        width_of(any_row(forms.numbers)) == kDoubleWidth ? number(id, 1) : any_row(forms.numbers);
    flag = {emit(Action::equal, ones, constant(0, width_of(ones))), true};
    set_mask(id, flag);
  }
  flag.row = converted(flag.row, -1, width);
  set_mask(id, flag);
  return flag;
}

int PlanBuilder::plain_mask(ir::Id id) {
  const Mask flag = mask(id);
  return flag.inverted ? emit(Action::xor_, flag.row, constant(-1, 1)) : flag.row;
}

}  // namespace killdice::vector
