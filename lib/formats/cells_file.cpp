#include "formats/cells_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "formats/cells_header.hpp"
#include "formats/encoding.hpp"
#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/records.hpp"
#include "formats/text.hpp"
#include "formats/values.hpp"
#include "model/errors.hpp"
#include "model/wording.hpp"

namespace killdice::formats {
namespace {

using model::InputError;
using Use = Column::Use;

/// How R writes a missing value. pandas leaves the field empty.
constexpr std::string_view kMissingInR = "NA";

/// Does `work`, and puts the place where the reader then stands in front of any error.
template <class Work>
auto at_row(std::string_view origin, const CsvReader& reader, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(error.problem().after(fmt::format("{}:{}: ", origin, reader.line())));
  }
}

/// A label, or a heading or an entry of an own column; `what` says which.
std::string read_text(const CsvField& field, std::string_view what) {
  std::string label = without_apostrophes(field.text());
  if (label.size() > kMostLabelBytes) {
    throw InputError(fmt::format(
        "the {} is longer than the limit of {} bytes; shorten it, or look for a stray quote", what,
        kMostLabelBytes));
  }
  return label;
}

/// Turns the rows under a header into the steps of an axis.
class Sheet {
 public:
  Sheet(const model::Kind& kind, const CsvReader& header)
      : kind_(kind), columns_(read_header(kind, header.fields())), separator_(header.separator()) {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i].use == Use::parameter) axis_.parameters.push_back(columns_[i].index);
      if (columns_[i].use == Use::own) {
        axis_.own_columns.push_back({read_text(header.fields()[i], "heading")});
      }
      if (columns_[i].use != Use::unnamed) named_width_ = i + 1;
    }
  }

  /// Refuses a row above the header that is not a title but a cell, as after sorting a sheet.
  void check_title(const std::vector<CsvField>& fields) const {
    for (std::size_t i = 0; i < std::min(fields.size(), columns_.size()); ++i) {
      if (columns_[i].use != Use::parameter || !is_value(columns_[i], fields[i])) continue;
      throw InputError(
          "this row has values, but stands above the column names; move it under them");
    }
  }

  /// The values that a row will add, with each number of a list as one.
  std::size_t count_values(const std::vector<CsvField>& fields) const {
    std::size_t values = axis_.parameters.size() + axis_.own_columns.size();
    for (std::size_t i = 0; i < std::min(fields.size(), columns_.size()); ++i) {
      if (columns_[i].use != Use::parameter || !fields[i].raw.starts_with('[')) continue;
      values += std::count(fields[i].raw.begin(), fields[i].raw.end(), ',');
    }
    return values;
  }

  void add(const std::vector<CsvField>& fields) {
    check_width(fields);
    for (std::size_t i = 0; i < std::min(fields.size(), columns_.size()); ++i) {
      const Column& column = columns_[i];
      if (column.use == Use::label) axis_.labels.push_back(read_text(fields[i], "label"));
      if (column.use == Use::row_number) add_row_number(i, fields[i].raw);
      if (column.use == Use::own) {
        axis_.own_columns[column.index].entries.push_back(read_text(fields[i], "entry"));
      }
      if (column.use == Use::parameter) axis_.values.push_back(read_entry(column, fields[i]));
    }
  }

  model::Axis finish() { return std::move(axis_); }

 private:
  std::optional<model::Value> read_entry(const Column& column, const CsvField& field) const {
    const model::Parameter& parameter = kind_.parameter(column.index);
    if (field.raw.empty()) return std::nullopt;
    if (field.raw == kMissingInR && !match_word(field.raw, parameter.domain.words))
      return std::nullopt;
    // Spreadsheets separate with semicolons where the comma is the decimal mark.
    const char usual_mark = separator_ == ';' && columns_.size() > 1 ? ',' : '.';
    return parse_value(parameter, without_apostrophes(field.text()), usual_mark);
  }

  /// Row numbers may be in any order, as after sorting or filtering. One that comes twice shows
  /// that the column is a parameter whose name was forgotten.
  void add_row_number(std::size_t column, std::string_view text) {
    if (text.empty()) return;
    std::size_t number = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (fault != std::errc() || end != text.data() + text.size() || number > kMostValues) {
      refuse_unnamed(column, text);
    }
    std::vector<bool>& seen = row_numbers_[column];
    if (number >= seen.size()) seen.resize(number + 1);
    if (seen[number]) refuse_unnamed(column, text);
    seen[number] = true;
  }

  [[noreturn]] static void refuse_unnamed(std::size_t column, std::string_view text) {
    throw InputError(fmt::format(
        "column {} holds {} but has no name; head it with a parameter or 'label', or empty it",
        column + 1, shown(text)));
  }

  bool is_value(const Column& column, const CsvField& field) const {
    try {
      return read_entry(column, field).has_value();
    } catch (const InputError&) {
      return false;
    }
  }

  void check_width(const std::vector<CsvField>& fields) {
    // Every row may end with spare separators, but one row that is longer than the others has
    // probably had a value split in two.
    if (widest_ == 0) widest_ = std::max(columns_.size(), fields.size());
    if (fields.size() < named_width_) {
      refuse_width(fields.size(), "add the missing ones, empty to keep the scenario's values");
    }
    const char* const advice = separator_ == ','
                                   ? "put quotes round a label, list or number that holds a comma"
                                   : "take the extra ones out";
    if (fields.size() > widest_ && separator_ == ',') refuse_width(fields.size(), advice);
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (fields[i].raw.empty()) continue;
      if (i >= columns_.size()) refuse_width(fields.size(), advice);
      if (columns_[i].use == Use::unnamed) refuse_unnamed(i, fields[i].raw);
    }
  }

  [[noreturn]] void refuse_width(std::size_t width, std::string_view advice) const {
    throw InputError(fmt::format("the row has {}, but the header has {}; {}",
                                 model::count_of(static_cast<std::int64_t>(width), "field"),
                                 named_width_, advice));
  }

  const model::Kind& kind_;
  std::vector<Column> columns_;
  char separator_;
  std::size_t named_width_ = 0;
  std::size_t widest_ = 0;
  /// For each column of row numbers, which ones it has held.
  std::map<std::size_t, std::vector<bool>> row_numbers_;
  model::Axis axis_;
};

double number_at(const model::Axis& axis, std::size_t step, std::size_t column) {
  return model::number_in(axis.unpack(step, column).value_or(0)).value_or(0);
}

/// Whether the last row is a spreadsheet's row of sums. Its label alone does not tell, because
/// "Total" may follow "None" and "Partial".
bool ends_with_sums(const model::Axis& axis) {
  constexpr double kRounding = 1e-6;
  const std::size_t last = axis.steps() - 1;
  if (last < 2 || axis.labels.empty()) return false;
  if (!match(axis.labels[last], {"total", "totals", "grandtotal", "sum", "summe"})) return false;
  for (std::size_t column = 0; column < axis.parameters.size(); ++column) {
    double sum = 0;
    for (std::size_t step = 0; step < last; ++step) sum += number_at(axis, step, column);
    if (sum > 0 && std::abs(sum - number_at(axis, last, column)) < kRounding) return true;
  }
  return false;
}

/// Counts the rows left to a reader before any is kept, so that too many cost no memory.
void check_size(const Sheet& sheet, CsvReader reader, std::string_view origin) {
  at_row(origin, reader, [&] {
    std::size_t rows = 0;
    std::size_t values = 0;
    while (reader.next()) {
      values += sheet.count_values(reader.fields());
      if (++rows <= kMostCells && values <= kMostValues) continue;
      throw InputError(
          fmt::format("the file passes the limit of {} cells or {} values here; split it in two",
                      kMostCells, kMostValues));
    }
    if (rows == 0) throw InputError("no cells follow the column names; add a row for each");
  });
}

}  // namespace

model::Axis parse_cells(const model::Kind& kind, std::string_view bytes, std::string_view origin) {
  std::string storage;
  const std::string_view text = decode(bytes, origin, kMostCellsBytes, storage);
  std::optional<CsvReader> header = find_header(kind, text);
  if (!header) {
    CsvReader first(text, ',');
    at_row(origin, first, [&] { first.next(); });  // names the fault, if one hid the first row
    throw InputError(fmt::format(
        "{}: the file is empty; give a row of parameter names, then a row for each cell", origin));
  }
  CsvReader& reader = *header;
  Sheet sheet = at_row(origin, reader, [&] { return Sheet(kind, reader); });

  CsvReader above(text, reader.separator());
  at_row(origin, above, [&] {
    while (above.next() && above.line() < reader.line()) sheet.check_title(above.fields());
  });

  check_size(sheet, reader, origin);
  std::size_t last_line = 0;
  at_row(origin, reader, [&] {
    for (; reader.next(); last_line = reader.line()) sheet.add(reader.fields());
  });
  model::Axis axis = sheet.finish();
  if (!ends_with_sums(axis)) return axis;
  throw InputError(
      fmt::format("{}:{}: this row is the total of those above; take it out, or give it another "
                  "label if it is a cell",
                  origin, last_line));
}

}  // namespace killdice::formats
