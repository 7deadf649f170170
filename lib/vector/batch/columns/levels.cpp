// Masks, and the moving of lanes between levels.
#include <algorithm>
#include <cstring>
#include <numeric>

#include "vector/batch/columns/columns.hpp"

namespace killdice::vector::batch {
namespace {

/// A shuffle takes about as long for this many lanes as scalar code does for one.
constexpr int kLanesToAShuffle = 12;
constexpr int kPassesToShuffle = 2;
constexpr int kPassesToList = 6;
constexpr int kPassesToPlan = 10;
constexpr int kWorkToMoveLane = 20;

}  // namespace

Columns::Columns(const Passes& passes, int most_lanes, std::size_t most_bytes)
    : passes_(passes),
      pool_(length_for(most_lanes), most_bytes),
      own_places_(length_for(most_lanes)),
      no_places_(own_places_.size()) {
  std::iota(own_places_.begin(), own_places_.end(), 0);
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
  level_->all = {fresh(Width::byte, {0, 1}), lanes};
  Flag* const flags = level_->all.flags.row()->as<Flag>();
  std::memset(flags, 1, lanes);
  std::memset(flags + lanes, 0, length_ - lanes);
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

Mask Columns::among(const Mask& mask, const Column& flags, bool wanted) {
  if (flags.is_uniform()) return (flags.low() != 0) == wanted ? mask : Mask{};
  Mask kept = {fresh(Width::byte, {0, 1})};
  kept.count =
      passes_.narrow(kept.flags.row()->as<Flag>(), mask.flags.row()->as<Flag>(),
                     static_cast<const Flag*>(input(flags, Width::byte).lanes), wanted, length_);
  return kept;
}

Column Columns::list_of(const Mask& mask) {
  const int length = length_at(mask.flags.row()->depth);
  Column list = make_row(Width::word, {0, length - 1.0}, depth_);
  work_ += length * kPassesToList;
  passes_.list_lanes(list.row()->as<Lane>(), mask.flags.row()->as<Flag>(), length);
  return list;
}

/// The lanes that fill up the last unit are copies of the first.
const Lane* Columns::places_in(int outer, int depth) {
  if (outer == depth) return own_places_.data();
  Level& level = levels_[depth];
  Column& list = level.places[outer];
  if (list.row() != nullptr) return list.row()->as<Lane>();
  const int length = length_at(depth);
  if (outer == depth - 1) {
    list = list_of(level.entered);
    Lane* const places = list.row()->as<Lane>();
    std::fill(places + level.all.count, places + length, Lane{places[0]});
    return places;
  }
  const Lane* const near = places_in(depth - 1, depth);
  const Lane* const far = places_in(outer, depth - 1);
  list = make_row(Width::word, {}, depth);
  work_ += length * kWorkToMoveLane;
  std::transform(near, near + length, list.row()->as<Lane>(), [&](Lane lane) { return far[lane]; });
  return list.row()->as<Lane>();
}

Packing Columns::packing_of(int depth) {
  Level& level = levels_[depth];
  const bool is_new = level.packing[0].row() == nullptr;
  if (is_new) {
    for (Column& part : level.packing) part = make_row(Width::byte, {}, depth);
  }
  const Packing packing = {length_at(depth - 1), level.packing[0].row()->as<Lane>(),
                           level.packing[1].row()->as<std::uint8_t>(),
                           level.packing[2].row()->as<std::uint8_t>()};
  if (is_new) passes_.plan_packing(packing, level.entered.flags.row()->as<Flag>());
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
  Column to = make_row(from.width, from.range, depth);
  if (shuffles(from.width, depth)) {
    auto* const lanes = to.row()->as<std::int8_t>();
    passes_.pack(lanes, from.as<std::int8_t>(), packing_of(depth));
    std::memset(lanes + levels_[depth].all.count, lanes[0], length - levels_[depth].all.count);
    return to;
  }
  const Lane* const places = places_in(depth - 1, depth);
  work_ += kWorkToStart + length * kWorkToMoveLane;
  with_lanes_of(from.width, [&]<class T>(T) {
    const T* const lanes = from.as<T>();
    T* const out = to.row()->as<T>();
#pragma GCC unroll 4
    for (int lane = 0, end = length; lane < end; ++lane) out[lane] = lanes[places[lane]];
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
      inner.row()->width == width ? inner.row()->lanes : convert(*inner.row(), width);
  if (shuffles(width, depth_ + 1)) {
    return passes_.unpack(outer.row()->as<std::int8_t>(), static_cast<const std::int8_t*>(from),
                          packing_of(depth_ + 1));
  }
  const Lane* const places = places_in(depth_, depth_ + 1);
  work_ += kWorkToStart + left.all.count * kWorkToMoveLane;
  with_lanes_of(width, [&]<class T>(T) {
    const T* const lanes = static_cast<const T*>(from);
    T* const out = outer.row()->as<T>();
#pragma GCC unroll 4
    for (int lane = 0, end = left.all.count; lane < end; ++lane) out[places[lane]] = lanes[lane];
  });
}

Column Columns::unpacked(const Column& inner) {
  Column outer = inner.low();
  if (!inner.is_uniform()) unpack(inner, outer);
  return outer;
}

}  // namespace killdice::vector::batch
