#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace killdice::language {

/// Memory that is handed out by bumping a pointer, and given back all at once.
class Arena {
 public:
  /// Null if that would pass kMostArenaBytes, or the system has no more.
  void* allocate(std::size_t bytes) {
    bytes = (bytes + kAlignment - 1) / kAlignment * kAlignment;
    if (bytes >= static_cast<std::size_t>(end_ - next_) && !add_chunk(bytes)) [[unlikely]]
      return nullptr;
    void* memory = next_;
    next_ += bytes;
    return memory;
  }

  /// Gives everything back, but keeps the first chunk for the next trial.
  void clear();

 private:
  static constexpr std::size_t kAlignment = 8;

  bool add_chunk(std::size_t bytes);

  std::vector<std::unique_ptr<std::byte[]>> chunks_;
  std::size_t first_bytes_ = 0;
  std::size_t held_ = 0;
  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
};

}  // namespace killdice::language
