// Branches, by masks.
#include "vector/batch/machine/machine.hpp"

namespace killdice::vector::batch {
namespace {

/// Of two masks that share no lane.
Mask joined(Columns& columns, const Mask& a, const Mask& b) {
  if (a.count == 0 || b.count == 0) return a.count == 0 ? b : a;
  return {columns.either(a.flags, b.flags), a.count + b.count};
}

}  // namespace

Machine::Machine(const Passes& passes, RowPool& pool, int most_lanes)
    : columns(passes, pool, most_lanes), levels_(1) {}

void Machine::begin_batch(int lanes) {
  exported.clear();
  for (Field& field : fields) field.pending.clear();
  pending_fields.clear();
  store.end_batch();
  heap.arena.clear();
  columns.begin_batch(lanes);
  active_ = columns.all_lanes();
  scopes_.assign(1, ++scopes_made_);
  levels_[0].serial = scopes_made_;
}

void Machine::look_inside(int depth) {
  constexpr int kChoresOfLook = 40;
  looks_inside_ = depth == 0 ? 0 : looks_inside_ + 1;
  if (looks_inside_ > ir::kMostSteps / 2) fail(kEndless);
  columns.chores += kChoresOfLook;
  beat_if_due();
}

Column Machine::tightened(const Column& number) {
  if (number.is_uniform()) return number.low();
  const Interval extent = columns.extent(number, active_);
  return extent.is_point() ? extent.low : columns.clamp(number, extent);
}

void Machine::branch(const Column& flags, Callback<void()> yes, Callback<void()> no) {
  if (flags.is_uniform()) return flags.low() != 0 ? yes() : no();
  const Mask takers = columns.among(active_, flags);
  if (takers.count == active_.count) return yes();
  if (takers.count == 0) return no();
  const Saved outer = save();
  narrow(takers);
  yes();
  const Mask after_yes = active_;
  restore(outer);
  keep(takers.flags, false);
  no();
  const Mask after_no = active_;
  restore(outer);
  if (after_yes.count + after_no.count < outer.active.count)
    narrow(joined(columns, after_yes, after_no));
}

void Machine::with_active(const Mask& lanes, Callback<void()> work) {
  const Mask active = std::exchange(active_, lanes);
  std::vector<std::uint32_t> scopes = std::exchange(scopes_, {scopes_[0], ++scopes_made_});
  work();
  scopes_ = std::move(scopes);
  active_ = active;
}

void Machine::when(const Column& flags, Callback<void()> yes) {
  if (flags.is_uniform()) return flags.low() != 0 ? yes() : void();
  const Mask takers = columns.among(active_, flags);
  if (takers.count == active_.count) return yes();
  if (takers.count == 0) return;
  const Saved outer = save();
  narrow(takers);
  yes();
  const Mask after = active_;
  restore(outer);
  if (after.count < takers.count)
    narrow(joined(columns, after, columns.among(active_, takers.flags, false)));
}

}  // namespace killdice::vector::batch
