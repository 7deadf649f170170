#include "sim/terminal/table.hpp"

#include <algorithm>
#include <utility>

namespace killdice::sim {
namespace {

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    lines.emplace_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

}  // namespace

TextTable::TextTable(std::vector<Column> columns) : columns_(std::move(columns)) {
  for (Column& column : columns_) {
    for (const std::string& part : lines_of(column.heading)) {
      column.width = std::max(column.width, display_width(part));
    }
  }
}

void TextTable::fit(const Row& row) {
  for (std::size_t i = 0; i < row.size(); ++i)
    columns_.at(i).width = std::max(columns_.at(i).width, display_width(harmless(row[i])));
}

std::string TextTable::heading() const {
  std::vector<Row> rows;  // from the bottom up, since short headings stand on the last line
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const std::vector<std::string> parts = lines_of(columns_[i].heading);
    rows.resize(std::max(rows.size(), parts.size()), Row(columns_.size()));
    for (std::size_t up = 0; up < parts.size(); ++up) rows[up][i] = parts[parts.size() - 1 - up];
  }
  std::string lines;
  for (const Row& row : rows) lines.insert(0, line(row));
  return lines;
}

std::string TextTable::line(const Row& row) const {
  std::string shown;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const Column& column = columns_.at(i);
    shown.append(column.gap, ' ').append(padded(harmless(row[i]), column.width, column.align));
  }
  shown.erase(shown.find_last_not_of(' ') + 1);
  return shown + '\n';
}

std::size_t TextTable::width() const {
  std::size_t total = 0;
  for (const Column& column : columns_) total += column.gap + column.width;
  return total;
}

}  // namespace killdice::sim
