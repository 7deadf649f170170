#include "service/report/saved_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "service/report/brief.hpp"

namespace killdice::service {
namespace {

template <class Number>
std::optional<Number> read_all_of(std::string_view text) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, failure] = std::from_chars(text.data(), end, number);
  return failure == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

/// Less the apostrophe that keeps a spreadsheet from reading text as a formula.
std::string unescaped(const formats::CsvField& field) {
  const std::string text = field.text();
  return text.starts_with('\'') ? text.substr(1) : text;
}

}  // namespace

SavedTable::SavedTable(std::string file, std::unique_ptr<std::istream> stream)
    : file_(std::move(file)), stream_(std::move(stream)) {
  if (!next()) throw DamagedResults(file_ + " is empty");
  for (const formats::CsvField& heading : row_.fields()) columns_.push_back(unescaped(heading));
}

bool SavedTable::has(std::string_view column) const {
  return std::find(columns_.begin(), columns_.end(), column) != columns_.end();
}

bool SavedTable::read_line() {
  if (!std::getline(*stream_, line_)) {
    if (stream_->bad()) throw DamagedResults(file_ + " could not be read to its end");
    return false;
  }
  // A quoted field may run over several lines.
  const auto has_odd_quotes = [](const std::string& text) {
    return text.find('"') != std::string::npos &&
           std::count(text.begin(), text.end(), '"') % 2 == 1;
  };
  std::string more;
  for (bool open = has_odd_quotes(line_); open && std::getline(*stream_, more);
       open = !has_odd_quotes(more)) {
    line_.append("\n").append(more);
  }
  return true;
}

bool SavedTable::next(std::string_view holding) {
  while (read_line()) {
    if (line_.find(holding) == std::string::npos) continue;
    row_ = formats::CsvReader(line_, ',');
    if (!row_.next()) continue;
    if (!columns_.empty() && row_.fields().size() != columns_.size()) {
      throw DamagedResults(fmt::format("a row of {} does not match its headings", file_));
    }
    return true;
  }
  return false;
}

const formats::CsvField& SavedTable::field(std::string_view column) const {
  const auto found = std::find(columns_.begin(), columns_.end(), column);
  if (found == columns_.end()) throw DamagedResults(fmt::format("{} has no {}", file_, column));
  return row_.fields()[found - columns_.begin()];
}

std::string SavedTable::text(std::string_view column) const { return unescaped(field(column)); }

model::Value SavedTable::value(std::string_view column) const {
  std::string entry = text(column);
  if (entry == "true" || entry == "false") return entry == "true";
  const std::optional<double> number = read_all_of<double>(entry);
  // A word that only looks like a number, as 007 does, would not be written back the same.
  if (number && std::isfinite(*number) && model::to_text(*number) == entry) return *number;
  return entry;
}

double SavedTable::number(std::string_view column) const {
  const std::optional<double> number = read_all_of<double>(field(column).raw);
  if (number && std::isfinite(*number)) return *number;
  throw DamagedResults(fmt::format("an entry under {} in {} is not a number", column, file_));
}

std::optional<double> SavedTable::figure(std::string_view column) const {
  if (!has(column) || field(column).raw.empty()) return std::nullopt;
  return number(column);
}

std::optional<std::uint64_t> SavedTable::count(std::string_view column) const {
  return has(column) ? read_all_of<std::uint64_t>(field(column).raw) : std::nullopt;
}

std::optional<analysis::Interval> SavedTable::interval(std::string_view low,
                                                       std::string_view high) const {
  const std::optional<double> from = figure(low);
  const std::optional<double> to = figure(high);
  if (!from || !to) return std::nullopt;
  return analysis::Interval{*from, std::max(*from, *to)};
}

}  // namespace killdice::service
