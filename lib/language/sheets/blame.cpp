#include "language/sheets/blame.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "language/values/showing.hpp"

namespace killdice::language {
namespace {

/// The first by its place, among the cells whose values fit. With a field, in that column.
template <class Fits>
std::string first_cell(const FromSheets& sheets, const std::string* field, const Fits& fits) {
  std::optional<std::tuple<std::string, int, std::string>> first;
  for (const auto& [record, origin] : sheets.rows) {
    const model::Sheet& sheet = *origin.sheet;
    for (std::size_t place = 0; place < sheet.columns.size(); ++place) {
      const model::SheetColumn& column = sheet.columns[place];
      if ((field != nullptr ? column.field != *field : column.is_key) ||
          !fits(const_cast<Record*>(record)->data()[place]))
        continue;
      const int number = sheet.row_numbers[origin.row];
      if (first &&
          std::tie(std::get<0>(*first), std::get<1>(*first)) <= std::tie(sheet.name, number))
        continue;
      first = {sheet.name, number, sheet.place(number, column.heading)};
    }
  }
  return first ? "as in " + std::get<2>(*first) : "";
}

std::string cell_holding(const FromSheets& sheets, Value value, const std::string* field) {
  return first_cell(sheets, field, [&](Value own) { return own.identity() == value.identity(); });
}

}  // namespace

std::string cell_behind(const FromSheets& sheets, Record& record, const std::string& field) {
  const std::vector<std::string>& names = record.shape->names;
  const auto place =
      static_cast<std::size_t>(std::find(names.begin(), names.end(), field) - names.begin());
  if (place == names.size()) return {};
  const auto origin = sheets.rows.find(&record);
  if (origin == sheets.rows.end()) {
    const Value value = record.data()[place];
    return value.is_number() || field == "name" ? "" : cell_holding(sheets, value, &field);
  }
  const model::Sheet& sheet = *origin->second.sheet;
  if (place >= sheet.columns.size() || sheet.columns[place].is_key) return {};
  return "from " + sheet.place(sheet.row_numbers[origin->second.row], sheet.columns[place].heading);
}

std::string cell_with_word(const FromSheets& sheets, Value word) {
  return cell_holding(sheets, word, nullptr);
}

std::string cell_quoted(const FromSheets& sheets, const std::string& field,
                        const std::string& message) {
  return first_cell(sheets, &field, [&](Value own) {
    return !own.is_number() && message.find(brief(own)) != std::string::npos;
  });
}

}  // namespace killdice::language
