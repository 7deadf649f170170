// The views that wait for every cell, and then draw a document.

#include "service/commands/sweep/mean_charts.hpp"
#include "service/commands/sweep/present.hpp"
#include "service/commands/sweep/tables.hpp"
#include "service/core/document_of.hpp"
#include "sim/sweep/view.hpp"
#include "sim/terminal/document.hpp"

namespace killdice::sim {
namespace {

class SingleCellView : public View {
 public:
  explicit SingleCellView(const SweepPlan& plan) : plan_(plan) {}

  std::string text_of(const CellRow& row) override {
    if (!row.ran()) {
      service::Document document = service::opening_of(plan_, kTerminalStyle);
      document.sentence = "Skipped: " + row.reason;
      return terminal_text(document);
    }
    service::SweepTables tables(plan_);
    tables.add(row);
    const service::Answer answer{.tables = tables.take()};
    service::Document document =
        service::document_of(service::results_of(plan_.job_spec(), answer), kTerminalStyle);
    document.method.clear();  // the footer has more to say
    return terminal_text(document);
  }

 private:
  const SweepPlan& plan_;
};

class OddsCardView : public View {
 public:
  explicit OddsCardView(const SweepPlan& plan)
      : plan_(plan),
        means_(plan.grid, plan.metrics(), plan.measure.describe(plan.kind()), kTerminalStyle) {}

  std::string text_of(const CellRow& row) override {
    if (row.has_figures())
      means_.add(row.cell, estimate_to_show(row, plan_.interest(), means_.metric().is_yes_no()));
    return {};
  }

  std::string closing() override {
    for (std::size_t cell = 0; cell < plan_.grid.size(); ++cell) {
      if (!means_.estimate(cell)) means_.add_gap(cell, "");
    }
    service::Document document = service::opening_of(plan_, kTerminalStyle);
    document.figures.push_back(service::fine_cards(means_, kTerminalStyle));
    return terminal_text(document);
  }

 private:
  const SweepPlan& plan_;
  service::CellMeans means_;
};

}  // namespace

std::unique_ptr<View> single_cell_view(const SweepPlan& plan) {
  return std::make_unique<SingleCellView>(plan);
}

std::unique_ptr<View> odds_card_view(const SweepPlan& plan) {
  return std::make_unique<OddsCardView>(plan);
}

}  // namespace killdice::sim
