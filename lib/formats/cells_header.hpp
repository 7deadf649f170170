#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/csv_reader.hpp"
#include "model/kind.hpp"

// The row of a cells file that names its columns.
namespace killdice::formats {

/// A reader that stands at the row of names, under any title rows, and splits by the separator that
/// row uses. If no row names a column, it stands at the one most likely to be meant as names; if
/// there is no such row either, there is no reader.
std::optional<CsvReader> find_header(const model::Kind& kind, std::string_view text);

struct Column {
  enum class Use {
    unnamed,
    row_number,  ///< what R and pandas put first, under no name or one that they made up
    label,
    own,  ///< marked as the user's own
    parameter,
    result,  ///< what a sweep added, when its cells.csv is read back
  };
  Use use = Use::unnamed;
  /// The index of the parameter in its kind, or of an own column among the own ones.
  std::size_t index = 0;
};

/// Throws InputError for a name that is unknown or repeated.
std::vector<Column> read_header(const model::Kind& kind, const std::vector<CsvField>& fields);

}  // namespace killdice::formats
