#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "model/value.hpp"

// Rows of results, as CSV and as JSON.
namespace killdice::formats {

/// One entry of a row. The first alternative is an undefined figure: empty in CSV and null in JSON,
/// as is a double that is not finite. A string is text, and is written so that no spreadsheet takes
/// it for a formula. A parameter's value keeps its own type.
using Field = std::variant<std::monostate, std::uint64_t, double, std::string, model::Value>;
using Record = std::vector<Field>;

/// The figure, or the undefined one.
template <class Number>
Field field_of(const std::optional<Number>& figure) {
  return figure ? Field(*figure) : Field();
}

/// An entry of a user's own column: undefined if it is empty, a number if that is written in just
/// the same way, and otherwise text.
Field own_field(const std::string& entry);

/// A whole table of results.
struct Table {
  std::vector<std::string> columns;
  std::vector<Record> records{};
};

/// A field of CSV as it was meant, without the apostrophes that keep a spreadsheet from taking any
/// part of it for a formula.
std::string without_apostrophes(std::string_view text);

/// These append one line of CSV, with its line feed.
void append_csv_header(std::string& out, std::span<const std::string> columns);
void append_csv(std::string& out, std::span<const Field> record);

/// Appends a record as one JSON object, with no line feed.
void append_json(std::string& out, std::span<const std::string> columns,
                 std::span<const Field> record);

std::string to_csv(const Table& table);
/// An array of objects, one a line.
std::string to_json(const Table& table);

}  // namespace killdice::formats
