#include "analysis/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "model/wording.hpp"
#include "sim/analyses/common.hpp"
#include "sim/analyses/figures.hpp"
#include "sim/analyses/job_player.hpp"
#include "sim/analyses/junit.hpp"
#include "sim/cli/inputs.hpp"
#include "sim/commands/commands.hpp"
#include "sim/terminal/console.hpp"
#include "sim/terminal/numbers.hpp"
#include "sim/terminal/table.hpp"

namespace killdice::sim {
namespace {

using analysis::Checked;
using analysis::Claim;
using analysis::Verdict;

constexpr const char* kCheckFile = "check.csv";
/// In the order of `Verdict`.
constexpr std::array<const char*, 3> kVerdicts = {"pass", "fail", "unsure"};

struct Inputs {
  std::vector<Claim> claims;
  std::vector<std::string> titles;
};

/// A claim and what came of it.
struct Row {
  const Claim& claim;
  const Checked& checked;
  model::Metric metric;

  bool passed() const { return checked.verdict == Verdict::inside; }
  std::string verdict() const { return kVerdicts[static_cast<std::size_t>(checked.verdict)]; }
  std::string found() const { return figure_of(checked.estimate, metric.is_yes_no()).text(); }
  std::string bounds() const {
    const Scale scale(metric.is_yes_no(), 0);
    return scale.given_level(claim.expectation.low) + " to " +
           scale.given_level(claim.expectation.high);
  }
  std::string finding() const {
    return fmt::format("{} is {}, and should be {}", metric.name, found(), bounds());
  }
};

/// An expectation's own `set` wins, which would otherwise pass for a verdict on the --set.
void note_changes_not_checked(const Arguments& arguments, const Claim& claim) {
  const model::Kind& kind = claim.settings.kind();
  const std::vector<model::Change>& own = claim.expectation.changes;
  for (const model::Change& change : read_changes(arguments, kind)) {
    const auto overrides = [&](const model::Change& other) {
      return other.parameter == change.parameter && other.value != change.value;
    };
    if (std::none_of(own.begin(), own.end(), overrides)) continue;
    note(fmt::format("'{}' sets {} itself, so its --set is not used there", claim.expectation.name,
                     kind.parameters[change.parameter].name));
  }
}

Inputs read_inputs(const Arguments& arguments) {
  Inputs inputs;
  for (std::size_t i = 0; i < arguments.positionals.size(); ++i) {
    const std::string& name = arguments.positionals[i];
    const formats::ScenarioFile scenario = read_scenario(arguments, i);
    if (scenario.expectations.empty()) {
      throw model::InputError(
          fmt::format("{} has nothing to check; add an [[expect]] entry with a name, a metric and "
                      "between = [low, high]",
                      name));
    }
    inputs.titles.push_back(scenario.title);
    for (const model::Expectation& expectation : scenario.expectations) {
      inputs.claims.push_back({name, scenario.settings, expectation});
      note_changes_not_checked(arguments, inputs.claims.back());
    }
  }
  return inputs;
}

JobSpec describe_job(const Inputs& inputs, const analysis::Effort& effort,
                     const runner::Method& method) {
  const Claim& first = inputs.claims.front();
  const auto scenarios = static_cast<std::int64_t>(inputs.titles.size());
  const std::string title =
      scenarios == 1 ? inputs.titles[0] : model::count_of(scenarios, "scenario");
  JobSpec spec = analysis_spec("check", first.settings, title, first.expectation.measure, method,
                               effort, {kCheckFile});
  for (const Claim& claim : inputs.claims) {
    spec.other_metrics.push_back(claim.metric());
    spec.other_inputs.add(claim.scenario)
        .add(claim.expectation.name)
        .add(claim.changed_settings())
        .add(claim.metric().name);
    spec.other_inputs.add_decimal(claim.expectation.low).add_decimal(claim.expectation.high);
  }
  return spec;
}

formats::Table file_table(const std::vector<Row>& rows) {
  formats::Table table{
      {"scenario", "name", "metric", "estimate", "ci_low", "ci_high", "low", "high", "verdict"}};
  for (const Row& row : rows) {
    const model::Expectation& expected = row.claim.expectation;
    formats::Record record = {row.claim.scenario, expected.name, row.metric.name,
                              row.checked.estimate.mean};
    add_interval(record, row.checked.estimate.interval);
    record.insert(record.end(), {expected.low, expected.high, row.verdict()});
    table.records.push_back(std::move(record));
  }
  return table;
}

std::string answer_of(const std::vector<Row>& rows) {
  const auto count = [&](Verdict verdict) {
    return std::count_if(rows.begin(), rows.end(),
                         [&](const Row& row) { return row.checked.verdict == verdict; });
  };
  const auto failed = count(Verdict::outside);
  const auto unsure = count(Verdict::unsure);
  if (failed + unsure == 0) {
    return rows.size() == 1 ? "The expectation holds."
                            : fmt::format("All {} expectations hold.", rows.size());
  }
  std::vector<std::string> troubles;
  if (failed > 0) troubles.push_back(fmt::format("{} {}", failed, failed == 1 ? "fails" : "fail"));
  if (unsure > 0) {
    troubles.push_back(fmt::format("{} {} too near a bound to call without more trials", unsure,
                                   unsure == 1 ? "is" : "are"));
  }
  const Row& worst = *std::find_if(rows.begin(), rows.end(), [&](const Row& row) {
    return row.checked.verdict == (failed > 0 ? Verdict::outside : Verdict::unsure);
  });
  return fmt::format("Of {}, {}. In '{}', {}.", grouped_count(rows.size(), "expectation"),
                     model::list_of(troubles, "and"), worst.claim.expectation.name,
                     worst.finding());
}

std::string table_text(const std::vector<Row>& rows, std::size_t shown) {
  TextTable table(
      {{"verdict"}, {"metric"}, {"found", Align::right}, {"expected", Align::right}, {"name"}});
  for (std::size_t i = 0; i < shown; ++i) {
    const Row& row = rows[i];
    if (i == 0 || row.claim.scenario != rows[i - 1].claim.scenario) table.add({row.claim.scenario});
    table.add({"  " + row.verdict(), row.metric.name, row.found(), row.bounds(),
               row.claim.expectation.name});
  }
  return table.text() + "\n" +
         (rows.front().checked.estimate.trials ? "The intervals hold jointly at 95%.\n"
                                               : "The odds are exact.\n");
}

void write_junit(const std::string& path, const std::vector<Row>& rows) {
  std::vector<TestCase> cases;
  cases.reserve(rows.size());
  for (const Row& row : rows) {
    cases.push_back({row.claim.scenario, row.claim.expectation.name, row.finding(),
                     row.passed() ? "" : row.verdict()});
  }
  write_whole_file(path, junit_xml(cases));
}

ExitCode run_check(const Arguments& arguments, const std::stop_token& stop) {
  const Inputs inputs = read_inputs(arguments);
  const std::vector<Claim>& claims = inputs.claims;
  const analysis::Effort effort = read_effort(
      arguments, std::all_of(claims.begin(), claims.end(),
                             [](const Claim& claim) { return claim.metric().is_yes_no(); }));
  const runner::Method method = read_method(arguments);
  const Showing showing = read_showing(arguments);
  const std::optional<std::string> junit = arguments.value("--junit");
  if (junit && junit->empty()) throw model::InputError("--junit: the file's name is empty");
  if (junit) defer_output_errors();
  analysis::require_answerable(claims, method);

  if (junit) make_folders(std::filesystem::path(*junit).parent_path());
  Job job(arguments, describe_job(inputs, effort, method), stop);
  JobExecutor executor(job, method);
  const std::vector<Checked> found = analysis::check(claims, effort, executor);
  std::vector<Row> rows;
  for (std::size_t i = 0; i < claims.size(); ++i)
    rows.push_back({claims[i], found[i], claims[i].metric()});

  const std::string answer = answer_of(rows);
  const formats::Table table = file_table(rows);
  showing.print(table, paragraph(answer) + "\n" + table_text(rows, showing.rows(rows.size())));
  note_if_short(std::any_of(found.begin(), found.end(),
                            [](const Checked& one) { return one.short_of_precision; }));
  job.finish({{kCheckFile, table}}, {{"answer", answer}});
  if (junit) write_junit(*junit, rows);
  const bool all_passed =
      std::all_of(rows.begin(), rows.end(), [](const Row& row) { return row.passed(); });
  return all_passed ? ExitCode::done : ExitCode::unmet;
}

}  // namespace

Command check_command() {
  Positional scenarios = scenario_positional();
  scenarios.many = true;
  return {"check",
          "Does the balance that I wrote down still hold?",
          {"killdice check wall-game2", "killdice check scenarios/*.toml --junit balance.xml"},
          {scenarios},
          with_job_options(
              {{"--junit", "FILE", "Write the verdicts as JUnit XML, for CI"},
               option::set().with_help("Override a parameter in every scenario; repeatable"),
               option::trials().with_help("Trials an expectation (default 1M)"),
               option::precision().with_help("Know each metric to within E; --trials is the cap"),
               option::format(),
               option::top()}),
          run_check};
}

}  // namespace killdice::sim
