#pragma once

#include <memory>
#include <optional>
#include <string>

#include "service/commands/sweep/cell_figures.hpp"
#include "sim/cli/command_line.hpp"
#include "sim/cli/options.hpp"

// The ways in which cells are shown on standard output.
namespace killdice::sim {

using service::CellRow;
using service::estimate_to_show;
using service::SweepPlan;

/// --format, --sort and --top.
struct Presentation {
  Format format = Format::table;
  /// The index of a metric.
  std::optional<std::size_t> sort{};
  std::optional<std::size_t> top{};
};

/// Throws InputError if they do not suit the plan.
Presentation read_presentation(const Arguments& arguments, CommandLine& front,
                               const SweepPlan& plan);

class View {
 public:
  virtual ~View() = default;

  virtual std::string opening() { return {}; }
  /// Cells come in order, but their text may be sorted or left out.
  virtual std::string text_of(const CellRow& row) = 0;
  virtual std::string_view separator() const { return {}; }
  virtual std::string closing() { return {}; }
};

/// The plan must outlive the view.
std::unique_ptr<View> make_view(const SweepPlan& plan, const Presentation& presentation);

/// One cell in full: every chance, distribution and item.
std::unique_ptr<View> single_cell_view(const SweepPlan& plan);
/// A line for each cell.
std::unique_ptr<View> sweep_table_view(const SweepPlan& plan, std::optional<std::size_t> sort);
/// The metric of interest over the first two axes, on a card for each step of any others.
std::unique_ptr<View> odds_card_view(const SweepPlan& plan);

}  // namespace killdice::sim
