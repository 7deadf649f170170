#pragma once

#include <cstddef>

namespace killdice::ir {

/// Batcher's odd-even merge sort of so many places. Whatever they hold is in order once `compare`
/// has put each pair in order, the lower place first.
template <class Compare>
void for_each_comparator(std::size_t size, const Compare& compare) {
  for (std::size_t run = 1; run < size; run *= 2) {
    for (std::size_t gap = run; gap > 0; gap /= 2) {
      for (std::size_t start = gap % run; start + gap < size; start += 2 * gap) {
        for (std::size_t i = start; i < start + gap && i + gap < size; ++i) {
          if (i / (2 * run) == (i + gap) / (2 * run)) compare(i, i + gap);
        }
      }
    }
  }
}

}  // namespace killdice::ir
