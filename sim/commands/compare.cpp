#include "analysis/compare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/wording.hpp"
#include "sim/analyses/common.hpp"
#include "sim/analyses/figures.hpp"
#include "sim/analyses/job_player.hpp"
#include "sim/cli/inputs.hpp"
#include "sim/commands/commands.hpp"
#include "sim/terminal/numbers.hpp"
#include "sim/terminal/table.hpp"

namespace killdice::sim {
namespace {

using analysis::Difference;
using Differences = std::vector<Difference>;

constexpr const char* kCompareFile = "compare.csv";

/// One of the two scenarios. Its title gains its own changes, which may be all that tells it apart.
formats::ScenarioFile read_side(const Arguments& arguments, std::size_t positional,
                                std::string_view option) {
  formats::ScenarioFile side = read_scenario(arguments, positional);
  const model::Kind& kind = side.settings.kind();
  std::vector<std::string> changed;
  for (const model::Change& change : read_changes(arguments, kind, option)) {
    side.settings.set(change.parameter, change.value);
    changed.push_back(kind.parameters[change.parameter].name + " = " +
                      model::to_text(change.value));
  }
  if (!changed.empty()) side.title += ", with " + model::list_of(changed, "and");
  return side;
}

formats::Table file_table(const Differences& differences) {
  formats::Table table{{"metric", "a", "b", "difference", "ci_low", "ci_high", "differs"}};
  for (const Difference& row : differences) {
    formats::Record record = {row.metric.name, row.a.mean, row.b.mean, row.difference};
    add_interval(record, row.interval);
    record.emplace_back(std::string(row.differs ? "yes" : "no"));
    table.records.push_back(std::move(record));
  }
  return table;
}

Scale scale_of(const Difference& row) {
  return {row.metric.is_yes_no(), percent_decimals(std::min(row.a.trials, row.b.trials))};
}

std::string level_text(const Difference& row, const analysis::Estimate& side) {
  return figure_of(side, row.metric.is_yes_no()).value;
}

std::string interval_text(const Difference& row) {
  if (!row.interval || !row.a.trials) return {};
  const Scale scale = scale_of(row);
  return scale.change(row.interval->low) + " to " + scale.change(row.interval->high);
}

std::string measure_sentence(const Difference& row) {
  const Scale scale = scale_of(row);
  if (row.differs) {
    return fmt::format("{} is {}{} {} in b than in a: {} against {}.", row.metric.name,
                       scale.size(row.difference), scale.unit(),
                       row.difference > 0 ? "higher" : "lower", level_text(row, row.b),
                       level_text(row, row.a));
  }
  if (!row.a.trials)
    return fmt::format("{} is {} in both.", row.metric.name, level_text(row, row.a));
  if (!row.interval) return fmt::format("One trial cannot show a change in {}.", row.metric.name);
  return fmt::format("No change in {} can be told from the luck of the dice: it could be {}{}.",
                     row.metric.name, interval_text(row), scale.unit());
}

std::string answer_of(const Differences& differences, std::size_t measure) {
  const Difference& chief = differences[measure];
  const auto others =
      std::count_if(differences.begin(), differences.end(),
                    [&](const Difference& row) { return row.differs && &row != &chief; });
  const std::string rest =
      others == 0 ? "No other metric differs."
                  : fmt::format("{} of the other {} metrics {}.", others, differences.size() - 1,
                                others == 1 ? "differs" : "differ");
  return measure_sentence(chief) + " " + rest;
}

std::string table_text(const Differences& differences, std::size_t rows) {
  const Difference& first = differences.front();
  TextTable table({{"metric"},
                   {"a", Align::right},
                   {"b", Align::right},
                   {"b minus a", Align::right},
                   {first.a.trials ? "could be" : "", Align::right},
                   {"differs"}});
  for (std::size_t i = 0; i < rows; ++i) {
    const Difference& row = differences[i];
    const Scale scale = scale_of(row);
    table.add({row.metric.name, level_text(row, row.a), level_text(row, row.b),
               scale.change(row.difference), interval_text(row), row.differs ? "yes" : "no"});
  }
  const std::string method =
      first.a.trials && first.b.trials
          ? fmt::format("Played {} of a and {} of b. The intervals hold jointly at 95%.",
                        grouped_count(*first.a.trials, "trial"), grouped(*first.b.trials))
          : "The odds are exact.";
  return table.text() + "\n" + paragraph("A change in a chance is in points. " + method);
}

ExitCode run_compare(const Arguments& arguments, const std::stop_token& stop) {
  const formats::ScenarioFile a = read_side(arguments, 0, "--set-a");
  const formats::ScenarioFile b = read_side(arguments, 1, "--set-b");
  const model::Measure measure = read_measure(arguments, a.settings.kind());
  const analysis::Effort effort =
      read_effort(arguments, measure.describe(a.settings.kind()).is_yes_no());
  const analysis::CompareQuestion question{a.settings, b.settings, measure, effort};
  const runner::Method method = read_method(arguments);
  const Showing showing = read_showing(arguments);
  analysis::require_answerable(question, method);

  JobSpec spec =
      analysis_spec("compare", a.settings, a.title, measure, method, effort, {kCompareFile});
  spec.other_inputs.add(b.settings);
  Job job(arguments, std::move(spec), stop);
  JobExecutor executor(job, method);
  const analysis::Comparison found = analysis::compare(question, executor);

  const std::string answer = answer_of(found.differences, measure.metric);
  const formats::Table table = file_table(found.differences);
  showing.print(table, paragraph(answer) + "\n" + paragraph("a: " + a.title) +
                           paragraph("b: " + b.title) + "\n" +
                           table_text(found.differences, showing.rows(table.records.size())));
  note_if_short(found.short_of_precision);
  job.finish({{kCompareFile, table}}, {{"answer", answer}, {"a", a.title}, {"b", b.title}});
  return ExitCode::done;
}

}  // namespace

Command compare_command() {
  return {"compare",
          "Did my change do anything?",
          {"killdice compare wall-game2 my-wall.toml",
           "killdice compare wall-game2 wall-game2 --set-b defender.hmg=3"},
          {scenario_positional("A"), scenario_positional("B")},
          with_job_options(
              {option::set().with_help("Override a parameter in both scenarios; repeatable"),
               {"--set-a", "NAME=VALUE", "Override a parameter in A only; repeatable", true},
               {"--set-b", "NAME=VALUE", "Override a parameter in B only; repeatable", true},
               option::metric(),
               option::trials().with_help("Trials of each scenario (default 1M)"),
               option::precision().with_help(
                   "Know the change in --metric to within E; --trials is the cap"),
               option::format(),
               option::top()}),
          run_compare};
}

}  // namespace killdice::sim
