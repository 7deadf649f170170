#include "service/saved/csv_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "formats/csv_reader.hpp"

namespace killdice::service {
namespace {

bool has_odd_quotes(const std::string& text) {
  return text.find('"') != std::string::npos && std::count(text.begin(), text.end(), '"') % 2 == 1;
}

class CsvRows : public Rows {
 public:
  CsvRows(std::string file, std::unique_ptr<std::istream> stream)
      : Rows(std::move(file)), stream_(std::move(stream)) {
    if (!read_row({})) throw DamagedResults(file_ + " is empty");
    for (const formats::CsvField& heading : row_.fields())
      columns_.push_back(formats::without_apostrophes(heading.text()));
  }

  bool next() override { return read_row({}); }

  bool next_with(std::string_view column, std::string_view wanted) override {
    const std::size_t place = place_of(column);
    // Most lines need not be split. Whatever comes before a quote or a break is written as it is.
    const std::string_view sure = wanted.substr(0, wanted.find_first_of("\";\t\n\r"));
    while (read_row(sure)) {
      if (text_at(place) == wanted) return true;
    }
    return false;
  }

 private:
  std::string text_at(std::size_t column) const override {
    return formats::without_apostrophes(row_.fields()[column].text());
  }

  std::optional<double> figure_at(std::size_t column) const override {
    const std::string_view text = row_.fields()[column].raw;
    if (text.empty()) return std::nullopt;
    double number = 0;
    const auto [stop, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc() || stop != text.data() + text.size() || !std::isfinite(number))
      refuse_as_no_number(column);
    return number;
  }

  bool read_line() {
    if (!std::getline(*stream_, line_)) {
      if (stream_->bad()) throw DamagedResults(file_ + " could not be read to its end");
      return false;
    }
    // A quoted field may run over several lines.
    std::string more;
    for (bool open = has_odd_quotes(line_); open && std::getline(*stream_, more);
         open = !has_odd_quotes(more)) {
      line_.append("\n").append(more);
    }
    return true;
  }

  bool read_row(std::string_view holding) {
    while (read_line()) {
      if (line_.find(holding) == std::string::npos) continue;
      row_ = formats::CsvReader(line_, ',');
      if (!row_.next()) continue;
      if (!columns_.empty() && row_.fields().size() != columns_.size())
        throw DamagedResults(fmt::format("a row of {} does not match its headings", file_));
      return true;
    }
    return false;
  }

  std::unique_ptr<std::istream> stream_;
  std::string line_;
  /// Its fields point into the line.
  formats::CsvReader row_{{}, ','};
};

}  // namespace

std::unique_ptr<Rows> csv_rows(std::string file, std::unique_ptr<std::istream> stream) {
  return std::make_unique<CsvRows>(std::move(file), std::move(stream));
}

}  // namespace killdice::service
