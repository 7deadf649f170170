#include "language/values/arena.hpp"

#include <algorithm>
#include <new>

#include "language/limits.hpp"

namespace killdice::language {
namespace {

constexpr std::size_t kSmallestChunk = std::size_t{4} << 10;
constexpr std::size_t kLargestChunk = std::size_t{4} << 20;

}  // namespace

bool Arena::add_chunk(std::size_t bytes) {
  const std::size_t size =
      std::max(bytes + kAlignment, std::clamp(held_, kSmallestChunk, kLargestChunk));
  if (held_ + size > kMostArenaBytes) return false;
  std::unique_ptr<std::byte[]> chunk(new (std::nothrow) std::byte[size]);
  if (!chunk) return false;
  next_ = chunk.get();
  end_ = next_ + size;
  if (chunks_.empty()) first_bytes_ = size;
  held_ += size;
  chunks_.push_back(std::move(chunk));
  return true;
}

void Arena::clear() {
  if (chunks_.size() > 1) {  // one chunk that would have held it all
    const std::size_t wanted = std::min(held_, kLargestChunk);
    chunks_.clear();
    held_ = 0;
    next_ = end_ = nullptr;
    add_chunk(wanted);
  }
  if (chunks_.empty()) return;
  next_ = chunks_[0].get();
  end_ = next_ + first_bytes_;
}

}  // namespace killdice::language
