#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace killdice::sim {

/// Keeps the `most` rows of text with the highest keys. A million rows would not fit in memory, so
/// past `memory_bytes` their text goes to a temporary file.
class SortedRows {
 public:
  static constexpr std::size_t kUsualMemoryBytes = 16 << 20;

  explicit SortedRows(std::size_t most, std::size_t memory_bytes = kUsualMemoryBytes)
      : most_(most), memory_bytes_(memory_bytes) {}

  void add(double key, std::string_view text);

  /// Highest first, and equal ones as they were added. Call it once.
  void give_out(const std::function<void(std::string_view)>& take);

 private:
  struct Row {
    double key;
    std::uint64_t start;
    std::size_t size;

    /// "Comes before".
    bool operator<(const Row& other) const;
  };
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void spill();
  std::string text_of(const Row& row) const;

  std::size_t most_;
  std::size_t memory_bytes_;
  /// A heap, with the row that would be printed last on top.
  std::vector<Row> rows_;
  std::unique_ptr<std::FILE, Closer> file_;
  std::uint64_t spilled_bytes_ = 0;
  std::string recent_;
};

}  // namespace killdice::sim
