#include "sim/sweep/view.hpp"

#include <fmt/core.h>

#include "service/commands/sweep/inquiry.hpp"
#include "service/reading/read_fields.hpp"

namespace killdice::sim {
namespace {

using model::InputError;

class CsvView : public View {
 public:
  explicit CsvView(const SweepPlan& plan) : plan_(plan) {}

  std::string opening() override { return formats::to_csv({service::cell_columns(plan_)}); }
  std::string text_of(const CellRow& row) override {
    std::string line;
    formats::append_csv(line, service::cell_record(plan_, row));
    return line;
  }

 private:
  const SweepPlan& plan_;
};

class JsonView : public View {
 public:
  explicit JsonView(const SweepPlan& plan) : plan_(plan), columns_(service::cell_columns(plan)) {}

  std::string opening() override { return "["; }
  std::string text_of(const CellRow& row) override {
    std::string line = "\n";
    formats::append_json(line, columns_, service::cell_record(plan_, row));
    return line;
  }
  std::string_view separator() const override { return ","; }
  std::string closing() override { return "\n]\n"; }

 private:
  const SweepPlan& plan_;
  std::vector<std::string> columns_;
};

}  // namespace

Presentation read_presentation(const Arguments& arguments, CommandLine& front,
                               const SweepPlan& plan) {
  const service::Request request = front.request_of(arguments);
  const Presentation presentation{read_format(arguments, plan.command == "sweep"),
                                  service::read_sort(request, plan), service::read_top(request)};
  if (presentation.format != Format::grid) return presentation;
  if (const std::size_t axes = plan.grid.axes().size(); axes < 2) {
    throw InputError(fmt::format(
        "--format: a grid needs two varied parameters, one down and one across, and this sweep has "
        "{}; give --vary twice",
        axes));
  }
  for (const char* option : {"--sort", "--top", "--shard"}) {
    if (!arguments.has(option)) continue;
    throw InputError(fmt::format(
        "--format: a grid shows every cell in its place; leave out {}, or choose another format",
        option));
  }
  return presentation;
}

std::unique_ptr<View> make_view(const SweepPlan& plan, const Presentation& presentation) {
  if (presentation.format == Format::csv) return std::make_unique<CsvView>(plan);
  if (presentation.format == Format::json) return std::make_unique<JsonView>(plan);
  if (presentation.format == Format::grid) return odds_card_view(plan);
  return plan.grid.axes().empty() ? single_cell_view(plan)
                                  : sweep_table_view(plan, presentation.sort);
}

}  // namespace killdice::sim
