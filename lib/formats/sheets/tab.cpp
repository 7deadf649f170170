#include "formats/sheets/tab.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/csv_reader.hpp"
#include "formats/limits.hpp"
#include "formats/records.hpp"
#include "formats/text.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

/// How well a separator suits: the most rows that it splits alike, and into how many fields.
std::pair<std::size_t, std::size_t> merit_of(std::string_view text, char separator) {
  constexpr std::size_t kRowsTried = 200;
  std::map<std::size_t, std::size_t> rows_by_width;
  CsvReader reader(text, separator);
  try {
    for (std::size_t row = 0; row < kRowsTried && reader.next(); ++row)
      ++rows_by_width[reader.fields().size()];
  } catch (const model::InputError&) {
    // If it is the right one after all, the fault is met again.
  }
  std::pair<std::size_t, std::size_t> best;
  for (const auto& [width, rows] : rows_by_width) {
    if (width > 1) best = std::max(best, {rows, width});
  }
  return best;
}

/// Takes off the line, such as `sep=;`, by which Excel is told.
char take_separator(std::string_view& text, const std::string& origin) {
  constexpr std::string_view kHint = "sep=";
  const std::string_view first = text.substr(0, text.find_first_of("\r\n"));
  if (const std::string_view hint = first.starts_with('"') ? unquote(first) : first;
      hint.size() == kHint.size() + 1 && lower_case(hint).starts_with(kHint)) {
    text.remove_prefix(std::min(
        text.size(), first.size() + (text.substr(first.size()).starts_with("\r\n") ? 2 : 1)));
    return hint.back();
  }
  if (lower_case(origin).ends_with(".tsv") && merit_of(text, '\t').first > 1) return '\t';
  constexpr std::string_view kSeparators = ",;\t|";
  return *std::max_element(kSeparators.begin(), kSeparators.end(),
                           [&](char a, char b) { return merit_of(text, a) < merit_of(text, b); });
}

}  // namespace

void Tab::add(Row row) {
  const auto is_filled = [](std::string_view cell) { return !cell.empty(); };
  const auto width = static_cast<std::size_t>(
      row.cells.rend() - std::find_if(row.cells.rbegin(), row.cells.rend(), is_filled));
  if (width == 0) return;
  for (const std::string_view cell : row.cells) bytes_ += cell.size();
  if (width > kMostSheetColumns)
    throw model::InputError(
        "this row is wider than the limit of 200 columns; take out those that the rules do not "
        "read");
  if (rows.size() > kMostSheetRows + kMostTitleRows)
    throw model::InputError(
        "there are more than the limit of 100,000 rows; keep only those that the game needs");
  if (bytes_ > kMostSheetBytes)
    throw model::InputError(
        "the cells hold more than the limit of 64 MiB; keep only those that the game needs");
  row.cells.resize(std::min(row.cells.size(), kMostSheetColumns + 1));
  row.cells.shrink_to_fit();
  rows.push_back(std::move(row));
}

Tab split_into_cells(std::string_view text, const std::string& origin) {
  Tab tab;
  tab.separator = take_separator(text, origin);
  CsvReader reader(text, tab.separator);
  try {
    while (reader.next()) {
      Tab::Row row{static_cast<int>(reader.row())};
      row.cells.reserve(reader.fields().size());
      for (const CsvField& field : reader.fields()) {
        const bool is_plain = field.raw.find_first_of("\"\r'") == kNone;
        row.cells.push_back(is_plain ? field.raw : tab.keep(without_apostrophes(field.text())));
      }
      tab.add(std::move(row));
    }
  } catch (const model::InputError& error) {
    throw model::InputError(
        error.problem().after(fmt::format("{}, row {}: ", origin, reader.row())));
  }
  return tab;
}

}  // namespace killdice::formats
