#pragma once

#include <string>
#include <vector>

#include "sim/terminal/text.hpp"

namespace killdice::sim {

struct Column {
  /// A line feed is where a heading is broken. If all are empty there is no heading.
  std::string heading{};
  Align align = Align::left;
  /// The least width, and the spaces before it.
  std::size_t width = 0;
  std::size_t gap = 2;
};

/// Text in aligned columns. Every entry is made harmless.
class TextTable {
 public:
  /// A row may be shorter than the table. Its last entry then runs on.
  using Row = std::vector<std::string>;

  explicit TextTable(std::vector<Column> columns);

  /// Widens the columns to hold a row.
  void fit(const Row& row);

  /// Lines at the present widths.
  std::string heading() const;
  std::string line(const Row& row) const;
  std::size_t width() const;

 private:
  std::vector<Column> columns_;
};

}  // namespace killdice::sim
