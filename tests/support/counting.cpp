#include "support/counting.hpp"

#include <algorithm>
#include <cmath>

namespace killdice::testing {
namespace {

using Wide = __uint128_t;
constexpr Wide kWords = Wide{1} << 64;

/// Within one column the words give one outcome up to some point and another after it.
void count_column(const dice::AliasTable& table, Wide first, Wide end, double share,
                  dice::Distribution& chances) {
  const auto draw = [&](Wide word) { return table.draw(static_cast<std::uint64_t>(word)); };
  Wide low = first;
  Wide high = end;
  while (high - low > 1) {
    const Wide middle = (low + high) / 2;
    (draw(middle) == draw(first) ? low : high) = middle;
  }
  chances.at(draw(first)) += share * static_cast<double>(high - first) / kWords;
  chances.at(draw(end - 1)) += share * static_cast<double>(end - high) / kWords;
}

}  // namespace

void add_chances(const dice::AliasTable& table, double share, dice::Distribution& chances) {
  const std::size_t columns = share > 0 ? table.outcomes() : 0;
  chances.resize(std::max(chances.size(), columns));
  const auto start_of = [&](std::size_t column) {
    return (kWords * column + columns - 1) / columns;
  };
  for (std::size_t column = 0; column < columns; ++column) {
    count_column(table, start_of(column), start_of(column + 1), share, chances);
  }
}

dice::Distribution count_chances(const dice::ByteTable& table) {
  const std::vector<int>& ends = table.ends();
  dice::Distribution chances(ends.size());
  for (int byte = 0; byte < ends.back(); ++byte) {
    chances[std::upper_bound(ends.begin(), ends.end(), byte) - ends.begin()] += 1.0 / 256;
  }
  add_chances(table.escapes(), (256 - ends.back()) / 256.0, chances);
  return chances;
}

double largest_gap(dice::Distribution a, dice::Distribution b) {
  a.resize(std::max(a.size(), b.size()));
  b.resize(a.size());
  double gap = 0;
  for (std::size_t i = 0; i < a.size(); ++i) gap = std::max(gap, std::abs(a[i] - b[i]));
  return gap;
}

}  // namespace killdice::testing
