#include "exact/rules/states/states.hpp"

#include <algorithm>
#include <bit>

namespace killdice::exact::rules {
namespace {

constexpr std::size_t kFewestSlots = 64;
/// A set with no more slots than this is kept sparse and grows quickly, to save probes. A larger
/// one may be half full, to save memory.
constexpr std::size_t kMostSparseSlots = 1 << 16;
constexpr std::size_t kSparseness = 4;
/// A set that is growing looks for a request to stop after this many keys.
constexpr Index kKeysBetweenCharges = 1 << 16;

constexpr Work kWorkToProbe = 12;
constexpr Work kWorkForAWord = 2;
/// The bytes of keys beyond which a probe misses the near caches, and the far one, and what it then
/// costs besides.
constexpr std::size_t kNearBytes = 200'000;
constexpr std::size_t kFarBytes = 4'000'000;
constexpr Work kWorkOfNearMiss = 8;
constexpr Work kWorkOfFarMiss = 30;

}  // namespace

Work KeySet::work_to_insert() const {
  const std::size_t bytes = keys_.size() * sizeof(Word);
  const Work miss = bytes > kFarBytes ? kWorkOfFarMiss : bytes > kNearBytes ? kWorkOfNearMiss : 0;
  return kWorkToProbe + kWorkForAWord * words_ + miss;
}

void KeySet::grow() {
  Budget& budget = slots_.get_allocator().budget();
  const std::size_t growth = slots_.size() <= kMostSparseSlots ? kSparseness : 2;
  const std::size_t count = std::max(kFewestSlots, growth * slots_.size());
  room_ = static_cast<Index>(count / (count <= kMostSparseSlots ? kSparseness : 2));
  slots_ = Store<Index>(budget);
  keys_.reserve(std::size_t{room_} * words_);
  slots_.assign(count, kEmpty);
  shift_ = std::countl_zero(Word{count - 1});
  for (Index index = 0; index < size_; ++index) {
    if (index % kKeysBetweenCharges == 0) {
      budget.spend(work_to_insert() * std::min(kKeysBetweenCharges, size_ - index));
    }
    auto slot = static_cast<std::size_t>(hash((*this)[index]) >> shift_);
    while (slots_[slot] != kEmpty) slot = (slot + 1) & (count - 1);
    slots_[slot] = index;
  }
}

}  // namespace killdice::exact::rules
