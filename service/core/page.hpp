#pragma once

#include <string>
#include <variant>
#include <vector>

// What an answer shows to people: words and figures, worded and rounded but not laid out. Any of
// the text may be a user's own, so whoever draws it must keep it text.
namespace killdice::service {

struct Paragraph {
  std::string text;
  std::size_t indent = 0;
};

enum class Align { left, right };

struct Column {
  /// A line feed is where a heading is best broken. If all are empty there is no heading.
  std::string heading{};
  Align align = Align::left;
  /// In a fixed-width font: the least width, and the spaces before it.
  std::size_t width = 0;
  std::size_t gap = 2;
};

/// Text in columns.
struct Listing {
  /// A row may be shorter than the listing. Its last entry then runs on.
  using Row = std::vector<std::string>;

  std::vector<Column> columns;
  std::vector<Row> rows{};

  void add(Row row) { rows.push_back(std::move(row)); }
};

/// Lines whose breaks and indents are part of their meaning.
struct Lines {
  std::string text;
};

/// The space between two parts of a page.
struct Gap {};

using Page = std::vector<std::variant<Paragraph, Listing, Lines, Gap>>;

/// A parameter's name as a heading of two lines, broken after its section.
inline std::string parameter_heading(std::string name) {
  if (const std::size_t dot = name.find('.'); dot != std::string::npos) name.insert(dot + 1, "\n");
  return name;
}

}  // namespace killdice::service
