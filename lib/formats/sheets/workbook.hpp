#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "formats/sheets/tab.hpp"

// A workbook's tabs, as the values that they were saved with. All of this throws InputError.
namespace killdice::formats {

struct Workbook {
  /// With no rows.
  std::vector<Tab> tabs{};
  /// The tab at a place, with its rows.
  std::function<Tab(std::size_t)> read{};
};

/// Gives a part of an .xlsx file by its path there, unpacked; nothing if there is none.
using ReadPart = std::function<std::string(const std::string& path)>;

/// Office Open XML (ECMA-376). Only the parts that a tab needs are asked for.
Workbook open_xlsx(const ReadPart& read);
/// Of a zip archive's bytes. A browser unpacks one by itself, and has no use for this.
ReadPart parts_of_zip(std::string bytes);
[[noreturn]] void refuse_as_too_large_unpacked();

/// A folder or a page keeps some tabs as JSON, and nothing else of the workbook:
/// `{"workbook": 1, "tabs": [{"name": "Units", "hidden": false, "rows": [[1, "Name", "Men"],
/// ...]}]}`. A row begins with its number.
std::string as_kept_workbook(const std::vector<const Tab*>& tabs);
bool is_kept_workbook(std::string_view text);
Workbook open_kept_workbook(std::string_view text);

}  // namespace killdice::formats
