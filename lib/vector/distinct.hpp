#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace killdice::vector {

/// Calls `add` with each whole number in `lanes`, lowest first, and how many lanes have it. It is a
/// counting sort where they lie close together.
template <class T, class Add>
void for_each_distinct(std::span<const T> lanes, const Add& add) {
  constexpr std::int64_t kValuesToALane = 16;
  if (lanes.empty()) return;
  T least = lanes[0];
  T most = least;
  for (const T value : lanes) {
    least = std::min(least, value);
    most = std::max(most, value);
  }
  const auto low = static_cast<std::int64_t>(least);  // NOLINT(bugprone-signed-char-misuse)
  const std::int64_t values = static_cast<std::int64_t>(most) - low + 1;
  if (values <= kValuesToALane * std::ssize(lanes)) {
    std::vector<std::uint32_t> counts(values);
    for (const T value : lanes) ++counts[static_cast<std::int64_t>(value) - low];
    for (std::int64_t place = 0; place < values; ++place) {
      if (counts[place] != 0) add(static_cast<int>(low + place), counts[place]);
    }
    return;
  }
  std::vector<T> sorted(lanes.begin(), lanes.end());
  std::sort(sorted.begin(), sorted.end());
  for (auto first = sorted.begin(), end = first; first != sorted.end(); first = end) {
    end = std::find_if(first, sorted.end(), [&](T value) { return value != *first; });
    add(static_cast<int>(*first), static_cast<std::uint32_t>(end - first));
  }
}

}  // namespace killdice::vector
