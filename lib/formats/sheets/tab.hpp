#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace killdice::formats {

/// A CSV file or one tab of a workbook, as the texts of its cells.
struct Tab {
  struct Row {
    /// As the spreadsheet shows it, from 1.
    int number = 0;
    /// With no spaces round them.
    std::vector<std::string_view> cells{};

    std::string_view operator[](std::size_t column) const {
      return column < cells.size() ? cells[column] : "";
    }
  };

  /// Empty for CSV.
  std::string name{};
  bool is_hidden = false;
  /// For a workbook, 0: its rows have no length that could be wrong.
  char separator = 0;
  /// Those that hold anything, in order.
  std::vector<Row> rows{};

  /// Gives a view that lasts as long as this does.
  std::string_view keep(std::string text) { return texts_->emplace_back(std::move(text)); }
  /// Throws InputError if it is past a limit, as soon as that is sure.
  void add(Row row);

 private:
  std::shared_ptr<std::deque<std::string>> texts_ = std::make_shared<std::deque<std::string>>();
  std::size_t bytes_ = 0;
};

/// Splits text by whichever separator it has. The text must outlive the tab. Throws InputError,
/// beginning with `origin`.
Tab split_into_cells(std::string_view text, const std::string& origin);

}  // namespace killdice::formats
