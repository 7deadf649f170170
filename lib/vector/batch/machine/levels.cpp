// Levels, and the trails of what cells have for the lanes outside them.
#include "vector/batch/machine/records.hpp"

namespace killdice::vector::batch {

void Machine::enter_level(bool is_lasting) {
  const int depth = columns.depth() + 1;
  if (depth == std::ssize(levels_)) levels_.emplace_back();
  Level& level = levels_[depth];
  level.entered = save();
  level.serial = ++scopes_made_;
  level.lasting = is_lasting ? depth : levels_[depth - 1].lasting;
  level.moving = 0;
  level.work_before = columns.work() - deeper_work_;
  columns.enter_level(active_);
  active_ = columns.all_lanes();
}

std::int64_t Machine::leave_level() {
  constexpr int kChoresToMove = 8;
  make_pending_stores(*this);
  const std::int64_t before = columns.work();
  const int depth = columns.depth();
  Level& level = levels_[depth];
  const Mask inner = active_;
  deeper_work_ = before - level.work_before - level.moving;
  columns.leave_level();
  restore(level.entered);
  for (SetAside& aside : level.trail) {
    Thing& thing = *aside.thing;
    const Cell cell = std::exchange(thing.cells[aside.cell], std::move(aside.outer));
    if (cell.is_changed && thing.references > 1) write_back(cell.value, open(thing, aside.cell));
  }
  columns.chores += kChoresToMove * std::ssize(level.trail);
  level.trail.clear();
  for (const Ref<Thing>& thing : store.things_from(depth)) {
    thing->depth = depth - 1;
    for (Cell& cell : thing->cells) {
      if (cell.value.has_rows()) cell.value = unpacked(cell.value);
      cell.depth = static_cast<std::int16_t>(depth - 1);
    }
  }
  if (inner.count < active_.count) {
    Column flags = 0;
    if (inner.count > 0) columns.unpack(inner.flags, flags);
    narrow({flags, inner.count});
  }
  level.entered = {};
  return level.moving + columns.work() - before;
}

void Machine::in_outer_level(Callback<void()> work) {
  const Mask active = std::exchange(active_, levels_[columns.depth()].entered.active);
  columns.leave_level();
  work();
  columns.return_to_level();
  active_ = active;
}

void Machine::set_aside(Thing& thing, int cell, int depth) {
  Cell& own = thing.cells[cell];
  levels_[depth].trail.push_back({&thing, cell, own});
  own.depth = static_cast<std::int16_t>(depth);
  own.is_changed = false;
}

void Machine::bring(Thing& thing, int cell, int depth) {
  Cell& own = thing.cells[cell];
  while (own.depth < depth && own.value.has_rows()) {
    const std::int64_t before = columns.work();
    // Wide lanes cost the same from however far they come, so they stop only in lasting levels.
    int next = own.depth + 1;
    if (is_numeric(own.value) && Columns::packs_by_lane(own.value.number())) {
      while (next < depth && levels_[next].lasting != next) ++next;
    }
    set_aside(thing, cell, next);
    const bool is_variable = thing.type == Type::record && thing.shape == nullptr;
    own.value = packed(own.value, own.depth, is_variable && own.depth == columns.depth());
    levels_[own.depth].moving += columns.work() - before;
  }
}

/// What the lanes were chosen by is often the same in all of them, so flags and codes are measured.
Wide Machine::packed(const Wide& value, int depth, bool thins) {
  Column number = columns.packed(value.number(), depth);
  if (!value.is_choice()) {
    if (!value.is_number()) return value;
    if (value.is(Type::flag)) columns.measure(number);
    return value.with(number.is_uniform() ? number.low() : std::move(number));
  }
  Choice& outer = value.choice();
  Column code = outer.code;
  while (!code.is_uniform() && code.row()->depth < depth)
    code = columns.packed(code, code.row()->depth + 1);
  if (code.is_uniform()) code = code.low();
  columns.measure(code);
  Wide inner = choice_of(*this, code, outer.options, std::move(number));
  if (thins) inner = thinned(*this, inner, columns.all_lanes());
  if (inner.is_choice() && !is_numeric(value)) {
    inner.choice().outer = &outer;
    inner.choice().serial = outer.serial;
    inner.choice().family = outer.family;
  }
  return inner;
}

Wide Machine::unpacked(const Wide& inner) {
  if (inner.is_number()) return inner.with(columns.unpacked(inner.number()));
  if (!inner.is_choice()) return inner;
  Column code = columns.unpacked(inner.choice().code);
  return choice_of(*this, std::move(code), inner.choice().options,
                   columns.unpacked(inner.number()));
}

/// The active lanes are those of the level that was left.
void Machine::write_back(const Wide& inner, Wide& outer) {
  if (inner.is_unset()) return;
  if (!is_numeric(inner) || !is_numeric(outer))
    return merge_into(*this, active_.flags, unpacked(inner), outer);
  Numeric parts = take_apart(std::move(outer));
  columns.unpack(type_codes(inner), parts.codes);
  columns.unpack(inner.number(), parts.number);
  outer = choice_of(*this, std::move(parts.codes), nullptr, std::move(parts.number));
}

}  // namespace killdice::vector::batch
