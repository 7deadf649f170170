#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "analysis/statistics.hpp"

// Figures as people read them. None is shown as 0% or 100% unless it is exactly that.
namespace killdice::service {

/// No figure is shown to more decimal places than this.
constexpr int kMostDecimals = 6;

/// "58.99%", or "<0.01%" and ">99.99%" for what would round to an end.
std::string percent_text(double probability, int decimals = 2);

/// The decimals of a percentage that so many trials can support; exact odds have no trials.
int percent_decimals(std::optional<std::uint64_t> trials);

/// An estimate in two parts, for two columns of a table.
struct Figure {
  /// "58.99%" or "6.487".
  std::string value;
  /// "±0.10", the longer arm of the interval rounded up. Empty if there is none to show.
  std::string margin{};

  std::string text() const { return margin.empty() ? value : value + " " + margin; }
};

/// A rare chance gets the decimals that it needs. One that never came up in the trials, or always
/// did, is given as the bound that they support: "<0.0004%".
Figure figure_of(const analysis::Estimate& estimate, bool yes_no);

/// As `figure_of`, but every chance has the same decimals, so that a column of them lines up.
Figure column_figure_of(const analysis::Estimate& estimate, bool yes_no);

/// Whether an average is a whole number, with no margin that reaches past its last decimal.
bool is_whole(const analysis::Estimate& estimate);

/// As `figure_of`, but such an average has no decimals: "6", and not "6.000".
Figure plain_figure_of(const analysis::Estimate& estimate, bool yes_no);

/// To so many decimals. What rounds to 0 has no sign.
std::string decimal_text(double number, int decimals);

/// `decimals`, or none for a figure whose margin is in the thousands.
int decimals_within(double margin, int decimals);

/// "±0.3", rounded up; empty for no margin at all.
std::string margin_text(double margin, int decimals);

/// A chance in a hundred, as a card rounds it.
double whole_percent(double chance);

/// For a square of a card or a map: "59", "<1" or ">99" for a chance, and "6.5" for an average.
std::string card_text(double mean, bool yes_no);

/// The least of 1, 2, 5, 10, 20, 50… that is no less than `least`.
std::size_t round_up_to_1_2_5(std::size_t least);

/// "1,000,000".
std::string grouped(std::uint64_t count);

/// "1 trial", "1,000 trials".
std::string grouped_count(std::uint64_t count, std::string_view noun);

/// "312 million", to three figures.
std::string rounded_count(double count);

/// "4 ms", "2.5 s", "3 min 20 s", "2 h 5 min", "3 days".
std::string duration_text(double seconds);

}  // namespace killdice::service
