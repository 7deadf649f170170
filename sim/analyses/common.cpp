#include "sim/analyses/common.hpp"

#include <fmt/core.h>

#include <utility>

#include "model/wording.hpp"
#include "sim/cli/print_result.hpp"
#include "sim/terminal/console.hpp"

namespace killdice::sim {

void Showing::print(formats::Table main, std::string_view text) const {
  main.records.resize(rows(main.records.size()));
  print_result(format, main, text);
}

Showing read_showing(const Arguments& arguments) {
  return {read_format(arguments), read_top(arguments)};
}

analysis::Effort read_effort(const Arguments& arguments, bool yes_no) {
  return {read_trials(arguments), read_precision(arguments, yes_no)};
}

JobSpec analysis_spec(std::string command, const model::Settings& settings, std::string title,
                      const model::Measure& measure, const runner::Method& method,
                      const analysis::Effort& effort, std::vector<std::string> files) {
  return {.command = std::move(command),
          .settings = settings,
          .title = std::move(title),
          .measure = measure,
          .method = method,
          .trials = effort.trials,
          .precision = effort.precision,
          .files = std::move(files)};
}

void note_if_short(bool short_of_precision) {
  if (short_of_precision) note("the cap on trials came before --precision; raise --trials");
}

void note_idle(const std::vector<std::string>& parameters, const model::Metric& metric) {
  if (parameters.empty()) return;
  note(fmt::format("{} changed nothing in {}", model::list_of(parameters, "and"), metric.name));
}

}  // namespace killdice::sim
