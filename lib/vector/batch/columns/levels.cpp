// The moving of lanes between levels.
#include <algorithm>
#include <climits>
#include <cstring>
#include <numeric>

#include "vector/batch/columns/columns.hpp"

namespace killdice::vector::batch {
namespace {

/// A shuffle takes about as long for this many lanes as scalar code does for one.
constexpr int kLanesToAShuffle = 10;
constexpr int kPassesToShuffle = 2;
constexpr int kPassesToList = 3;
constexpr int kPassesToPlan = 5;
constexpr int kWorkToMoveLane = 14;

}  // namespace

Columns::Columns(const Passes& passes, RowPool& pool, int most_lanes)
    : passes_(passes),
      pool_(pool),
      own_places_(length_for(most_lanes)),
      no_places_(own_places_.size()) {
  std::iota(own_places_.begin(), own_places_.end(), 0);
  for (int flag = 0; Column & row : constant_flags_) {
    row = make_row(Width::bit, {}, 0, length_for(most_lanes));
    std::memset(row.row()->lanes, -flag++, own_places_.size() / CHAR_BIT);
  }
}

void Columns::begin_batch(int lanes) {
  levels_.clear();
  depth_ = 0;
  open_level(lanes);
}

void Columns::open_level(int lanes) {
  if (depth_ == std::ssize(levels_)) levels_.emplace_back();
  level_ = &levels_[depth_];
  length_ = length_for(lanes);
  level_->all = {fresh(Width::bit, {0, 1}), lanes};
  Bits* const flags = level_->all.flags.row()->as<Bits>();
  std::fill_n(flags, length_ / kLanesInBits, 0);
  std::fill_n(flags, lanes / kLanesInBits, ~Bits{0});
  if (lanes < length_) flags[lanes / kLanesInBits] = (Bits{1} << lanes % kLanesInBits) - 1;
  level_->places.assign(depth_, {});
  level_->packing = {};
}

void Columns::enter_level(const Mask& lanes) {
  ++depth_;
  open_level(lanes.count);
  level_->entered = lanes;
}

void Columns::leave_level() {
  level_ = &levels_[--depth_];
  length_ = length_for(lanes());
}

void Columns::return_to_level() {
  level_ = &levels_[++depth_];
  length_ = length_for(lanes());
}

std::span<const Lane> Columns::lanes_of(const Mask& mask) {
  Row& flags = *mask.flags.row();
  const auto count = static_cast<std::size_t>(mask.count);
  if (const Row::Derived* known = recall(flags, kListed, 0)) return {known->row->as<Lane>(), count};
  const int length = length_at(flags.depth);
  const Column list = make_row(Width::word, {}, flags.depth, length_for(mask.count));
  Lane* const lanes = list.row()->as<Lane>();
  work_ += length * kPassesToList;
  passes_.list_lanes(lanes, flags.as<Bits>(), length);
  std::fill(lanes + count, lanes + length_for(mask.count), Lane{lanes[0]});
  remember(flags, kListed, 0, list);
  return {lanes, count};
}

/// The lanes that fill up the last unit are copies of the first.
const Lane* Columns::places_in(int outer, int depth) {
  if (outer == depth) return own_places_.data();
  Level& level = levels_[depth];
  if (outer == depth - 1) return lanes_of(level.entered).data();
  Column& list = level.places[outer];
  if (list.row() != nullptr) return list.row()->as<Lane>();
  const int length = length_at(depth);
  const Lane* const near = places_in(depth - 1, depth);
  const Lane* const far = places_in(outer, depth - 1);
  list = make_row(Width::word, {}, depth);
  work_ += length * kWorkToMoveLane;
  std::transform(near, near + length, list.row()->as<Lane>(), [&](Lane lane) { return far[lane]; });
  return list.row()->as<Lane>();
}

Packing Columns::packing_of(int depth, Width width) {
  Level& level = levels_[depth];
  Packing packing = {length_at(depth - 1), level.entered.flags.row()->as<Bits>()};
  const bool is_new = level.packing[width == Width::bit ? 3 : 0].row() == nullptr;
  const auto part = [&]<class T>(T*& pointer, int place) {
    if (is_new)
      level.packing[place] = make_row(Width::byte, {}, depth, std::max(packing.length, 4 * kUnit));
    pointer = level.packing[place].row()->as<T>();
  };
  if (width == Width::bit) {
    part(packing.movers, 3);
    if (is_new) passes_.plan_flags(packing);
    work_ += kWorkToStart + packing.length * (is_new ? 2 : 1);
    return packing;
  }
  part(packing.starts, 0);
  part(packing.packing, 1);
  part(packing.unpacking, 2);
  if (is_new) passes_.plan_bytes(packing);
  work_ += kWorkToStart + packing.length * (kPassesToShuffle + (is_new ? kPassesToPlan : 0));
  return packing;
}

bool Columns::shuffles(Width width, int depth) const {
  return width == Width::byte && length_at(depth) * kLanesToAShuffle > length_at(depth - 1);
}

Column Columns::packed(const Column& column, int depth) {
  if (column.is_uniform()) return column.low();
  const Row& from = *column.row();
  const int length = length_at(depth);
  // Flags are first packed where they stand.
  Column to = make_row(from.width, from.range, depth,
                       from.width == Width::bit ? length_at(depth - 1) : length);
  if (from.width == Width::bit) {
    Bits* const flags = to.row()->as<Bits>();
    passes_.pack_flags(flags, from.as<Bits>(), packing_of(depth, Width::bit));
    const Bits* const own = levels_[depth].all.flags.row()->as<Bits>();
    const Bits first = flag_in(flags, 0) ? ~Bits{0} : 0;
    for (int word = (length - kUnit) / kLanesInBits; word < length / kLanesInBits; ++word)
      flags[word] |= first & ~own[word];
    return to;
  }
  if (shuffles(from.width, depth)) {
    auto* const lanes = to.row()->as<std::int8_t>();
    passes_.pack_bytes(lanes, from.as<std::int8_t>(), packing_of(depth, Width::byte));
    std::memset(lanes + levels_[depth].all.count, lanes[0], length - levels_[depth].all.count);
    return to;
  }
  const Lane* const places = places_in(from.depth, depth);
  work_ += kWorkToStart + length * kWorkToMoveLane + work_of(from.width, length_at(from.depth)) / 4;
  with_lanes_of(from.width, [&]<class T>(T) {
    const T* const lanes = from.as<T>();
    T* const out = to.row()->as<T>();
#pragma GCC unroll 4
    for (int lane = 0, end = length; lane < end; ++lane)
      out[lane] = load_ahead(lanes + places[lane]);
  });
  return to;
}

void Columns::unpack(const Column& inner, Column& outer) {
  const Level& left = levels_[depth_ + 1];
  if (inner.is_uniform()) return overwrite(left.entered.flags, inner.low(), outer);
  const Width width = width_to_hold(outer, inner);
  make_own(outer, depth_, width, inner.range());
  // Measuring may have shown it to be one number, so this is not `input`.
  const void* const from =
      inner.row()->width == width ? inner.row()->lanes : converted(*inner.row(), width)->lanes;
  if (width == Width::bit) {
    return passes_.unpack_flags(outer.row()->as<Bits>(), static_cast<const Bits*>(from),
                                packing_of(depth_ + 1, width));
  }
  if (shuffles(width, depth_ + 1)) {
    return passes_.unpack_bytes(outer.row()->as<std::int8_t>(),
                                static_cast<const std::int8_t*>(from),
                                packing_of(depth_ + 1, width));
  }
  const Lane* const places = places_in(depth_, depth_ + 1);
  work_ += kWorkToStart + left.all.count * kWorkToMoveLane + work_of(width) / 3;
  with_lanes_of(width, [&]<class T>(T) {
    const T* const lanes = static_cast<const T*>(from);
    T* const out = outer.row()->as<T>();
    constexpr int kAtOnce = 4;
    const int end = left.all.count;
    int lane = 0;
    for (; lane + kAtOnce <= end; lane += kAtOnce) {
      // All the loads come before the stores, which they might otherwise wait for.
      const std::array to = {places[lane], places[lane + 1], places[lane + 2], places[lane + 3]};
      const std::array own = {lanes[lane], lanes[lane + 1], lanes[lane + 2], lanes[lane + 3]};
#pragma GCC unroll 4
      for (int i = 0; i < kAtOnce; ++i) out[to[i]] = own[i];
    }
    for (; lane < end; ++lane) out[places[lane]] = lanes[lane];
  });
}

Column Columns::unpacked(const Column& inner) {
  Column outer = inner.low();
  if (!inner.is_uniform()) unpack(inner, outer);
  return outer;
}

}  // namespace killdice::vector::batch
