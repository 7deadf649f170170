// Loads and stores at each lane's own index. A few narrow rows are blended, a vector at a time, and
// more are taken by scalar code, whose cost does not grow with their number.
#include <algorithm>
#include <bit>
#include <cmath>

#include "vector/batch/columns/columns.hpp"

namespace killdice::vector::batch {
namespace {

constexpr std::size_t kMostShuffled = 5 * kShuffleEntries;
/// A table of so many flags, with where it starts, is exactly one double.
constexpr std::size_t kMostInKey = 16;
constexpr int kNumbersToAByte = 8;
constexpr int kMostSeenByBits = 4 * kNumbersToAByte;

bool is_fraction(double number) { return needs_doubles(Column(number)); }

Interval hull_of(std::span<const double> numbers) {
  const auto [low, high] = std::minmax_element(numbers.begin(), numbers.end());
  return {*low, *high};
}

/// Leaves just the entries that the index's range has.
template <class T>
void trim(Span<T>& entries, int& first, const Column& index) {
  const auto low = static_cast<int>(index.low());
  entries = entries.subspan(low - first, static_cast<std::size_t>(index.range().size()));
  first = low;
}

/// A row of some level, and where each lane of the present one is in it.
struct Reached {
  void* lanes;
  const Lane* places;
};

/// Calls `use` with zeros of the index's type and the lanes'.
template <class Use>
void with_index_and_lanes(const Column& index, Width width, const Use& use) {
  with_lanes_of(index.row()->width, [&]<class Index>(Index zero) {
    if constexpr (std::is_integral_v<Index>)
      with_lanes_of(width, [&](auto lane) { use(zero, lane); });
  });
}

/// Calls `use` with each lane, the row at its index, and its place there. A load may have to wait
/// until every earlier store's address is known, so several are found before any is used.
template <class Use>
void for_each_place(const Column& index, const Reached* table, std::ptrdiff_t first,
                    std::span<const Lane> lanes, const Use use) {
  with_lanes_of(index.row()->width, [&]<class Index>(Index) {
    if constexpr (std::is_integral_v<Index>) {
      const Index* const own = index.row()->as<Index>();
      const auto take = [=]<std::size_t... kEach>(const Lane* few, std::index_sequence<kEach...>) {
        const std::array<std::size_t, sizeof...(kEach)> lane = {few[kEach]...};
        const std::array place = {table[own[lane[kEach]] - first]...};
        const std::array<std::size_t, sizeof...(kEach)> at = {place[kEach].places[lane[kEach]]...};
        (use(lane[kEach], place[kEach].lanes, at[kEach]), ...);
      };
      constexpr std::size_t kAtOnce = 4;
      const Lane* next = lanes.data();
      for (std::size_t left = lanes.size() / kAtOnce; left > 0; --left, next += kAtOnce)
        take(next, std::make_index_sequence<kAtOnce>());
      for (std::size_t left = lanes.size() % kAtOnce; left > 0; --left)
        take(next++, std::make_index_sequence<1>());
    }
  });
}

/// Of two widths that one row is to have.
Width wider(Width a, Width b) { return a == Width::bit ? b : b == Width::bit ? a : std::max(a, b); }

}  // namespace

Column Columns::look_up(const Column& index, int first, Span<double> entries) {
  trim(entries, first, index);
  chores += std::ssize(entries);
  const Interval range = hull_of(entries);
  if (range.is_point()) return range.low;
  const Width width =
      std::any_of(entries.begin(), entries.end(), is_fraction) ? Width::decimal : width_for(range);
  const auto is_no_step = [](double a, double b) { return b != a + 1; };
  if (width != Width::decimal &&
      std::adjacent_find(entries.begin(), entries.end(), is_no_step) == entries.end())
    return add(index, entries[0] - first);
  if (entries.size() == 2) return select(differ(index, first), entries[1], entries[0]);
  if (width == Width::byte && range == Interval{0, 1} && entries.size() <= kMostInKey)
    return look_up_flags(index, first, entries);
  return look_up_numbers(index, first, entries, width, range);
}

Column Columns::look_up_flags(const Column& index, int first, Span<double> entries) {
  const auto start = std::find(entries.begin(), entries.end(), 1);
  const auto end = std::find(start, entries.end(), 0);
  if (std::find(end, entries.end(), 1) == entries.end()) {
    const double low = first + static_cast<double>(start - entries.begin());
    if (end - start == 1) return equal(index, low);
    const Column from_low = at_most(low, index);
    return both(from_low, less(index, low + static_cast<double>(end - start)));
  }
  double key = first;
  for (const double entry : entries) key = 2 * key + entry;
  key += static_cast<double>(entries.size()) / (2 * kMostInKey);
  if (const Row::Derived* known = recall(*index.row(), kLookedUp, key)) return Column(known->row);
  const Column flags = look_up_numbers(index, first, entries, Width::byte, {0, 1});
  Column bits = as_row(flags, Width::bit);
  remember(*index.row(), kLookedUp, key, bits);
  return bits;
}

Column Columns::look_up_numbers(const Column& index, int first, Span<double> entries, Width width,
                                Interval range) {
  if (width == Width::byte && entries.size() <= kMostShuffled &&
      width_for(index.range()) == Width::byte) {
    std::array<std::int8_t, kMostShuffled> bytes{};
    std::transform(entries.begin(), entries.end(), bytes.begin(),
                   [](double entry) { return static_cast<std::int8_t>(entry); });
    const auto size = static_cast<int>(entries.size());
    Column out = fresh(width, range, 1 + (size - 1) / kShuffleEntries);
    passes_.look_up(out.row()->as<std::int8_t>(),
                    static_cast<const std::int8_t*>(input(index, Width::byte).lanes), first,
                    bytes.data(), size, length_);
    return out;
  }
  Column out = make_row(width, range, depth_);
  work_ += length_ * kWorkOfScalarLane / 2;
  with_index_and_lanes(index, width, [&]<class Index, class T>(Index, T) {
    const Few<T> table(entries.begin(), entries.end());
    const T* const from = table.data();
    const Index* const own = index.row()->as<Index>();
    T* const to = out.row()->as<T>();
#pragma GCC unroll 4
    for (int lane = 0, end = length_, start = first; lane < end; ++lane)
      to[lane] = from[own[lane] - start];
  });
  return out;
}

Column Columns::gather(const Column& index, int first, Span<const Column*> sources,
                       const Mask* only) {
  trim(sources, first, index);
  chores += std::ssize(sources);
  Interval range = sources[0]->range();
  Width width = Width::bit;
  int rows = 0;
  bool are_here = true;
  bool are_one = true;
  for (const Column* source : sources) {
    range = ir::hull(range, source->range());
    are_one &= source->is_same_as(*sources[0]);
    if (!is_in_bits(*source))
      width = wider(width, needs_doubles(*source) ? Width::decimal : row_width(*source));
    if (source->is_uniform()) continue;
    ++rows;
    are_here &= source->row()->depth == depth_;
  }
  if (range.is_point()) return range.low;
  if (are_one && are_here) return *sources[0];
  if (width != Width::bit) width = std::max(width, width_for(range));
  const auto count = static_cast<int>(sources.size());
  if (rows == 0 || (are_here && width == Width::byte &&
                    work_to_patch(rows, width) < work_to_blend(count, width))) {
    Few<double> entries(count);
    const auto is_fixed = [](const Column* source) { return source->is_uniform(); };
    const double stand_in = (*std::find_if(sources.begin(), sources.end(), is_fixed))->low();
    for (int i = 0; i < count; ++i)
      entries[i] = is_fixed(sources[i]) ? sources[i]->low() : stand_in;
    Column out = look_up(index, first, entries);
    for (int i = 0; i < count; ++i) {
      if (!is_fixed(sources[i])) overwrite(equal(index, first + i), *sources[i], out);
    }
    return out;
  }
  const int work = work_to_blend(count, width);
  if (!are_here || width_for(index.range()) != Width::byte ||
      work > (only != nullptr ? only->count : length_) * kWorkOfScalarLane)
    return gather_by_lane(in_lanes(index), first, sources, width, range, only);
  if (count == 2) return select(differ(index, first), *sources[1], *sources[0]);
  const auto* const codes = static_cast<const std::int8_t*>(input(index, Width::byte).lanes);
  Column out = make_row(width, range, depth_);
  work_ += work;
  if (width == Width::bit) {
    Few<const Bits*> flags(count);
    for (int i = 0; i < count; ++i) flags[i] = bits_of(*sources[i]);
    passes_.pick_flags(out.row()->as<Bits>(), codes, first, Span<const Bits*>(flags), length_);
  } else {
    Few<Term> terms(count);
    for (int i = 0; i < count; ++i) terms[i] = {input(*sources[i], width)};
    passes_[width].pick(out.row()->lanes, codes, first, Span<Term>(terms), length_);
  }
  return out;
}

Column Columns::gather_by_lane(const Column& index, int first, Span<const Column*> sources,
                               Width width, Interval range, const Mask* only) {
  const bool are_flags = width == Width::bit;
  if (are_flags) width = Width::byte;
  Column out = only != nullptr ? as_row(range.low, width) : make_row(width, range, depth_);
  out.row()->range = range;
  const std::span<const Lane> lanes =
      only != nullptr ? lanes_of(*only) : std::span<const Lane>(own_places_).first(length_);
  charge_scalar(static_cast<int>(lanes.size()));
  with_lanes_of(width, [&]<class T>(T) {
    Few<T> constants(sources.size());
    Few<Reached> table(sources.size());
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const Column& source = *sources[i];
      constants[i] = static_cast<T>(source.low());
      const void* const own = are_flags ? bits_of(source) : input(source, width).lanes;
      table[i] = {const_cast<void*>(own != nullptr ? own : &constants[i]),
                  source.is_uniform() ? no_places_.data() : places_in(source.row()->depth, depth_)};
    }
    const auto load = [&](const auto lane_in) {
      for_each_place(
          index, table.data(), first, lanes,
          [to = out.row()->as<T>(), lane_in](std::size_t lane, void* row, std::size_t at) {
            to[lane] = lane_in(row, at);
          });
    };
    if (!are_flags)
      return load([](void* row, std::size_t at) { return load_ahead(static_cast<T*>(row) + at); });
    if constexpr (sizeof(T) == 1)
      load([](void* row, std::size_t at) { return flag_in(static_cast<Bits*>(row), at); });
  });
  return are_flags ? as_row(out, Width::bit) : out;
}

void Columns::scatter(const Column& index, int first, Span<Target> targets, const Column& given,
                      const Mask& mask) {
  const Column value = no_wider_than(Width::byte, given, mask.flags);
  trim(targets, first, index);
  const Column codes = in_lanes(index);
  Width width = Width::bit;
  int count = 0;
  bool are_here = true;
  for (const auto& [column, depth] : targets) {
    if (column == nullptr) continue;
    width = wider(width, width_to_hold(*column, value));
    are_here &= depth == depth_;
    ++count;
  }
  Few<void*> rows(targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (targets[i].column == nullptr) continue;
    make_own(*targets[i].column, targets[i].depth, width, value.range());
    rows[i] = targets[i].column->row()->lanes;
  }
  const int work = work_to_blend(count, width) * 5 / 4;
  if (are_here && codes.row()->width == Width::byte && first > -kLargestByte &&
      work < mask.count * kWorkOfScalarLane + 3 * length_) {
    const Bits* const flags = mask.flags.row()->as<Bits>();
    const auto* const own = codes.row()->as<std::int8_t>();
    work_ += work;
    if (width == Width::bit)
      return passes_.put_flags(Span<void*>(rows), own, first, flags, bits_of(value), length_);
    return passes_[width].put(Span<void*>(rows), own, first, flags, input(value, width), length_);
  }
  Few<Reached> table(targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (rows[i] != nullptr) table[i] = {rows[i], places_in(targets[i].depth, depth_)};
  }
  const std::span<const Lane> active =
      mask.count == lanes() ? std::span<const Lane>(own_places_).first(lanes()) : lanes_of(mask);
  charge_scalar(mask.count);
  if (width == Width::bit) {
    return for_each_place(codes, table.data(), first, active,
                          [fresh = bits_of(value)](std::size_t lane, void* row, std::size_t at) {
                            Bits& word = static_cast<Bits*>(row)[at / kLanesInBits];
                            const Bits differs =
                                (word >> at % kLanesInBits ^ Bits{flag_in(fresh, lane)}) & 1;
                            word ^= differs << at % kLanesInBits;
                          });
  }
  const Input stored = input(value, width);
  with_lanes_of(width, [&]<class T>(T) {
    const auto constant = static_cast<T>(stored.constant);
    const T* const from = stored.lanes != nullptr ? static_cast<const T*>(stored.lanes) : &constant;
    const std::size_t lane_bits = stored.lanes != nullptr ? ~std::size_t{0} : 0;
    for_each_place(codes, table.data(), first, active,
                   [from, lane_bits](std::size_t lane, void* row, std::size_t at) {
                     static_cast<T*>(row)[at] = from[lane & lane_bits];
                   });
  });
}

Few<int> Columns::numbers_in(const Column& column, const Mask& mask) {
  const auto first = static_cast<int>(column.low());
  const double size = column.range().size();
  if (column.is_uniform()) return {first};
  Few<int> numbers;
  if (size == 2) {
    const int higher = among(mask, differ(column, first)).count;
    if (higher < mask.count) numbers.push_back(first);
    if (higher > 0) numbers.push_back(first + 1);
    return numbers;
  }
  const Bits* const flags = mask.flags.row()->as<Bits>();
  if (size <= kMostSeenByBits && width_for(column.range()) == Width::byte) {
    const auto* const row = static_cast<const std::int8_t*>(input(column, Width::byte).lanes);
    for (int start = first; start < first + size; start += kNumbersToAByte) {
      charge(Width::byte);
      for (unsigned bits = passes_.bits_seen(row, flags, start, length_); bits != 0;
           bits &= bits - 1)
        numbers.push_back(start + std::countr_zero(bits));
    }
    return numbers;
  }
  const std::span<const Lane> active = lanes_of(mask);
  charge_scalar(mask.count / 2);
  with_lanes_of(column.row()->width, [&]<class T>(T) {
    const T* const row = column.row()->as<T>();
    if (size > kNumbersToAByte * mask.count) {
      for (const Lane lane : active) numbers.push_back(static_cast<int>(row[lane]));
      std::sort(numbers.begin(), numbers.end());
      numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
      return;
    }
    std::vector<char> marks(static_cast<std::size_t>(size));
    char* const seen = marks.data();
    const int start = first;
    for (const Lane lane : active) seen[static_cast<int>(row[lane]) - start] = 1;
    for (int i = 0; i < size; ++i) {
      if (seen[i] != 0) numbers.push_back(first + i);
    }
  });
  return numbers;
}

Column Columns::of_numbers(std::span<const double> numbers) {
  const Interval range = hull_of(numbers);
  if (range.is_point()) return range.low;
  const Width width =
      std::any_of(numbers.begin(), numbers.end(), is_fraction) ? Width::decimal : width_for(range);
  Column out = make_row(width, range, depth_);
  work_ += length_ * kWorkOfScalarLane;
  with_lanes_of(width, [&]<class T>(T) {
    T* const to = out.row()->as<T>();
    std::transform(numbers.begin(), numbers.end(), to,
                   [](double number) { return static_cast<T>(number); });
    std::fill(to + numbers.size(), to + length_, T{to[0]});
  });
  return out;
}

}  // namespace killdice::vector::batch
