#include "formats/csv_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/limits.hpp"
#include "formats/text.hpp"
#include "model/errors.hpp"

namespace killdice::formats {
namespace {

using model::InputError;

std::size_t count_line_ends(std::string_view text) {
  std::size_t ends = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i + 1).starts_with('\n'))) ++ends;
  }
  return ends;
}

}  // namespace

std::string CsvField::text() const {
  std::string text(raw);
  if (quoted) {
    replace_all(text, "\"\"", "\"");
    replace_all(text, "\r\n", "\n");
    replace_all(text, "\r", "\n");
  }
  return text;
}

bool CsvReader::next() {
  const auto is_filled = [](const CsvField& field) { return !field.raw.empty(); };
  while (!rest_.empty()) {
    read_row();
    if (std::any_of(fields_.begin(), fields_.end(), is_filled)) return true;
  }
  return false;
}

void CsvReader::read_row() {
  fields_.clear();
  line_ = next_line_++;
  ++row_;
  for (;; rest_.remove_prefix(1)) {
    if (!read_quoted()) read_bare();
    if (fields_.back().raw.size() > kMostFieldBytes) {
      throw InputError(fmt::format(
          "a field is longer than the limit of {} bytes; look for a stray quote", kMostFieldBytes));
    }
    if (fields_.size() > kMostColumns) {
      throw InputError(fmt::format(
          "the row has more than the limit of {} columns; put each cell on a row of its own",
          kMostColumns));
    }
    if (!rest_.starts_with(separator_)) break;
  }
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
}

std::size_t CsvReader::after_blanks(std::size_t place) const {
  while (place < rest_.size() && !ends_field(rest_[place])) {
    const std::size_t space = space_at(rest_.substr(place));
    if (space == 0) break;
    place += space;
  }
  return place;
}

/// False if the field does not start with a quote, or goes on after the quote closes.
bool CsvReader::read_quoted() {
  const std::size_t open = after_blanks(0);
  if (!rest_.substr(open).starts_with('"')) return false;
  std::size_t close = rest_.find('"', open + 1);
  while (close != std::string_view::npos && rest_.substr(close + 1).starts_with('"')) {
    close = rest_.find('"', close + 2);
  }
  if (close == std::string_view::npos) {
    throw InputError("a quote opens here and never closes; close it or take it out");
  }
  const std::size_t end = after_blanks(close + 1);
  if (end < rest_.size() && !ends_field(rest_[end])) return false;
  const std::string_view inside = rest_.substr(open + 1, close - open - 1);
  next_line_ += count_line_ends(inside);
  fields_.push_back({trim(inside), true});
  rest_.remove_prefix(end);
  return true;
}

void CsvReader::read_bare() {
  std::size_t end = 0;
  while (end < rest_.size() && !ends_field(rest_[end])) ++end;
  fields_.push_back({trim(rest_.substr(0, end))});
  rest_.remove_prefix(end);
}

}  // namespace killdice::formats
