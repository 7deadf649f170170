#include "sim/terminal/document.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "sim/terminal/table.hpp"

namespace killdice::sim {
namespace {

constexpr std::size_t kMostBarColumns = 30;
constexpr std::size_t kLeastBarColumns = 10;
constexpr std::size_t kMostStepColumns = 24;
/// Words in any column but the last are cut to this, so that one long entry spoils no other row.
constexpr std::size_t kMostWordColumns = 48;

std::string optional_paragraph(const std::string& text) {
  return text.empty() ? "" : paragraph(text);
}

/// Pads the figures of a column on the right, so that they line up at their margins. A range has
/// none, and reaches under the others'.
void line_up(std::vector<service::WordedRow>& rows, std::size_t column) {
  const auto margin_width = [](std::string_view figure) {
    return display_width(figure.substr(std::min(figure.find(" ±"), figure.size())));
  };
  std::size_t widest = 0;
  for (const service::WordedRow& row : rows)
    widest = std::max(widest, margin_width(row.entries.at(column)));
  for (service::WordedRow& row : rows) {
    std::string& figure = row.entries[column];
    if (figure.find(" to ") == std::string::npos) figure.append(widest - margin_width(figure), ' ');
  }
}

std::string text_of(service::WordedTable worded) {
  std::vector<Column> columns;
  for (const service::WordedColumn& column : worded.columns) {
    const std::size_t place = columns.size();
    columns.push_back({column.heading, column.words ? Align::left : Align::right});
    if (!column.words) line_up(worded.rows, place);
    if (!column.words || columns.size() == worded.columns.size()) continue;
    for (service::WordedRow& row : worded.rows)
      row.entries.at(place) = shortened(row.entries.at(place), kMostWordColumns);
  }
  columns.emplace_back();
  TextTable table(columns);
  for (const service::WordedRow& row : worded.rows) table.fit(row.entries);
  const std::size_t room = std::clamp(kPageColumns - std::min(kPageColumns, table.width()),
                                      kLeastBarColumns, kMostBarColumns);
  std::string lines = worded.rows.empty() ? "" : table.heading();
  for (service::WordedRow& row : worded.rows) {
    row.entries.push_back(std::isnan(row.bar) ? sparkline(row.spread, room) : bar(row.bar, room));
    lines += table.line(row.entries);
  }
  return optional_paragraph(worded.title) + lines + optional_paragraph(worded.note);
}

Column column_of(const std::string& heading) {
  return {shortened(harmless(heading), kMostStepColumns), Align::right};
}

/// In as many parts, one under another, as it takes to fit the page.
std::string text_of(const service::Squares& squares) {
  const std::vector<service::Step>& down = squares.down.steps;
  const std::vector<service::Step>& across = squares.across.steps;
  Column side{harmless(squares.down.heading), Align::right};
  side.width = display_width(side.heading);
  for (const service::Step& step : down)
    side.width = std::max(side.width, display_width(column_of(step.text).heading));
  const auto entry = [&](std::size_t row, std::size_t column) -> const std::string& {
    return squares.briefs[row * across.size() + column];
  };
  std::string text;
  for (std::size_t first = 0, end = 0; first < across.size(); first = end) {
    std::vector<Column> columns = {side};
    for (std::size_t used = side.gap + side.width; end < across.size(); ++end) {
      Column column = column_of(across[end].text);
      column.width = display_width(column.heading);
      for (std::size_t row = 0; row < down.size(); ++row)
        column.width = std::max(column.width, display_width(entry(row, end)));
      used += column.gap + column.width;
      if (used > kPageColumns && end > first) break;
      columns.push_back(column);
    }
    const TextTable table(columns);
    text += first > 0 ? "\n" : "";
    if (!squares.across.heading.empty())
      text += paragraph(squares.across.heading, 2 * side.gap + side.width);
    text += table.heading();
    for (std::size_t row = 0; row < down.size(); ++row) {
      TextTable::Row entries = {column_of(down[row].text).heading};
      for (std::size_t column = first; column < end; ++column)
        entries.push_back(entry(row, column));
      text += table.line(entries);
    }
  }
  return text;
}

std::string text_of(const service::Passage& passage) {
  if (!passage.is_prose) return passage.text;
  std::string text;
  std::istringstream lines(passage.text);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    text += paragraph(line.substr(indent), indent);
  }
  return text;
}

/// Blocks of lines, with an empty line between each and the next.
class Blocks {
 public:
  void add(const std::string& block) {
    if (!block.empty()) text_ += (text_.empty() ? "" : "\n") + block;
  }

  void add(const std::vector<service::WordedTable>& tables) {
    for (const service::WordedTable& table : tables) {
      if (!table.folded) add(text_of(table));
    }
  }

  void add(const service::Chart& chart) {
    const auto card_in = [](const auto& panel) {
      return std::get_if<service::Card>(&panel.drawing);
    };
    if (chart.folded || !std::all_of(chart.panels.begin(), chart.panels.end(), card_in)) return;
    add(paragraph(chart.title) + optional_paragraph(chart.subtitle));
    for (const service::Panel& panel : chart.panels)
      add(optional_paragraph(panel.title) + text_of(card_in(panel)->squares));
    add(optional_paragraph(chart.footnote));
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace

std::string terminal_text(const service::Document& document) {
  Blocks blocks;
  blocks.add(optional_paragraph(document.title) + optional_paragraph(document.changes));
  blocks.add(optional_paragraph(document.sentence));
  blocks.add(document.setting);
  for (const service::Passage& passage : document.passages) {
    if (!passage.folded) blocks.add(optional_paragraph(passage.title) + text_of(passage));
  }
  for (const service::Chart& chart : document.figures) blocks.add(chart);
  blocks.add(document.tables);
  for (const std::string& remark : document.remarks) blocks.add(paragraph(remark));
  blocks.add(optional_paragraph(document.method));
  return blocks.text();
}

}  // namespace killdice::sim
