#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace killdice::formats {

/// One field, as it stands in the file but for its quotes and the spaces round it.
struct CsvField {
  std::string_view raw;
  bool quoted = false;

  /// With doubled quotes made single, and line feeds for all line ends.
  std::string text() const;
};

/// Reads RFC 4180 with any separator and any line ends, and copies nothing.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// Moves to the next row that holds anything, or returns false. Throws InputError for a quote
  /// that never closes, and for a row or a field past the limits.
  bool next();

  const std::vector<CsvField>& fields() const { return fields_; }
  /// The line that the row starts on, from 1.
  std::size_t line() const { return line_; }
  /// Its number as a spreadsheet shows it, which a line end inside quotes does not add to.
  std::size_t row() const { return row_; }
  char separator() const { return separator_; }

 private:
  void read_row();
  bool read_quoted();
  void read_bare();
  bool ends_field(char c) const { return c == separator_ || c == '\n' || c == '\r'; }
  std::size_t after_blanks(std::size_t place) const;

  std::string_view rest_;
  char separator_;
  std::vector<CsvField> fields_;
  std::size_t line_ = 1;
  std::size_t next_line_ = 1;
  std::size_t row_ = 0;
};

}  // namespace killdice::formats
