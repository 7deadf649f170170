#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/sensitivity.hpp"
#include "formats/records.hpp"
#include "service/commands/sensitivity/command.hpp"
#include "service/core/answer.hpp"
#include "service/core/content.hpp"
#include "service/wording/scale.hpp"

namespace killdice::service {

/// A figure in a row's `column`, with the interval in the columns that begin with `stem`.
std::optional<analysis::Figure> read_figure(const Rows& row, const std::string& column,
                                            const std::string& stem);

/// A Sobol index: "76.2%" and "±0.3".
Figure share_figure(const analysis::Figure& share, int decimals = 1);

/// A parameter that was varied, and what it does.
struct StudiedRule {
  model::Parameter parameter;
  /// One of each for each of the influence's effects.
  std::vector<model::Value> values{};
  std::vector<std::string> entries{};
  analysis::Influence influence{};
};

/// A sensitivity analysis as its tables tell it, with the figures that more than one part of its
/// answer gives. The arguments must outlive it.
struct Study {
  Study(const Results& found, const Style& wanted);

  /// For a figure of the spread, all of which have the one margin.
  std::string level(double mean) const;
  /// The metric as the scenario stands; empty if that cannot be played.
  std::string scenario_text() const;
  Figure swing(const analysis::Influence& influence) const;
  /// "Swing (points)".
  std::string change_heading(const std::string& what) const;
  /// A parameter's value, cut to what a column has room for.
  std::string short_value(const std::string& entry) const;
  /// Whether the spread's margin is known. If it is not, the spread is given no numbers.
  bool has_margin() const;

  const Results& results;
  const Style& style;
  const model::Metric& metric;
  Scale scale;
  /// The values are the plausible readings, and not the user's own.
  bool is_of_readings;
  /// The combinations are Sobol points, and not the whole grid.
  bool is_sample;
  /// For each combination; empty for exact odds.
  std::optional<std::uint64_t> trials;
  analysis::Spread spread;
  analysis::Estimate scenario;
  /// The highest total index first.
  std::vector<StudiedRule> rules;
};

/// How far the answer moves, which rules matter, and what each does.
Chart readings_chart(const Study& study);
Chart indices_chart(const Study& study);
Chart rule_effects_chart(const Study& study);

/// Worth means little between rules, so for the plausible readings it is folded away unless a unit
/// was asked for.
bool shows_worth(const Study& study);

/// What each step is worth.
WordedTable steps_table(const Study& study);

/// Why a worth is missing or not to be trusted; empty if all is well. `unit_field` is what the user
/// would choose another unit with.
std::string worth_warning(const Study& study, const std::string& unit_field);

/// The entries under `monotone`, in the order of `Trend`. Words and lists have none.
inline constexpr std::array kMonotone = {"up", "down", "no"};

/// The main one is first.
std::vector<NamedTable> sensitivity_files(const analysis::Grid& grid, const model::Metric& metric,
                                          const analysis::Sensitivity& found);

}  // namespace killdice::service
