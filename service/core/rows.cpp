#include "service/core/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace killdice::service {
namespace {

class RowsInMemory : public Rows {
 public:
  RowsInMemory(std::string file, const formats::Table& table)
      : Rows(std::move(file)), records_(table.records) {
    columns_ = table.columns;
  }

  bool next() override { return read_++ < records_.size(); }

 private:
  const formats::Field& field(std::size_t column) const {
    return records_.at(read_ - 1).at(column);
  }

  std::string text_at(std::size_t column) const override {
    if (const auto* text = std::get_if<std::string>(&field(column))) return *text;
    if (const auto* value = std::get_if<model::Value>(&field(column)))
      return model::to_text(*value);
    if (const auto* count = std::get_if<std::uint64_t>(&field(column)))
      return std::to_string(*count);
    const std::optional<double> number = figure_at(column);
    return number ? model::to_text(*number) : "";
  }

  std::optional<double> figure_at(std::size_t column) const override {
    const formats::Field& entry = field(column);
    if (std::holds_alternative<std::monostate>(entry)) return std::nullopt;
    if (const auto* count = std::get_if<std::uint64_t>(&entry)) return static_cast<double>(*count);
    if (const auto* number = std::get_if<double>(&entry))
      return std::isfinite(*number) ? std::optional(*number) : std::nullopt;
    const auto* value = std::get_if<model::Value>(&entry);
    if (value == nullptr || !model::number_in(*value)) refuse_as_no_number(column);
    return model::number_in(*value);
  }

  const std::vector<formats::Record>& records_;
  std::size_t read_ = 0;
};

}  // namespace

bool Rows::has(std::string_view column) const {
  return std::find(columns_.begin(), columns_.end(), column) != columns_.end();
}

bool Rows::next_with(std::string_view column, std::string_view wanted) {
  const std::size_t place = place_of(column);
  while (next()) {
    if (text_at(place) == wanted) return true;
  }
  return false;
}

std::size_t Rows::place_of(std::string_view column) const {
  const auto found = std::find(columns_.begin(), columns_.end(), column);
  if (found == columns_.end()) throw DamagedResults(fmt::format("{} has no {}", file_, column));
  return found - columns_.begin();
}

void Rows::refuse_as_no_number(std::size_t column) const {
  throw DamagedResults(
      fmt::format("an entry under {} in {} is not a number", columns_[column], file_));
}

model::Value Rows::value(std::string_view column) const {
  std::string entry = text(column);
  if (entry == "true" || entry == "false") return entry == "true";
  const formats::Field read = formats::own_field(entry);
  if (const auto* number = std::get_if<double>(&read)) return *number;
  return entry;
}

double Rows::number(std::string_view column) const {
  const std::optional<double> found = figure(column);
  if (!found) refuse_as_no_number(place_of(column));
  return *found;
}

std::optional<std::uint64_t> Rows::count(std::string_view column) const {
  constexpr double kBeyondCounts = 0x1p64;
  const std::optional<double> found = figure(column);
  if (!found) return std::nullopt;
  if (*found < 0 || *found >= kBeyondCounts) refuse_as_no_number(place_of(column));
  return static_cast<std::uint64_t>(*found);
}

std::optional<analysis::Interval> Rows::interval(std::string_view low,
                                                 std::string_view high) const {
  const std::optional<double> from = figure(low);
  const std::optional<double> to = figure(high);
  if (!from || !to) return std::nullopt;
  return analysis::Interval{*from, std::max(*from, *to)};
}

std::unique_ptr<Rows> rows_of(std::string file, const formats::Table& table) {
  return std::make_unique<RowsInMemory>(std::move(file), table);
}

}  // namespace killdice::service
