#pragma once

#include <optional>
#include <string_view>

#include "model/sheet.hpp"

// What the text of a spreadsheet's cell means. Each reader throws InputError.
namespace killdice::formats {

/// A number such as 1,250 may have a decimal mark or a thousands separator.
enum class DecimalMark : std::uint8_t { point, comma, unknown };

/// Empty, a dash or N/A.
bool stands_for_nothing(std::string_view text);
/// Such as 03-Jan, which a spreadsheet makes of 1-3.
bool is_a_date(std::string_view text);
/// Refuses #REF! and its like; and a date, unless dates are what the column is for.
void check_not_spoilt(std::string_view text, bool allows_dates);

/// A word for yes or no, or a tick.
std::optional<bool> flag_in(std::string_view text);

model::Cell read_plain_cell(std::string_view text, DecimalMark mark);
/// A whole number, or else a word.
model::Cell read_key_cell(std::string_view text);
model::Cell read_flag_cell(std::string_view text);
model::Cell read_keywords(std::string_view text, DecimalMark mark);
model::Cell read_links(std::string_view text, const model::Sheet& linked);

}  // namespace killdice::formats
