#include "formats/records.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "formats/json_string.hpp"
#include "formats/numeral.hpp"
#include "formats/text.hpp"

namespace killdice::formats {
namespace {

/// Between these sizes a number is written with no exponent.
constexpr double kSmallestPlain = 1e-5;
constexpr double kLargestPlain = 1e21;
constexpr std::size_t kNumberBytes = 40;

template <class Number, class... Format>
void append_number(std::string& out, Number number, Format... format) {
  std::array<char, kNumberBytes> digits;
  const char* end =
      std::to_chars(digits.data(), digits.data() + kNumberBytes, number, format...).ptr;
  out.append(digits.data(), end - digits.data());
}

void append_finite(std::string& out, double number) {
  const double size = std::abs(number);
  if (size == 0) {
    out += '0';
  } else if (size >= kSmallestPlain && size < kLargestPlain) {
    append_number(out, number, std::chars_format::fixed);
  } else {
    append_number(out, number, std::chars_format::scientific);
  }
}

/// A semicolon or a tab is quoted too, because some spreadsheets split at them.
bool needs_quotes(std::string_view text) {
  for (const char c : text) {
    if (c == ',' || c == '"' || c == ';' || is_control(c)) return true;
  }
  return false;
}

/// A spreadsheet that splits at semicolons or tabs sees no quotes in the middle of a line. For it,
/// a cell starts after each of these.
bool starts_a_cell(std::string_view text, std::size_t at) {
  return at == 0 || contains(";\t\n\r", text.substr(at - 1, 1));
}

/// Whether a cell that started so could be taken for a formula, or has an apostrophe of its own.
bool needs_apostrophe(std::string_view rest, bool is_first) {
  return !rest.empty() && contains(is_first ? "=+-@'\t\r" : "=+-@'\"", rest.substr(0, 1));
}

void append_csv_text(std::string& out, std::string_view text) {
  if (!needs_quotes(text)) {
    if (needs_apostrophe(text, true)) out += '\'';
    out += text;
    return;
  }
  out += '"';
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (starts_a_cell(text, at) && needs_apostrophe(text.substr(at), at == 0)) out += '\'';
    out.append(text[at] == '"' ? 2 : 1, text[at]);
  }
  out += '"';
}

enum class Format { csv, json };

/// Appends any field, or any value in one.
template <Format format>
struct Writer {
  static constexpr bool kCsv = format == Format::csv;
  std::string& out;

  void operator()(std::monostate /*undefined*/) const {
    if (!kCsv) out += "null";
  }
  void operator()(bool flag) const { out += flag ? "true" : "false"; }
  void operator()(int whole) const { append_number(out, whole); }
  void operator()(std::uint64_t count) const { append_number(out, count); }
  void operator()(double number) const {
    std::isfinite(number) ? append_finite(out, number) : (*this)(std::monostate{});
  }
  void operator()(const std::string& text) const {
    kCsv ? append_csv_text(out, text) : append_quoted(out, text);
  }
  void operator()(const model::Value& value) const { std::visit(*this, value); }

  template <class Item>
  void operator()(const std::vector<Item>& items) const {
    out += kCsv ? "\"[" : "[";
    for (const Item& item : items) {
      if (&item != items.data()) out += ',';
      Writer<Format::json>{out}(item);
    }
    out += kCsv ? "]\"" : "]";
  }
};

}  // namespace

Field own_field(const std::string& entry) {
  if (entry.empty()) return {};
  const std::optional<Numeral> numeral = read_numeral(entry);
  if (!numeral || !std::isfinite(numeral->value())) return entry;
  std::string written;
  append_finite(written, numeral->value());
  return written == entry ? Field(numeral->value()) : Field(entry);
}

std::string without_apostrophes(std::string_view text) {
  std::string meant;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool was_added = text[at] == '\'' && starts_a_cell(text, at) &&
                           needs_apostrophe(text.substr(at + 1), at == 0);
    if (!was_added) meant += text[at];
  }
  return meant;
}

void append_csv_header(std::string& out, std::span<const std::string> columns) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (i > 0) out += ',';
    append_csv_text(out, columns[i]);
  }
  out += '\n';
}

void append_csv(std::string& out, std::span<const Field> record) {
  for (std::size_t i = 0; i < record.size(); ++i) {
    if (i > 0) out += ',';
    std::visit(Writer<Format::csv>{out}, record[i]);
  }
  out += '\n';
}

void append_json(std::string& out, std::span<const std::string> columns,
                 std::span<const Field> record) {
  out += '{';
  for (std::size_t i = 0; i < record.size(); ++i) {
    if (i > 0) out += ',';
    append_quoted(out, columns[i]);
    out += ':';
    std::visit(Writer<Format::json>{out}, record[i]);
  }
  out += '}';
}

std::string to_csv(const Table& table) {
  std::string out;
  append_csv_header(out, table.columns);
  for (const Record& record : table.records) append_csv(out, record);
  return out;
}

std::string to_json(const Table& table) {
  std::string out = "[";
  for (const Record& record : table.records) {
    out += out.size() > 1 ? ",\n" : "\n";
    append_json(out, table.columns, record);
  }
  return out + "\n]\n";
}

}  // namespace killdice::formats
