#include "analysis/balance.hpp"

#include <fmt/core.h>

#include "formats/values.hpp"
#include "sim/analyses/balance_findings.hpp"
#include "sim/analyses/common.hpp"
#include "sim/analyses/job_player.hpp"
#include "sim/cli/inputs.hpp"
#include "sim/cli/print_result.hpp"
#include "sim/commands/commands.hpp"
#include "sim/terminal/table.hpp"

namespace killdice::sim {
namespace {

using analysis::BalanceQuestion;
using analysis::Verdict;

constexpr const char* kBalanceFile = "balance.csv";

/// Reads METRIC=X. A test has signs of its own, so it is the last = that counts. With --metric, X
/// may stand alone.
void read_target(const Arguments& arguments, BalanceQuestion& question) {
  const model::Kind& kind = question.settings.kind();
  const std::string text = arguments.value("--target").value_or("");
  const std::size_t sign = text.rfind('=');
  const bool named = sign != std::string::npos;
  question.measure = read_measure(arguments, kind);
  at_place("--target", [&] {
    const bool in_a_test = named && (sign == 0 || text.find_first_of("=<>!", sign - 1) == sign - 1);
    if (in_a_test || (!named && !arguments.has("--metric"))) {
      throw model::InputError(fmt::format("'{}' is not METRIC=X; write it like {}=0.5", text,
                                          kind.metrics.front().name));
    }
    const std::string asked = question.measure.describe(kind).name;
    if (named) question.measure = formats::parse_measure(kind, text.substr(0, sign));
    const model::Metric metric = question.measure.describe(kind);
    if (arguments.has("--metric") && metric.name != asked) {
      throw model::InputError(fmt::format("it names {}, but --metric names {}; leave --metric out",
                                          metric.name, asked));
    }
    question.target =
        formats::parse_number(named ? text.substr(sign + 1) : text, metric.is_yes_no());
  });
}

BalanceQuestion read_balance_question(const Arguments& arguments, const model::Settings& settings) {
  const model::Kind& kind = settings.kind();
  BalanceQuestion question{.settings = settings,
                           .tune = read_axes(arguments, kind, "--tune"),
                           .top = read_top(arguments).value_or(analysis::kUsualFinalists),
                           .max_over = read_axes(arguments, kind, "--max-over"),
                           .min_over = read_axes(arguments, kind, "--min-over")};
  for (const auto* axes : {&question.tune, &question.max_over, &question.min_over})
    note_overridden_changes(arguments, kind, *axes);
  read_target(arguments, question);
  const bool yes_no = question.measure.describe(kind).is_yes_no();
  const auto parse_tolerance = [&](const std::string& text) {
    return formats::parse_number(text, yes_no);
  };
  question.tolerance = arguments.read("--tolerance", parse_tolerance).value_or(question.tolerance);
  question.effort = read_effort(arguments, yes_no);
  return question;
}

JobSpec describe_job(const BalanceQuestion& question, const std::string& title,
                     const runner::Method& method) {
  JobSpec spec = analysis_spec("balance", question.settings, title, question.measure, method,
                               question.effort, {kBalanceFile});
  for (const auto* axes : {&question.tune, &question.max_over, &question.min_over}) {
    spec.other_inputs.add(axes->size());
    spec.add_axes(*axes);
  }
  spec.other_inputs.add(question.top).add_decimal(question.target).add_decimal(question.tolerance);
  return spec;
}

ExitCode run_balance(const Arguments& arguments, const std::stop_token& stop) {
  const formats::ScenarioFile scenario = read_scenario(arguments);
  const BalanceQuestion question = read_balance_question(arguments, scenario.settings);
  const runner::Method method = read_method(arguments);
  const Format format = read_format(arguments);
  analysis::require_answerable(question, method);

  Job job(arguments, describe_job(question, scenario.title, method), stop);
  JobExecutor executor(job, method);
  const analysis::Balance found = analysis::balance(question, executor);

  const BalanceFindings findings(question, found);
  const formats::Table table = findings.file_table();
  print_result(format, table, paragraph(findings.answer()) + "\n" + findings.table_text());
  findings.add_notes();
  job.finish({{kBalanceFile, table}}, {{"answer", findings.answer()},
                                       {"target", question.target},
                                       {"tolerance", question.tolerance},
                                       {"plans", findings.plans()}});
  return findings.count(Verdict::outside) < found.finalists.size() ? ExitCode::done
                                                                   : ExitCode::unmet;
}

}  // namespace

Command balance_command() {
  return {
      "balance",
      "Which settings make it an even fight?",
      {"killdice balance wall-game2 --tune attacker.squads=1..10 --target attacker_win=0.5",
       "killdice balance town-game2 --tune attacker.squads=6..14 --target attacker_win=50% "
       "--max-over plan.walls=1..2 --max-over plan.support_per_wall=0..7"},
      {scenario_positional()},
      with_job_options(
          {{"--tune", "NAME=VALUES", "The values to choose among; repeatable", true, true},
           {"--target", "METRIC=X", "The mean to aim for, of a metric or a test", false, true},
           {"--tolerance", "E", "How near the target counts as on it (default 0.02)"},
           {"--max-over", "NAME=VALUES", "A player picks the plan that makes the metric highest",
            true},
           {"--min-over", "NAME=VALUES", "His opponent replies to make it lowest", true},
           option::top().with_help("The number of settings to list (default 10)"),
           option::metric().with_help("The metric or test, if --target gives only X"),
           option::set(),
           option::trials().with_help("Trials a finalist (default: to a tenth of the tolerance)"),
           option::precision().with_help("Know each finalist to within E; --trials is the cap"),
           option::format()}),
      run_balance};
}

}  // namespace killdice::sim
