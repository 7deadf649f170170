#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/statistics.hpp"
#include "formats/records.hpp"

namespace killdice::service {

/// A manifest or a table is not as killdice writes it. The text is the cause.
class DamagedResults : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A result table, read a row at a time so that it may be of any size. Whatever is missing or of
/// the wrong type throws DamagedResults.
class Rows {
 public:
  virtual ~Rows() = default;

  const std::vector<std::string>& columns() const { return columns_; }
  bool has(std::string_view column) const;

  /// Moves to the next row, or returns false.
  virtual bool next() = 0;
  /// Moves to the next that has this text in a column.
  virtual bool next_with(std::string_view column, std::string_view wanted);

  std::string text(std::string_view column) const { return text_at(place_of(column)); }
  /// A parameter's value. Every number is a double, and a list is its text.
  model::Value value(std::string_view column) const;
  double number(std::string_view column) const;
  /// These are empty for an undefined figure.
  std::optional<double> figure(std::string_view column) const {
    return figure_at(place_of(column));
  }
  std::optional<std::uint64_t> count(std::string_view column) const;
  std::optional<analysis::Interval> interval(std::string_view low, std::string_view high) const;

 protected:
  explicit Rows(std::string file) : file_(std::move(file)) {}

  virtual std::string text_at(std::size_t column) const = 0;
  virtual std::optional<double> figure_at(std::size_t column) const = 0;

  std::size_t place_of(std::string_view column) const;
  [[noreturn]] void refuse_as_no_number(std::size_t column) const;

  std::string file_;
  std::vector<std::string> columns_;
};

/// The table must outlive them.
std::unique_ptr<Rows> rows_of(std::string file, const formats::Table& table);

}  // namespace killdice::service
