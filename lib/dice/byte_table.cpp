#include "dice/byte_table.hpp"

#include <numeric>
#include <utility>

namespace killdice::dice {

ByteTable::ByteTable(const Distribution& chances) {
  Weights weights = weigh(chances);
  ends_ = take_whole_values(weights, 8);
  std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
  escapes_ = AliasTable(std::move(weights));
}

}  // namespace killdice::dice
