#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <map>

#include "formats/encoding.hpp"
#include "formats/limits.hpp"
#include "formats/sheets/workbook.hpp"
#include "formats/sheets/xml.hpp"
#include "formats/text.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

enum class Shown : std::uint8_t { plainly, as_percent, as_date };

template <class Number>
Number number_or(std::string_view text, Number otherwise) {
  std::from_chars(text.data(), text.data() + text.size(), otherwise);
  return otherwise;
}

Shown shown_by_code(std::string_view code) {
  std::string marks;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '"' || code[at] == '[') {
      at = std::min(code.size(), code.find(code[at] == '"' ? '"' : ']', at + 1));
    } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    } else {
      marks += code[at];
    }
  }
  marks = lower_case(marks);
  if (contains(marks, "%")) return Shown::as_percent;
  return marks.find_first_of("dmyhs") != kNone ? Shown::as_date : Shown::plainly;
}

/// The formats that the standard builds in.
Shown shown_by_number(int format) {
  const auto is_within = [&](int first, int last) { return format >= first && format <= last; };
  if (is_within(9, 10)) return Shown::as_percent;
  return is_within(14, 22) || is_within(27, 36) || is_within(45, 47) || is_within(50, 58)
             ? Shown::as_date
             : Shown::plainly;
}

std::string text_of_number(std::string_view stored, Shown shown) {
  const double number = number_or(stored, std::nan(""));
  if (!std::isfinite(number)) return std::string(stored);
  // A spreadsheet shows 15 digits, which hides the rounding of its sums.
  if (shown != Shown::as_date)
    return shown == Shown::as_percent ? fmt::format("{:.15g}%", number * 100)
                                      : fmt::format("{:.15g}", number);
  using namespace std::chrono;
  constexpr double kLastDay = 73'000;
  constexpr sys_days kDayZero = year(1899) / December / 30;
  const year_month_day day(kDayZero + days(static_cast<int>(std::clamp(number, 2.0, kLastDay))));
  return fmt::format("{}-{:02}-{:02}", int(day.year()), unsigned(day.month()), unsigned(day.day()));
}

struct CellAddress {
  std::size_t column = 0;
  int row = 0;
};

/// "AB12". Columns count from 0.
CellAddress address_in(std::string_view text) {
  constexpr std::size_t kLetters = 26;
  std::size_t column = 0;
  for (int letters = 0; !text.empty() && is_letter(text[0]); text.remove_prefix(1)) {
    if (++letters > 3) refuse_as_damaged();
    column = column * kLetters + (text[0] & 0x1F);
  }
  if (column == 0) refuse_as_damaged();
  return {column - 1, number_or(text, 0)};
}

/// Gives each cell of a merged range its text. A title or a caption, which is alone in its row, is
/// left as one cell.
void fill_merged_cells(Tab& tab, const std::vector<std::pair<CellAddress, CellAddress>>& ranges) {
  std::size_t room = kMostSheetRows * kMostSheetColumns;
  std::size_t bytes = 0;
  for (const auto& [first, last] : ranges) {
    auto row =
        std::lower_bound(tab.rows.begin(), tab.rows.end(), first.row,
                         [](const Tab::Row& own, int number) { return own.number < number; });
    if (row == tab.rows.end() || row->number != first.row || (*row)[first.column].empty()) continue;
    const std::string_view text = (*row)[first.column];
    const bool is_alone =
        std::count(row->cells.begin(), row->cells.end(), "") + 1 == std::ssize(row->cells);
    const std::size_t end =
        std::clamp(is_alone ? 0 : last.column, first.column, kMostSheetColumns - 1) + 1;
    for (; row != tab.rows.end() && row->number <= last.row; ++row) {
      bytes += text.size() * (end - first.column);
      if (room < end - first.column || bytes > kMostSheetBytes) refuse_as_too_large_unpacked();
      room -= end - first.column;
      row->cells.resize(std::max(row->cells.size(), end));
      std::fill(row->cells.begin() + static_cast<std::ptrdiff_t>(first.column),
                row->cells.begin() + static_cast<std::ptrdiff_t>(end), text);
    }
  }
}

class Xlsx {
 public:
  explicit Xlsx(ReadPart read) : read_(std::move(read)) {
    const Relations of_file = relations_of("");
    const auto main = of_file.by_type.find("officeDocument");
    if (main == of_file.by_type.end()) refuse_as_damaged();
    relations_ = relations_of(main->second);
    each_start(part(main->second), "sheet", [&] {
      Tab& tab = tabs.emplace_back();
      tab.name = xml_.attribute("name");
      tab.is_hidden = !xml_.attribute("state").empty() && xml_.attribute("state") != "visible";
      paths_.push_back(relations_.by_id[std::string(xml_.attribute("id"))]);
    });
    if (tabs.empty()) refuse_as_damaged();
    read_styles(part(relations_.by_type["styles"]));
    for_each_element(part(relations_.by_type["sharedStrings"]), "si", [&](const XmlElement& one) {
      xml_.parse(one);
      strings_.push_back(tidied(xml_.text_of("t")));
    });
  }

  Tab read_tab(std::size_t place) {
    Tab tab;
    tab.name = tabs[place].name;
    tab.is_hidden = tabs[place].is_hidden;
    const std::string xml = part(paths_[place]);
    std::vector<std::string_view> shared(strings_.size());
    int number = 0;
    for_each_element(xml, "row", [&](const XmlElement& element) {
      xml_.parse_start(element);
      const int previous = std::exchange(number, number_or(xml_.attribute("r"), number + 1));
      if (number <= previous || number > kLastRow) refuse_as_damaged();
      Tab::Row row{number};
      std::size_t column = 0;
      for_each_element(element.whole, "c", [&](const XmlElement& cell) {
        xml_.parse(cell);
        if (!xml_.attribute("r").empty()) column = address_in(xml_.attribute("r")).column;
        if (const std::string_view text = text_of_cell(tab, shared); !text.empty()) {
          const std::size_t own = std::min(column, kMostSheetColumns);
          row.cells.resize(std::max(row.cells.size(), own + 1));
          row.cells[own] = text;
        }
        ++column;
      });
      model::at_place(fmt::format("row {}", number), [&] { tab.add(std::move(row)); });
    });
    std::vector<std::pair<CellAddress, CellAddress>> merged;
    each_start(xml, "mergeCell", [&] {
      const std::string_view range = xml_.attribute("ref");
      merged.emplace_back(address_in(range), address_in(range.substr(range.find(':') + 1)));
    });
    fill_merged_cells(tab, merged);
    return tab;
  }

  std::vector<Tab> tabs;

 private:
  static constexpr int kLastRow = 1 << 24;

  /// The paths of other parts, by their ids and by the last words of their types.
  struct Relations {
    std::map<std::string, std::string> by_id;
    std::map<std::string, std::string> by_type;
  };

  static std::string tidied(std::string text) {
    replace_all(text, "_x000D_", "");
    replace_all(text, "_x000A_", "\n");
    return std::string(trim(text));
  }

  std::string part(const std::string& path) const {
    const std::string bytes = path.empty() ? "" : read_(path);
    std::string storage;
    return std::string(decode(bytes, path, kMostSheetBytes, storage));
  }

  template <class Visit>
  void each_start(std::string_view xml, std::string_view name, const Visit& visit) {
    for_each_element(xml, name, [&](const XmlElement& element) {
      xml_.parse_start(element);
      visit();
    });
  }

  Relations relations_of(const std::filesystem::path& path) {
    Relations found;
    const std::filesystem::path folder = path.parent_path();
    each_start(part((folder / "_rels" / path.filename()).generic_string() + ".rels"),
               "Relationship", [&] {
                 const std::string target = (folder / xml_.attribute("Target"))
                                                .lexically_normal()
                                                .relative_path()
                                                .generic_string();
                 const std::string_view type = xml_.attribute("Type");
                 found.by_id.emplace(xml_.attribute("Id"), target);
                 found.by_type.emplace(type.substr(type.rfind('/') + 1), target);
               });
    return found;
  }

  void read_styles(const std::string& xml) {
    std::map<int, Shown> own;
    const auto format = [&] { return number_or(xml_.attribute("numFmtId"), 0); };
    for_each_element(xml, "numFmts", [&](const XmlElement& all) {
      each_start(all.whole, "numFmt",
                 [&] { own[format()] = shown_by_code(xml_.attribute("formatCode")); });
    });
    for_each_element(xml, "cellXfs", [&](const XmlElement& all) {
      each_start(all.whole, "xf", [&] {
        styles_.push_back(own.contains(format()) ? own[format()] : shown_by_number(format()));
      });
    });
  }

  /// Of the cell that has been parsed. `shared` has the tab's own copy of each string that it uses.
  std::string_view text_of_cell(Tab& tab, std::vector<std::string_view>& shared) const {
    const std::string_view type = xml_.attribute("t");
    if (type == "inlineStr") return tab.keep(tidied(xml_.text_of("t")));
    const std::string stored = xml_.text_of("v");
    // A program that writes a formula may leave it to a spreadsheet to work out.
    if (stored.empty()) return xml_.has_child("f") && type != "str" ? "#UNCALCULATED!" : "";
    if (type == "b") return stored == "0" || stored == "false" ? "FALSE" : "TRUE";
    if (type == "s") {
      const std::size_t index = number_or(stored, strings_.size());
      if (index >= strings_.size()) refuse_as_damaged();
      if (shared[index].empty() && !strings_[index].empty())
        shared[index] = tab.keep(strings_[index]);
      return shared[index];
    }
    if (!type.empty() && type != "n") return tab.keep(tidied(stored));
    const auto style = number_or<std::size_t>(xml_.attribute("s"), 0);
    return tab.keep(
        text_of_number(stored, style < styles_.size() ? styles_[style] : Shown::plainly));
  }

  ReadPart read_;
  XmlParser xml_;
  Relations relations_;
  std::vector<std::string> paths_;
  std::vector<Shown> styles_;
  std::vector<std::string> strings_;
};

}  // namespace

Workbook open_xlsx(const ReadPart& read) {
  const auto book = std::make_shared<Xlsx>(read);
  return {book->tabs, [book](std::size_t place) { return book->read_tab(place); }};
}

}  // namespace killdice::formats
