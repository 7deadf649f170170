#include "exact/rules/planning/cardinality.hpp"

#include <algorithm>
#include <cmath>

namespace killdice::exact::rules {
namespace {

/// A loop's values have loose ranges, and are taken to have no more states than this.
constexpr double kMostBitsCarried = 10;
/// A chain of sources is no longer than this, so that it is quick to climb.
constexpr int kLongestChain = 5;
constexpr double kMostBits = 300;
/// Bits are whole multiples of one over this, so that sums of them are exact.
constexpr double kPartsOfABit = 64;

/// The inverse of `states_in`.
double bits_in(double states) {
  int exponent = 0;
  const double fraction = std::frexp(states, &exponent);
  return std::ceil((exponent + 2 * fraction - 2) * kPartsOfABit) / kPartsOfABit;
}

/// The nearest value that both are, or are functions of. A source has a lower id.
Id common_source(const std::vector<Id>& source, Id a, Id b) {
  while (a != b && a != kNoId && b != kNoId) {
    if (a > b) {
      a = source[a];
    } else {
      b = source[b];
    }
  }
  return a == b ? a : kNoId;
}

}  // namespace

double states_in(double bits) {
  const double held = std::clamp(bits, -kMostBits, kMostBits);
  const double whole = std::floor(held);
  return std::ldexp(1 + held - whole, static_cast<int>(whole));
}

Sizes::Sizes(const Slice& slice) : bits(slice.nodes.size()), source(slice.nodes.size(), kNoId) {
  std::vector<int> depth(bits.size());
  for (Id id = 0; id < static_cast<Id>(bits.size()); ++id) {
    const Node& node = slice.nodes[id];
    // In a trial that goes on, whatever has been checked is 0.
    if (node.op == Op::check) bits[node.operands[0]] = 0;
    if (node.op == Op::loop || node.range.is_point()) continue;
    bits[id] = node.decimal ? kMostBits : bits_in(node.range.size());
    if (!is_pure(node.op)) {
      if (!is_draw(node.op)) bits[id] = std::min(bits[id], kMostBitsCarried);
      continue;
    }
    double given = 0;
    Id common = id;
    for (const Id operand : node.operands) {
      if (operand == kNoId || slice.nodes[operand].op == Op::constant) continue;
      given += bits[operand];
      common = common == id ? operand : common_source(source, common, operand);
    }
    bits[id] = std::min(bits[id], given);
    if (common == id || common == kNoId) continue;
    bits[id] = std::min(bits[id], bits[common]);
    source[id] = depth[common] < kLongestChain ? common : source[common];
    depth[id] = depth[source[id]] + 1;
  }
}

bool CardinalityEstimate::has(Id value) const {
  const auto entry = entries_.find(value);
  return entry != entries_.end() && entry->second.is_member;
}

void CardinalityEstimate::set(Id value, bool is_member) {
  const auto bits_of = [&](Id id, const Entry& entry) {
    return entry.is_member ? sizes_->bits[id] : std::min(sizes_->bits[id], entry.below);
  };
  Entry& own = entries_[value];
  double change = -bits_of(value, own);
  own.is_member = is_member;
  change += bits_of(value, own);
  for (Id id = sizes_->source[value]; id != kNoId && change != 0; id = sizes_->source[id]) {
    Entry& entry = entries_[id];
    const double before = bits_of(id, entry);
    entry.below += change;
    change = bits_of(id, entry) - before;
  }
  total_ += change;
}

}  // namespace killdice::exact::rules
