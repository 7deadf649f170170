#pragma once

#include <string>
#include <vector>

#include "formats/sheets/tab.hpp"
#include "model/sheet.hpp"

// Finding the table in a tab that also has titles, captions and notes.
namespace killdice::formats {

/// "Invuln-Save" is invuln_save. Empty if the heading has no letter and no digit.
std::string field_for(std::string_view heading);

struct FoundTable {
  struct Column {
    /// Among the tab's.
    std::size_t place;
    std::string heading;
  };

  int header_row = 0;
  std::vector<Column> columns{};
  std::vector<const Tab::Row*> rows{};
};

/// `sheet` says where it is, for errors. Throws InputError for a row of the wrong length.
FoundTable find_table(const Tab& tab, const model::SheetRequest& request,
                      const model::Sheet& sheet);

}  // namespace killdice::formats
