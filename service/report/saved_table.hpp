#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/statistics.hpp"
#include "formats/csv_reader.hpp"
#include "model/value.hpp"

namespace killdice::service {

/// Reads one of killdice's own CSV files a row at a time, so that it may be of any size. Whatever
/// is missing or of the wrong sort throws DamagedResults.
class SavedTable {
 public:
  SavedTable(std::string file, std::unique_ptr<std::istream> stream);
  /// Its fields point into its own line.
  SavedTable(const SavedTable&) = delete;
  SavedTable& operator=(const SavedTable&) = delete;

  const std::vector<std::string>& columns() const { return columns_; }
  bool has(std::string_view column) const;

  /// Moves to the next row, or returns false. Rows without the text `holding` are passed unread.
  bool next(std::string_view holding = {});

  std::string text(std::string_view column) const;
  model::Value value(std::string_view column) const;
  double number(std::string_view column) const;
  /// These are empty for an undefined figure, and for a column that an earlier release lacked.
  std::optional<double> figure(std::string_view column) const;
  std::optional<std::uint64_t> count(std::string_view column) const;
  std::optional<analysis::Interval> interval(std::string_view low, std::string_view high) const;

 private:
  bool read_line();
  const formats::CsvField& field(std::string_view column) const;

  std::string file_;
  std::unique_ptr<std::istream> stream_;
  std::vector<std::string> columns_;
  std::string line_;
  formats::CsvReader row_{{}, ','};
};

}  // namespace killdice::service
