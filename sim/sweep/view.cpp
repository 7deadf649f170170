#include "sim/sweep/view.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "service/commands/sweep/inquiry.hpp"
#include "service/reading/read_fields.hpp"
#include "sim/terminal/text.hpp"

namespace killdice::sim {
namespace {

using model::InputError;

constexpr std::size_t kMostValueColumns = 40;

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

std::string title_text(const SweepPlan& plan) {
  const std::vector<std::size_t>& varied = plan.grid.varied();
  std::string changes;
  for (std::size_t i = 0; i < plan.kind().parameters.size(); ++i) {
    const model::Parameter& parameter = plan.kind().parameters[i];
    const model::Value& value = plan.grid.base().values()[i];
    if (value == parameter.default_value || std::count(varied.begin(), varied.end(), i) > 0)
      continue;
    changes += fmt::format("{}{}={}", changes.empty() ? "With " : ", ", parameter.name,
                           shortened(model::to_text(value), kMostValueColumns));
  }
  return paragraph(plan.title) + (changes.empty() ? "" : paragraph(changes)) +
         (plan.given() == nullptr ? "" : paragraph("Given " + plan.given()->text));
}

bool is_unnamed_test(const SweepPlan& plan) {
  const std::size_t own = plan.kind().metrics.size();
  if (plan.measure.metric < own) return false;
  const model::Expression& expression = plan.measure.expressions[plan.measure.metric - own];
  return expression.yes_no && expression.body.empty();
}

std::string measure_text(const SweepPlan& plan) {
  const model::Metric metric = plan.measure.describe(plan.kind());
  if (is_unnamed_test(plan)) return fmt::format("Chance that {}", metric.name);
  if (plan.measure.metric >= plan.kind().metrics.size()) return metric.name;
  if (!plan.kind().is_built_in()) return metric.name;  // its label says no more
  return fmt::format("{} ({})", metric.label, metric.name);
}

std::string usual_range(const CellRow& row, std::size_t metric) {
  const int low = analysis::percentile(row.outcome(), metric, 5);
  const int high = analysis::percentile(row.outcome(), metric, 95);
  return low == high ? std::to_string(low) : fmt::format("{} to {}", low, high);
}

}  // namespace killdice::sim
