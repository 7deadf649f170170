#pragma once

#include <string>
#include <vector>

#include "sim/terminal/text.hpp"

namespace killdice::sim {

using service::Column;

/// Text in aligned columns. Every entry is made harmless.
class TextTable {
 public:
  /// A row may be shorter than the table. Its last entry then runs on, and widens no column.
  using Row = std::vector<std::string>;

  explicit TextTable(std::vector<Column> columns);
  explicit TextTable(const service::Listing& listing);

  /// Widens the columns to hold a row.
  void fit(const Row& row);
  void add(Row row);
  /// The heading and the added rows.
  std::string text() const;

  /// For a table that is printed as it grows: lines at the present widths.
  std::string heading() const;
  std::string line(const Row& row) const;
  std::size_t width() const;

 private:
  std::vector<Column> columns_;
  std::vector<Row> rows_;
};

}  // namespace killdice::sim
