#include "formats/sheets/sheet_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "formats/limits.hpp"
#include "formats/sheets/cell_text.hpp"
#include "formats/sheets/table_finder.hpp"
#include "formats/text.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using model::InputError;
using model::SheetColumn;
using Holds = SheetColumn::Holds;

/// A cell that is typed over may have a line end in it, or spaces to line it up.
std::string on_one_line(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const std::size_t space = space_at(text);
    if (space == 0 || !line.ends_with(' ')) line += space > 0 ? ' ' : text[0];
    text.remove_prefix(std::max<std::size_t>(space, 1));
  }
  return line;
}

model::Cell read_cell(std::string_view text, Holds holds, const model::Sheet* linked,
                      DecimalMark mark) {
  switch (holds) {
    case Holds::flags:
      return read_flag_cell(text);
    case Holds::keywords:
      return read_keywords(text, mark);
    case Holds::links:
      return read_links(text, *linked);
    case Holds::anything:
      break;
  }
  return read_plain_cell(on_one_line(text), mark);
}

/// T and N might be Tracked and Naval, so single letters must be of one pair.
bool are_flags(const std::vector<std::string_view>& texts) {
  std::set<std::string> letters;
  bool has_any = false;
  for (const std::string_view text : texts) {
    if (stands_for_nothing(text)) continue;
    if (!flag_in(text)) return false;
    has_any = true;
    if (text.size() == 1) letters.insert(lower_case(text));
  }
  const auto are_among = [&](std::string_view pair) {
    return std::all_of(letters.begin(), letters.end(),
                       [&](const auto& one) { return contains(pair, one); });
  };
  return has_any && (are_among("yn") || are_among("tf") || are_among("x"));
}

class SheetReader {
 public:
  SheetReader(const Tab& tab, const model::SheetRequest& request, const std::string& shown_as)
      : request_(request),
        sheet_{request.name, shown_as, tab.name},
        table_(find_table(tab, request, sheet_)),
        mark_(tab.separator == ';'                         ? DecimalMark::comma
              : tab.separator == ',' || tab.separator == 0 ? DecimalMark::point
                                                           : DecimalMark::unknown) {}

  model::Sheet read() {
    sheet_.header_row = table_.header_row;
    for (const Tab::Row* row : table_.rows) sheet_.row_numbers.push_back(row->number);
    name_columns();
    for (const std::string& name : request_.lists) column_called(name).holds = Holds::keywords;
    for (const auto& [name, linked] : request_.links) {
      column_called(name).holds = Holds::links;
      column_called(name).linked = linked;
    }
    std::vector<SheetColumn*> keys;
    for (const std::string& name : request_.key) keys.push_back(&column_called(name));
    if (keys.empty() && request_.is_keyed) keys.push_back(&sheet_.columns.front());
    for (SheetColumn* key : keys) key->is_key = true;
    for (std::size_t place = 0; place < sheet_.columns.size(); ++place) read_column(place);
    name_rows(keys);
    sheet_.file = request_.file;
    return std::move(sheet_);
  }

 private:
  [[noreturn]] void refuse(int row, std::string_view heading, std::string_view why) const {
    throw InputError(fmt::format("{}: {}", sheet_.place(row, heading), why));
  }

  void name_columns() {
    std::set<std::string> taken;
    for (const FoundTable::Column& found : table_.columns) {
      const std::string heading = on_one_line(found.heading);
      const std::string wanted = field_for(heading).empty()
                                     ? fmt::format("column_{}", found.place + 1)
                                     : field_for(heading);
      std::string field = wanted;
      for (int number = 2; !taken.insert(field).second; ++number) {
        if (request_.fields.contains(wanted)) refuse_twice(heading, wanted);
        repeated_.insert(wanted);
        field = fmt::format("{}_{}", wanted, number);
      }
      sheet_.columns.push_back({heading, field});
    }
  }

  [[noreturn]] void refuse_twice(std::string_view heading, const std::string& field) const {
    refuse(
        sheet_.header_row, heading,
        fmt::format("two columns would both be the field '{}'; give one another heading", field));
  }

  SheetColumn& column_called(const std::string& name) {
    model::NameIndex headings;
    for (SheetColumn& column : sheet_.columns) {
      headings.add(column.heading);
      if (column.field != field_for(name) && column.heading != name) continue;
      if (repeated_.contains(column.field)) refuse_twice(column.heading, column.field);
      return column;
    }
    refuse(sheet_.header_row, "",
           fmt::format("no column is headed {}; {}", shown(name), headings.advice_on(name)));
  }

  void read_column(std::size_t place) {
    SheetColumn& column = sheet_.columns[place];
    std::unordered_map<std::string_view, std::uint32_t> codes;
    std::vector<std::string_view> texts;
    std::vector<int> first_rows;
    column.codes.reserve(table_.rows.size());
    for (const Tab::Row* row : table_.rows) {
      const auto [found, is_new] =
          codes.try_emplace((*row)[table_.columns[place].place], texts.size());
      column.codes.push_back(found->second);
      if (!is_new) continue;
      texts.push_back(found->first);
      first_rows.push_back(row->number);
    }
    if (different_ += texts.size(); different_ > kMostDifferentCells)
      refuse(0, "",
             "more than the limit of 2,000,000 cells differ; take out the columns that the rules "
             "do not read");
    if (column.holds == Holds::anything && !column.is_key && are_flags(texts))
      column.holds = Holds::flags;
    const bool has_dates = !column.is_key && !request_.fields.contains(column.field) &&
                           std::all_of(texts.begin(), texts.end(), [](auto text) {
                             return stands_for_nothing(text) || is_a_date(text);
                           });
    read_cells(column, texts, first_rows, has_dates);
    column.read = [holds = column.holds, linked = column.linked](std::string_view text) {
      return read_cell(trim(text), holds, linked.get(), DecimalMark::point);
    };
  }

  /// Texts that mean the same, as 4 and 4+ do, become one cell, so that they are the same job.
  void read_cells(SheetColumn& column, const std::vector<std::string_view>& texts,
                  const std::vector<int>& first_rows, bool allows_dates) const {
    std::map<model::Value, std::uint32_t> by_value;
    std::vector<std::uint32_t> merged;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      try {
        check_not_spoilt(texts[i], allows_dates);
        model::Cell cell = column.is_key && column.holds == Holds::anything
                               ? read_key_cell(on_one_line(texts[i]))
                               : read_cell(texts[i], column.holds, column.linked.get(), mark_);
        const auto [found, is_new] = by_value.try_emplace(cell.value, column.cells.size());
        merged.push_back(found->second);
        if (is_new) column.cells.push_back(std::move(cell));
      } catch (const InputError& error) {
        refuse(first_rows[i], column.heading, error.what());
      }
    }
    for (std::uint32_t& code : column.codes) code = merged[code];
  }

  void name_rows(const std::vector<SheetColumn*>& keys) {
    for (std::size_t row = 0; row < sheet_.rows(); ++row) {
      const int number = sheet_.row_numbers[row];
      std::string name = keys.empty() ? std::to_string(number) : "";
      for (const SheetColumn* key : keys) {
        const std::string part = model::to_text((*key)[row].value);
        name += name.empty() || part.empty() ? part : " " + part;
      }
      if (name.empty())
        refuse(number, keys[0]->heading,
               "this row has no name; give it one, or name the column of names with key=");
      if (const std::optional<std::size_t> earlier = sheet_.row_names.add(name)) {
        refuse(number, keys[0]->heading,
               fmt::format("{} is the name of row {} too; give one another name, add a column to "
                           "key=[...], or read the table with rows(...)",
                           shown(name), sheet_.row_numbers[*earlier]));
      }
      if (!keys.empty())
        sheet_.keys.push_back(std::get<model::PlainCell>(read_key_cell(name).content));
    }
  }

  const model::SheetRequest& request_;
  model::Sheet sheet_;
  FoundTable table_;
  DecimalMark mark_;
  std::set<std::string> repeated_;
  std::size_t different_ = 0;
};

}  // namespace

std::shared_ptr<const model::Sheet> read_sheet(const Tab& tab, const model::SheetRequest& request,
                                               const std::string& shown_as) {
  return std::make_shared<const model::Sheet>(SheetReader(tab, request, shown_as).read());
}

}  // namespace killdice::formats
