// Loads and stores at each lane's own index. A few narrow rows are blended, a vector at a time, and
// more are taken by scalar code, whose cost does not grow with their number.
#include <algorithm>
#include <bit>
#include <cmath>

#include "vector/batch/columns/columns.hpp"

namespace killdice::vector::batch {
namespace {

constexpr std::size_t kMostShuffled = 5 * kShuffleEntries;
/// In bytes of a lane, over all the rows.
constexpr std::size_t kMostBlended = 48;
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
struct Place {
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

}  // namespace

bool Columns::blends(std::size_t rows, Width width) { return rows * bytes_in(width) <= kMostBlended; }

Column Columns::look_up(const Column& index, int first, Span<double> entries) {
  trim(entries, first, index);
  const Interval range = hull_of(entries);
  if (range.is_point()) return range.low;
  const Width width =
      std::any_of(entries.begin(), entries.end(), is_fraction) ? Width::decimal : width_for(range);
  const auto is_no_step = [](double a, double b) { return b != a + 1; };
  if (width != Width::decimal &&
      std::adjacent_find(entries.begin(), entries.end(), is_no_step) == entries.end())
    return add(index, entries[0] - first);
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

Column Columns::gather(const Column& index, int first, Span<const Column*> sources) {
  trim(sources, first, index);
  Interval range = sources[0]->range();
  Width width = Width::byte;
  bool has_rows = false;
  bool are_here = true;
  bool are_one = true;
  for (const Column* source : sources) {
    range = ir::hull(range, source->range());
    are_one &= source->is_same_as(*sources[0]);
    if (needs_doubles(*source)) width = Width::decimal;
    if (source->is_uniform()) continue;
    has_rows = true;
    are_here &= source->row()->depth == depth_;
    width = std::max(width, source->row()->width);
  }
  if (range.is_point()) return range.low;
  if (are_one && are_here) return *sources[0];
  if (!has_rows) {
    Few<double> entries;
    for (const Column* source : sources) entries.push_back(source->low());
    return look_up(index, first, entries);
  }
  width = std::max(width, width_for(range));
  const auto count = static_cast<int>(sources.size());
  if (are_here && blends(count, width) && width_for(index.range()) == Width::byte) {
    Few<Term> terms;
    for (const Column* source : sources) terms.push_back({input(*source, width)});
    Column out = fresh(width, range, 1 + count / 2);
    passes_[width].pick(out.row()->lanes,
                        static_cast<const std::int8_t*>(input(index, Width::byte).lanes), first,
                        Span<Term>(terms), length_);
    return out;
  }
  const Column own_index = index.row() != nullptr ? index : as_row(index, width_for(index.range()));
  Column out = make_row(width, range, depth_);
  work_ += length_ * kWorkOfScalarLane;
  with_index_and_lanes(own_index, width, [&]<class Index, class T>(Index, T) {
    Few<T> constants(count);
    Few<Place> table;
    for (const Column* source : sources) {
      if (source->is_uniform()) {
        T& constant = constants[table.size()] = static_cast<T>(source->low());
        table.push_back({&constant, no_places_.data()});
      } else {
        table.push_back({const_cast<void*>(input(*source, width).lanes),
                         places_in(source->row()->depth, depth_)});
      }
    }
    const Place* const from = table.data();
    const Index* const own = own_index.row()->as<Index>();
    T* const to = out.row()->as<T>();
#pragma GCC unroll 4
    for (int lane = 0, end = length_, start = first; lane < end; ++lane) {
      const Place& place = from[own[lane] - start];
      to[lane] = static_cast<const T*>(place.lanes)[place.places[lane]];
    }
  });
  return out;
}

void Columns::scatter(const Column& index, int first, Span<Target> targets, const Column& value,
                      const Mask& mask) {
  trim(targets, first, index);
  const bool is_index_byte = width_for(index.range()) == Width::byte;
  Width width = Width::byte;
  int rows = 0;
  bool are_here = true;
  for (const auto& [column, depth] : targets) {
    if (column == nullptr) continue;
    width = std::max(width, width_to_hold(*column, value));
    are_here &= depth == depth_;
    ++rows;
  }
  Few<Place> table(targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (targets[i].column == nullptr) continue;
    make_own(*targets[i].column, targets[i].depth, width, value.range());
    table[i] = {targets[i].column->row()->lanes, places_in(targets[i].depth, depth_)};
  }
  const Input stored = input(value, width);
  const int scalar_work = mask.count * kWorkOfScalarLane + length_ * kNumbersToAByte;
  if (are_here && is_index_byte && first >= 0 && (rows * length_ << static_cast<int>(width)) < scalar_work) {
    const Column codes =
        as_row(mask.count == lanes() ? index : select(mask.flags, index, -1), Width::byte);
    charge(width, rows);
    for (int i = 0; i < std::ssize(table); ++i) {
      if (table[i].lanes == nullptr) continue;
      passes_[width].put(table[i].lanes, codes.row()->as<std::int8_t>(), first + i, stored, length_);
    }
    return;
  }
  const Column own_index = index.row() != nullptr ? index : as_row(index, width_for(index.range()));
  const Column list = mask.count == lanes() ? Column() : list_of(mask);
  const Lane* const active = list.row() != nullptr ? list.row()->as<Lane>() : own_places_.data();
  work_ += mask.count * kWorkOfScalarLane;
  with_index_and_lanes(own_index, width, [&]<class Index, class T>(Index, T) {
    const auto constant = static_cast<T>(stored.constant);
    const T* const from = stored.lanes != nullptr ? static_cast<const T*>(stored.lanes) : &constant;
    const std::size_t lane_bits = stored.lanes != nullptr ? ~std::size_t{0} : 0;
    const Place* const to = table.data();
    const Index* const own = own_index.row()->as<Index>();
    const Lane* const each = active;
    for (int i = 0, end = mask.count, start = first; i < end; ++i) {
      const std::size_t lane = each[i];
      const Place& place = to[own[lane] - start];
      static_cast<T*>(place.lanes)[place.places[lane]] = from[lane & lane_bits];
    }
  });
}

Few<int> Columns::numbers_in(const Column& column, const Mask& mask) {
  const auto first = static_cast<int>(column.low());
  const double size = column.range().size();
  if (column.is_uniform()) return {first};
  const Flag* const flags = mask.flags.row()->as<Flag>();
  Few<int> numbers;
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
  work_ += length_ * kWorkOfScalarLane;
  with_lanes_of(column.row()->width, [&]<class T>(T) {
    const T* const row = column.row()->as<T>();
    if (size > kNumbersToAByte * lanes()) {
      for (int lane = 0; lane < lanes(); ++lane) {
        if (flags[lane] != 0) numbers.push_back(static_cast<int>(row[lane]));
      }
      std::sort(numbers.begin(), numbers.end());
      numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
      return;
    }
    // Idle lanes mark the spare entry at the end.
    const auto spare = static_cast<int>(size);
    std::vector<char> marks(spare + 1);
    char* const seen = marks.data();
    for (int lane = 0, end = lanes(), start = first; lane < end; ++lane)
      seen[spare + ((static_cast<int>(row[lane]) - start - spare) & -flags[lane])] = 1;
    for (int i = 0; i < spare; ++i) {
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
