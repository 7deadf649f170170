#pragma once

#include <string>
#include <vector>

#include "service/core/chart.hpp"

// An answer for people: worded and rounded, but not laid out. The terminal, the report and the page
// each draw it, and know no command. Any text may be a user's own, and must stay text.
namespace killdice::service {

struct WordedColumn {
  /// A line feed is where it is best broken.
  std::string heading{};
  /// Words are set to the left, and figures to the right.
  bool words = false;
};

struct WordedRow {
  /// One for each column.
  std::vector<std::string> entries;
  Setting set{};
  /// A small picture for the end of the row, where no figure shows it: a bar of this share of its
  /// room, or else a column of each of these heights.
  double bar = kNone;
  std::vector<double> spread{};
};

struct WordedTable {
  std::string title{};
  /// If no column has a heading, the table has none.
  std::vector<WordedColumn> columns{};
  /// A table with no rows is only its note.
  std::vector<WordedRow> rows{};
  std::string note{};
  /// Whether it starts folded away. A terminal leaves it out.
  bool folded = false;

  void add(std::vector<std::string> entries) { rows.push_back({std::move(entries)}); }
};

/// Lines whose breaks and indents are part of their meaning.
struct Passage {
  std::string title{};
  std::string text{};
  bool folded = false;
  /// Each line is a paragraph, which a terminal may break between words at its own indent.
  bool is_prose = false;
};

struct Force {
  std::string label;
  std::string value;
  /// Whether it was changed or varied.
  bool unusual = false;
};

/// A group of the parameters that come before the rest.
struct Forces {
  std::string title;
  std::string note{};
  std::vector<Force> entries{};
};

/// What was played, for a reader who did not ask the question.
struct Background {
  /// The designer's own text.
  std::string description{};
  /// A sentence on the assumed rules, if there are any.
  std::string assumed{};
  std::vector<Forces> forces{};
  /// All that differs from the defaults.
  std::vector<WordedTable> changes{};
  /// Every rule's value.
  std::vector<WordedTable> rules{};
  /// The rules files.
  std::vector<Passage> files{};
};

struct Document {
  std::string title{};
  /// "With Defending HMGs = 4", if anything was changed.
  std::string changes{};
  /// The answer in a sentence or two.
  std::string sentence{};
  /// The trials behind the figures, and what a margin is.
  std::string method{};
  /// Tables that the findings cannot be read without, such as how two scenarios differ.
  std::vector<WordedTable> setting{};
  std::vector<Passage> passages{};
  /// The weightiest first.
  std::vector<Chart> figures{};
  std::vector<WordedTable> tables{};
  /// Paragraphs that follow the tables.
  std::vector<std::string> remarks{};
  Background background{};
};

}  // namespace killdice::service
