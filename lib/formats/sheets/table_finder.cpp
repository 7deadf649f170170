#include "formats/sheets/table_finder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/limits.hpp"
#include "formats/names.hpp"
#include "formats/numeral.hpp"
#include "formats/text.hpp"
#include "language/syntax/characters.hpp"
#include "model/display.hpp"
#include "model/errors.hpp"
#include "model/wording.hpp"

namespace killdice::formats {
namespace {

using model::InputError;
using Row = Tab::Row;
using RowPlace = std::vector<Row>::const_iterator;

/// In a narrower table, a row with one cell is a row like any other.
constexpr std::size_t kNarrowestWithCaptions = 3;
constexpr std::ptrdiff_t kFewestFilledInRoster = 4;

std::size_t filled_in(const Row& row) {
  return std::count_if(row.cells.begin(), row.cells.end(),
                       [](std::string_view cell) { return !cell.empty(); });
}

/// A merged cell counts once.
std::size_t different_in(const Row& row) {
  std::set<std::string_view> texts(row.cells.begin(), row.cells.end());
  return texts.size() - texts.count("");
}

/// The first of the wide rows that has most of the fields which the rules name.
RowPlace find_headings(const Tab& tab, const model::SheetRequest& request) {
  std::set<std::string> named = request.fields;
  for (const auto* names : {&request.key, &request.lists}) {
    for (const std::string& name : *names) named.insert(field_for(name));
  }
  for (const auto& [name, linked] : request.links) named.insert(field_for(name));
  const auto end =
      tab.rows.begin() + static_cast<std::ptrdiff_t>(std::min(tab.rows.size(), 2 * kMostTitleRows));
  std::size_t widest = 0;
  for (auto row = tab.rows.begin(); row != end; ++row)
    widest = std::max(widest, different_in(*row));
  // The headings may lack one, over the names, and some rows may have a note in the margin.
  const std::size_t wide_enough = widest > kNarrowestWithCaptions ? widest - 1 : widest;
  const auto merit = [&](const Row& row) {
    std::set<std::string> found;
    for (const std::string_view cell : row.cells) {
      if (const std::string field = field_for(cell); named.contains(field)) found.insert(field);
    }
    const std::size_t width = different_in(row);
    return std::pair(2 * width > widest ? found.size() : 0, std::min(width, wide_enough));
  };
  auto best = tab.rows.begin();
  auto best_merit = merit(*best);
  for (auto row = best; row != end; ++row) {
    if (const auto own = merit(*row); own > best_merit)
      std::tie(best, best_merit) = std::pair(row, own);
  }
  return best;
}

class TableFinder {
 public:
  TableFinder(const Tab& tab, const model::SheetRequest& request, const model::Sheet& sheet)
      : tab_(tab), sheet_(sheet), header_(find_headings(tab, request)), table_{header_->number} {
    for (std::size_t place = 0; place < header_->cells.size(); ++place) {
      if (!(*header_)[place].empty())
        table_.columns.push_back({place, std::string((*header_)[place])});
    }
  }

  FoundTable find() {
    for (auto row = tab_.rows.begin(); row != header_; ++row) check_title(*row);
    const bool has_captions = is_a_roster();
    for (auto row = header_ + 1; row != tab_.rows.end(); ++row) {
      if (is_caption(*row, has_captions) || row->cells == header_->cells) continue;
      check_length(*row);
      if (!is_only_a_note(*row)) table_.rows.push_back(&*row);
    }
    if (table_.rows.size() > 1 && is_total(*table_.rows.back())) table_.rows.pop_back();
    if (table_.rows.empty())
      refuse(*header_, "no rows follow these headings; add one for each unit");
    if (table_.rows.size() > kMostSheetRows)
      refuse(*table_.rows[kMostSheetRows],
             "there are more than the limit of 100,000 rows; keep only those that the game needs");
    settle_first_column();
    return std::move(table_);
  }

 private:
  [[noreturn]] void refuse(const Row& row, std::string_view why) const {
    throw InputError(fmt::format("{}: {}", sheet_.place(row.number), why));
  }

  /// Sorting a sheet can carry its headings down among its rows.
  void check_title(const Row& row) const {
    const auto is_number = [](std::string_view cell) { return read_numeral(cell).has_value(); };
    const std::size_t width = table_.columns.size();
    if (width < kNarrowestWithCaptions || 4 * filled_in(row) < 3 * width ||
        std::none_of(row.cells.begin(), row.cells.end(), is_number))
      return;
    // Some sheets number their columns above the headings.
    if (std::all_of(row.cells.begin(), row.cells.end(),
                    [&](auto cell) { return cell.empty() || is_number(cell); }))
      return;
    refuse(row,
           fmt::format(
               "this row has values, but stands above the headings in row {}; move it under them",
               header_->number));
  }

  /// A roster has several columns that are always filled. In a table of results, a row may have
  /// nothing but its name.
  bool is_a_roster() const {
    std::vector<FoundTable::Column> filled = table_.columns;
    for (auto row = header_ + 1; row != tab_.rows.end(); ++row) {
      if (filled_in(*row) > 1 && !is_only_a_note(*row) && !is_total(*row))
        std::erase_if(filled, [&](const auto& column) { return (*row)[column.place].empty(); });
    }
    return std::ssize(filled) >= kFewestFilledInRoster;
  }

  /// Such as "Infantry", over some of the rows.
  bool is_caption(const Row& row, bool in_a_roster) const {
    if (table_.columns.size() < kNarrowestWithCaptions || filled_in(row) != 1) return false;
    if (tab_.separator != 0 && row.cells.size() == 1) return true;
    const std::string_view first = row[table_.columns.front().place];
    const bool is_a_roll = !first.empty() && first.find_first_not_of("0123456789+-– ") == kNone;
    return in_a_roster && !is_a_roll;
  }

  bool is_only_a_note(const Row& row) const {
    return std::all_of(table_.columns.begin(), table_.columns.end(),
                       [&](const FoundTable::Column& column) { return row[column.place].empty(); });
  }

  static bool is_total(const Row& row) {
    const auto first =
        std::find_if(row.cells.begin(), row.cells.end(), [](auto cell) { return !cell.empty(); });
    const std::string_view label = first->substr(0, first->find(':'));
    return match(label, {"total", "totals", "grandtotal", "subtotal", "sum", "summe", "gesamt"})
        .has_value();
  }

  void check_length(const Row& row) {
    if (tab_.separator == 0) return;
    const std::size_t named = table_.columns.back().place + 1;
    // Every row may end with spare separators. One that is longer than the rest has had a cell
    // split.
    if (longest_ == 0) longest_ = std::max(header_->cells.size(), row.cells.size());
    const bool spills = std::any_of(
        row.cells.begin() +
            static_cast<std::ptrdiff_t>(std::min(header_->cells.size(), row.cells.size())),
        row.cells.end(), [](auto cell) { return !cell.empty(); });
    const bool is_short = row.cells.size() < named;
    if (!is_short && !spills && (row.cells.size() <= longest_ || tab_.separator != ',')) return;
    refuse(row,
           fmt::format(
               "this row has {}, but there are {} headings; {}",
               model::count_of(std::ssize(row.cells), "cell"), named,
               is_short
                   ? "add the missing ones, even if they are empty"
                   : "put quotes round a cell that holds a separator, or take the extra ones out"));
  }

  /// With no heading it has the rows' names, or else numbers that pandas or R gave them.
  void settle_first_column() {
    const auto all_have = [&](std::size_t place, const auto& test) {
      return std::all_of(table_.rows.begin(), table_.rows.end(),
                         [&](const Row* row) { return test((*row)[place]); });
    };
    const auto is_a_name = [](std::string_view cell) {
      return !cell.empty() && !read_numeral(cell);
    };
    const FoundTable::Column first = table_.columns.front();
    if (first.place > 0 && all_have(first.place - 1, is_a_name)) {
      table_.columns.insert(table_.columns.begin(), {first.place - 1, "name"});
    } else if (table_.columns.size() > 1 &&
               (first.heading == "Unnamed: 0" || first.heading == "...1")) {
      table_.columns.erase(table_.columns.begin());
    }
  }

  const Tab& tab_;
  const model::Sheet& sheet_;
  RowPlace header_;
  FoundTable table_;
  std::size_t longest_ = 0;
};

}  // namespace

std::string field_for(std::string_view heading) {
  std::string field;
  bool has_gap = false;
  const std::string folded = model::case_folded(heading.substr(0, kMostLabelBytes));
  for (std::string_view rest = folded; !rest.empty();) {
    const language::Character letter = language::first_character(rest);
    if (letter.code != '_' &&
        (language::starts_name(letter.code) || language::is_digit(letter.code))) {
      if (field.empty() ? language::is_digit(letter.code) : has_gap) field += '_';
      field += rest.substr(0, letter.bytes);
      has_gap = false;
    } else {
      has_gap |= !language::is_invisible(letter.code);
    }
    rest.remove_prefix(letter.bytes);
  }
  return field;
}

FoundTable find_table(const Tab& tab, const model::SheetRequest& request,
                      const model::Sheet& sheet) {
  if (tab.rows.empty())
    throw InputError(sheet.place() +
                     ": this is empty; give a row of headings, and then a row for each unit");
  return TableFinder(tab, request, sheet).find();
}

}  // namespace killdice::formats
