#include "exact/rules/states/fields.hpp"

#include <bit>
#include <stdexcept>

namespace killdice::exact::rules {

void report_value_out_of_range() {
  throw std::logic_error("the exact engine met a value outside the range that was compiled for it");
}

BitField Layout::place(const ir::Node& node) {
  if (!node.decimal || node.range.is_point()) return place(node.range);
  return claim({.mask = ~Word{0}, .is_decimal = true});
}

BitField Layout::place(ir::Interval whole_numbers) {
  const auto span = static_cast<Word>(whole_numbers.high - whole_numbers.low);
  return claim({.mask = std::bit_ceil(span + 1) - 1, .low = whole_numbers.low});
}

/// First fit.
BitField Layout::claim(BitField field) {
  if (field.mask == 0) return field;
  const int last_shift = std::countl_zero(field.mask);
  for (;; ++field.word) {
    if (field.word == static_cast<int>(used_.size())) used_.push_back(0);
    Word& used = used_[field.word];
    if (std::popcount(used) > last_shift) continue;
    for (field.shift = std::countr_one(used); field.shift <= last_shift; ++field.shift) {
      if ((used & field.bits()) != 0) continue;
      used |= field.bits();
      return field;
    }
  }
}

std::vector<Word> Layout::used() const {
  std::vector<Word> masks = used_;
  while (masks.size() > 1 && masks.back() == 0) masks.pop_back();
  return masks;
}

}  // namespace killdice::exact::rules
