#include "formats/sheets/shelf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "formats/encoding.hpp"
#include "formats/limits.hpp"
#include "formats/sheets/sheet_reader.hpp"
#include "formats/sheets/table_finder.hpp"
#include "formats/text.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using model::InputError;

/// Beside the one that the rules name, since its name is to stand in their text.
std::string name_for_swap(const std::string& named, const std::string& path) {
  std::string name = std::filesystem::path(path).filename().string();
  std::replace_if(
      name.begin(), name.end(),
      [](char c) {
        return is_control(c) || contains("\"'\\", {&c, 1});
      },
      '_');
  return named.substr(0, named.rfind('/') + 1) + name;
}

/// With no title, caption or note.
Tab cut_down(Tab tab, const std::set<int>& rows, const std::set<std::size_t>& columns) {
  std::erase_if(tab.rows, [&](const Tab::Row& row) { return !rows.contains(row.number); });
  for (Tab::Row& row : tab.rows) {
    row.cells.resize(std::min(row.cells.size(), *columns.rbegin() + 1));
    for (std::size_t place = 0; place < row.cells.size(); ++place) {
      if (!columns.contains(place)) row.cells[place] = {};
    }
  }
  return tab;
}

}  // namespace

bool is_sheet_name(std::string_view name) {
  const std::string lower = lower_case(name);
  return lower.ends_with(".csv") || lower.ends_with(".tsv") || lower.ends_with(".xlsx") ||
         lower.ends_with(".xlsm");
}

void SheetShelf::open(File& file) const {
  if (!is_sheet_name(file.path)) {
    throw InputError(
        fmt::format("{}: a spreadsheet's name ends in .xlsx, .csv or .tsv; save it as one of those",
                    file.path));
  }
  std::string bytes = read_(file.path);
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError(
        file.path +
        ": this is an old Excel workbook, or one with a password; save it as .xlsx, with none");
  }
  if (!bytes.starts_with("PK\x03\x04") && !is_kept_workbook(bytes)) {
    std::string storage;
    file.text = decode(bytes, file.path, kMostSheetBytes, storage);
    return;
  }
  file.is_kept = is_kept_workbook(bytes);
  file.workbook = model::at_place(file.path, [&] {
    if (file.is_kept) return open_kept_workbook(bytes);
    if (bytes.size() > kMostSheetBytes) refuse_as_too_large_unpacked();
    return open_xlsx(parts_of_zip(std::move(bytes)));
  });
}

const Tab& SheetShelf::tab_of(File& file, const std::string& name) {
  if (!file.workbook) {
    if (file.tabs.empty()) file.tabs.emplace(0, split_into_cells(file.text, file.path));
    return file.tabs.at(0);
  }
  const Workbook& book = *file.workbook;
  model::NameIndex names;
  for (const Tab& tab : book.tabs) names.add(tab.name);
  const std::optional<std::size_t> named = names.find(name);
  const auto found = std::find_if(book.tabs.begin(), book.tabs.end(), [&](const Tab& tab) {
    return name.empty() ? !tab.is_hidden : named && tab.name == names.names()[*named];
  });
  if (found == book.tabs.end())
    throw InputError(
        fmt::format("{}: there is no tab {}; {}", file.path, shown(name), names.advice_on(name)) +
        (file.is_kept ? " (only the tabs that the rules read were kept, so open the workbook again)"
                      : ""));
  const std::size_t place = found - book.tabs.begin();
  if (!file.tabs.contains(place)) {
    const std::string where = model::Sheet{"", file.path, found->name}.place();
    file.tabs.emplace(place, model::at_place(where, [&] { return book.read(place); }));
  }
  return file.tabs.at(place);
}

std::shared_ptr<const model::Sheet> SheetShelf::read(const model::SheetRequest& request) {
  asked_[model::loose_key(request.name)] = request.file;
  const auto swap = swaps_.find(model::loose_key(request.name));
  const std::string path = swap != swaps_.end() ? swap->second : request.file;
  model::SheetRequest own = request;
  if (swap != swaps_.end()) own.file = name_for_swap(request.file, path);
  const std::filesystem::path wanted = own.file;
  for (int number = 2; files_.contains(own.file) && files_.at(own.file).path != path; ++number) {
    own.file = (wanted.parent_path() / fmt::format("{} ({}){}", wanted.stem().string(), number,
                                                   wanted.extension().string()))
                   .generic_string();
  }
  const auto [entry, is_new] = files_.try_emplace(own.file, File{path});
  if (is_new) open(entry->second);
  const Tab& tab = tab_of(entry->second, request.tab);
  try {
    std::shared_ptr<const model::Sheet> sheet = read_sheet(tab, own, path);
    if (entry->second.workbook) {
      auto& [rows, columns] = entry->second.used[tab.name];
      rows.insert(sheet->header_row);
      rows.insert(sheet->row_numbers.begin(), sheet->row_numbers.end());
      for (const auto& column : find_table(tab, own, *sheet).columns) columns.insert(column.place);
    }
    return sheet;
  } catch (const InputError& error) {
    const std::optional<Workbook>& book = entry->second.workbook;
    if (!request.tab.empty() || !book) throw;
    const auto other = std::find_if(book->tabs.begin(), book->tabs.end(), [&](const Tab& each) {
      return !each.is_hidden && each.name != tab.name;
    });
    if (other == book->tabs.end()) throw;
    throw InputError(
        fmt::format("{}. If the table is on another tab, such as {}, name that after the file",
                    error.what(), shown(other->name)));
  }
}

SheetSwaps SheetShelf::whole_swaps() const {
  const auto is_a_workbook = [](const std::string& name) {
    return lower_case(std::filesystem::path(name).extension().string()).starts_with(".xls");
  };
  SheetSwaps all = swaps_;
  for (const auto& [swapped, other] : swaps_) {
    if (!asked_.contains(swapped) || !is_a_workbook(other)) continue;
    for (const auto& [sheet, file] : asked_) {
      if (file == asked_.at(swapped) && is_a_workbook(file)) all.emplace(sheet, other);
    }
  }
  return all;
}

std::vector<model::SourceFile> SheetShelf::kept() const {
  std::vector<model::SourceFile> all;
  for (const auto& [name, file] : files_) {
    if (!file.workbook) {
      all.push_back({name, file.text, file.path});
      continue;
    }
    std::deque<Tab> trimmed;
    std::vector<const Tab*> tabs;
    for (const auto& [place, tab] : file.tabs) {
      const auto& [rows, columns] = file.used.at(tab.name);
      tabs.push_back(&trimmed.emplace_back(cut_down(tab, rows, columns)));
    }
    all.push_back({name, as_kept_workbook(tabs), file.path});
  }
  return all;
}

std::vector<model::SourceFile> tables_to_show(const model::SourceFile& kept) {
  if (!is_kept_workbook(kept.text)) return {kept};
  std::vector<model::SourceFile> all;
  const Workbook book = open_kept_workbook(kept.text);
  for (std::size_t place = 0; place < book.tabs.size(); ++place) {
    const Tab tab = book.read(place);
    std::string& text =
        all.emplace_back(model::SourceFile{kept.name + ", tab " + tab.name, ""}).text;
    for (const Tab::Row& row : tab.rows) {
      for (const std::string_view& cell : row.cells)
        text.append(&cell == row.cells.data() ? "" : " | ").append(cell);
      text += '\n';
    }
  }
  return all;
}

}  // namespace killdice::formats
