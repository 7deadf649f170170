#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/rules_file.hpp"
#include "formats/sheets/workbook.hpp"
#include "model/sheet.hpp"

namespace killdice::formats {

/// Whether a name ends in .csv, .tsv, .xlsx or .xlsm.
bool is_sheet_name(std::string_view name);

/// The spreadsheets of one rules file, each opened once.
class SheetShelf {
 public:
  SheetShelf(ReadRules read, SheetSwaps swaps) : read_(std::move(read)), swaps_(std::move(swaps)) {}

  /// Throws InputError.
  std::shared_ptr<const model::Sheet> read(const model::SheetRequest& request);
  /// A workbook is swapped whole. These are the swaps, and one more for each other sheet that has
  /// been asked of a workbook for which another was given.
  SheetSwaps whole_swaps() const;
  /// For each file, a text from which the same tables can be read: a workbook's has no other cell.
  std::vector<model::SourceFile> kept() const;

 private:
  struct File {
    /// Where it was read from.
    std::string path;
    std::string text{};
    std::optional<Workbook> workbook{};
    /// It is not the workbook itself, but what was kept of one.
    bool is_kept = false;
    /// Those that have been read, by their places.
    std::map<std::size_t, Tab> tabs{};
    /// Of each of those by its name, the rows and the columns that are in a table.
    std::map<std::string, std::pair<std::set<int>, std::set<std::size_t>>> used{};
  };

  void open(File& file) const;
  static const Tab& tab_of(File& file, const std::string& name);

  ReadRules read_;
  SheetSwaps swaps_;
  /// The file that the rules name for each sheet so far, by the loose key of its name.
  std::map<std::string, std::string> asked_;
  /// By the names under which they are kept.
  std::map<std::string, File> files_;
};

/// For a reader: a kept text's tabs, each with its name.
std::vector<model::SourceFile> tables_to_show(const model::SourceFile& kept);

}  // namespace killdice::formats
