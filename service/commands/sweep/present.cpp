#include "service/commands/sweep/present.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "service/commands/sweep/distribution_charts.hpp"
#include "service/commands/sweep/mean_charts.hpp"
#include "service/commands/sweep/parts.hpp"
#include "service/core/background.hpp"
#include "service/wording/numbers.hpp"
#include "service/wording/steps.hpp"
#include "service/wording/terms.hpp"

namespace killdice::service {
namespace {

/// Says of each varied parameter that it was varied and how, or else its one value in every cell.
void add_swept_values(const analysis::Grid& grid, Content& content) {
  for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
    const model::Axis& own = grid.axes()[axis];
    for (std::size_t column = 0; column < own.parameters.size(); ++column) {
      const std::string& name = grid.base().kind().parameter(own.parameters[column]).name;
      const bool changes = changes_along(grid, axis, column);
      content.values[name] = changes ? kVaried : value_words(grid.value(axis, 0, column));
      if (!changes) continue;
      std::vector<model::Value> values(own.steps());
      for (std::size_t step = 0; step < values.size(); ++step)
        values[step] = grid.value(axis, step, column);
      content.spans[name] = span_words(values);
    }
  }
}

std::string sweep_effort(const CellMeans& means, bool is_given) {
  const std::uint64_t fewest = means.fewest_trials().value_or(0);
  const std::uint64_t most = means.most_trials().value_or(0);
  return fmt::format(
      "From {}{}{}{}.", fewest < most ? grouped(fewest) + " to " : "", grouped_count(most, "trial"),
      is_given ? " that fit" : "",
      means.layout().axes().empty() ? "" : " in each cell, which is one combination of settings");
}

std::vector<Chart> scenery_of_first_cell(const Swept& swept) {
  const CellMeans& means = swept.means();
  const std::size_t cell = means.first_cell().value_or(0);
  return scenery_charts(swept.results(), {items_in(swept, cell), means.layout().describe(cell),
                                          means.chance_margin_note()});
}

}  // namespace

Content present_sweep(const Results& results, const Style& style) {
  const Swept swept(results, style);
  const CellMeans& means = swept.means();
  const std::size_t axes = means.layout().axes().size();
  const std::string given = results.fact("given");
  Content content{.has_scenery = true};
  add_swept_values(means.grid(), content);
  if (means.first_cell()) {
    if (!results.is_exact) content.effort = sweep_effort(means, !given.empty());
    std::vector<Chart> scenery =
        style.figures ? scenery_of_first_cell(swept) : std::vector<Chart>{};
    if (axes == 0) {
      add_one_cell(swept, style, std::move(scenery), content);
    } else {
      content.sentence = means.summary().sentence();
      content.tables = cell_tables(swept, style);
      content.figures = axes == 1 ? charts_along_a_line(swept, style, std::move(scenery))
                                  : std::vector{mean_charts(means, style), std::move(scenery)};
    }
    if (WordedTable reasons = reasons_table(results, style); !reasons.rows.empty()) {
      reasons.folded = !style.figures;  // the terminal has them as notes
      content.tables.push_back(std::move(reasons));
    }
  }
  if (!given.empty()) content.sentence = given_sentence(given, content.sentence);
  return content;
}

Document opening_of(const SweepPlan& plan, const Style& style) {
  const Answer none;
  Content content;
  for (const std::string& name : plan.grid.varied_names()) content.mark_varied(name);
  Document opening{plan.title, changes_sentence(results_of(plan.job_spec(), none), content, style)};
  if (const model::Expression* given = plan.given())
    opening.changes += (opening.changes.empty() ? "Given " : ", given ") + given->text;
  return opening;
}

std::vector<std::string> sure_figures(const SweepPlan& plan) {
  const std::size_t axes = SweepLayout(plan.grid).axes().size();
  std::vector<std::string> names = mean_chart_names(axes);
  if (axes > 1) return names;
  const std::vector<model::Metric> metrics = plan.metrics();
  const auto is_among_endings = [&](const model::Metric& metric) {
    return axes == 0 ? metric.is_yes_no() : metric.type == model::MetricType::ending;
  };
  if (std::any_of(metrics.begin(), metrics.end(), is_among_endings)) names.emplace_back(kEndings);
  if (const model::Metric& interest = metrics[plan.interest()]; !interest.is_yes_no())
    names.push_back(distribution_name(interest, axes == 0));
  return names;
}

}  // namespace killdice::service
