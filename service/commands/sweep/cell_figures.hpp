#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "service/commands/sweep/cell_row.hpp"

// What a chart of one finished cell shows.
namespace killdice::service {

/// A metric's mean. Exact odds are 100% only if the other answer has no chance at all.
analysis::Estimate estimate_to_show(const CellRow& row, std::size_t metric, bool yes_no);

/// What follows a mean: "about 6 times in 10", "men on average". It may be empty.
std::string gloss_of(const model::Metric& metric, double mean);

/// "That happens 12.5% ±0.1 of the time", of the test that the cell is given; empty if it has none.
std::string fitting_text(const CellRow& row);

/// Neighbouring values of a metric, taken together.
struct Bin {
  int low = 0;
  int high = 0;
  std::uint64_t count = 0;
  double probability = 0;
};

Bin bin_of(const analysis::Frequency& value);

/// Even bins, `most` at most, from the lowest value that occurred to the highest.
std::vector<Bin> even_bins(const CellRow& row, std::size_t metric, std::size_t most);

/// A bin for each value that occurred, however far apart they lie, unless they are more than
/// `most`.
std::vector<Bin> chart_bins(const CellRow& row, std::size_t metric, std::size_t most);

/// Each bin with all those above it added in.
std::vector<Bin> tails_of(std::vector<Bin> bins);

/// "3", "4-7", or "4 to 7" if some of the bins are negative.
std::string bin_label(const Bin& bin, const std::vector<Bin>& bins);

/// Exact odds are not called certain on the strength of a sum.
analysis::Estimate chance_of(const CellRow& row, const Bin& bin);

}  // namespace killdice::service
