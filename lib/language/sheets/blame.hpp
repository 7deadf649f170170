#pragma once

#include <string>

#include "language/values/from_sheets.hpp"

namespace killdice::language {

/// For a fault's message: "army.csv, row 3, column Range", if the record is a row of a sheet. If it
/// is not, but the field's value is no number and a sheet's column has the same name, a cell there
/// that has the value. Otherwise empty.
std::string cell_behind(const FromSheets& sheets, Record& record, const std::string& field);

/// The same for a word that stands in a cell, whichever that is.
std::string cell_with_word(const FromSheets& sheets, Value word);

/// The same for a field of a record that is no longer at hand: a cell in a column of that name,
/// which is no number and which the fault's message quotes.
std::string cell_quoted(const FromSheets& sheets, const std::string& field,
                        const std::string& message);

}  // namespace killdice::language
