#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "service/core/content.hpp"

// What the analyses share in wording their tables and figures.
namespace killdice::service {

/// "45% to 65%", or "at least 2" if the other bound is missing or infinite.
std::string bounds_text(const model::Metric& metric, double low, double high);

/// From a row's `low` and `high`.
Band bounds_in(const Rows& row);

/// From a row's column `mean`, and the interval in the columns that begin with `stem`.
analysis::Estimate read_estimate(const Rows& row, std::optional<std::uint64_t> trials,
                                 const std::string& mean = "estimate",
                                 const std::string& stem = "ci");

/// A count among the details. Empty if there is none of that name.
std::optional<std::uint64_t> count_detail(const Results& results, std::string_view name);

/// Renames the column of a parameter that has the name of one of the table's own. Such a table is
/// never handed on, but its answer is still worded from it.
formats::Table with_distinct_columns(formats::Table table);

/// A parameter's value in a row: as it is typed where names are wanted, and otherwise in words.
std::string value_entry(const Rows& row, const std::string& column, const Style& style);

/// A parameter's heading for a column, which breaks after the section of a name.
std::string column_heading(const model::Parameter& parameter, const Style& style);

/// A name, or a label in quotes, to stand in a sentence.
template <class Named>
std::string mention(const Named& named, const Style& style) {
  return style.names ? named.name : "“" + named.label + "”";
}

/// As `Style::cut`, where a terminal that has not been told how many rows to show has `usual`.
void cut_rows(WordedTable& table, const std::string& file, Style style,
              std::size_t usual = std::numeric_limits<std::size_t>::max());

/// Whether a scale runs from 0% to 100%. If every chance is small, that would flatten them all.
bool spans_every_chance(const model::Metric& metric, double highest);

/// Those of the keys whose tones the chart's intervals or their bands have.
std::vector<Key> keys_in_use(const Chart& chart, std::vector<Key> keys);

}  // namespace killdice::service
