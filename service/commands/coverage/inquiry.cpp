#include "service/commands/coverage/inquiry.hpp"

#include <fmt/core.h>

#include <array>

#include "games/rules_file.hpp"
#include "language/watching/probes.hpp"
#include "service/commands/coverage/command.hpp"
#include "service/reading/read_fields.hpp"
#include "service/reading/read_metrics.hpp"

namespace killdice::service {
namespace {

constexpr std::uint64_t kUsualCoverageTrials = 10'000;

std::vector<Covered> covered_in(const model::Settings& settings, const model::Tally& tally) {
  // In the order of Probe::Of.
  constexpr std::array kWords = {"rule", "line", "true", "false", "parameter", "column", "keyword"};
  const model::Scenario scenario = settings.resolve();
  const language::Probes probes(games::rules_file_of(scenario).setup->rulebook->program);
  std::vector<std::uint64_t> counts = tally.log.coverage;
  counts.resize(2 * probes.all.size());
  const auto battles = static_cast<double>(tally.histograms.front().total());
  std::vector<Covered> all;
  for (const language::Probe& probe : probes.all) {
    const std::size_t place = 2 * all.size();
    all.push_back({probe.file, probe.line, probe.text, static_cast<double>(counts[place]) / battles,
                   static_cast<double>(counts[place + 1]) / battles,
                   kWords[static_cast<int>(probe.of)], false});
  }
  for (const int place : language::surprises_in(probes.all, counts)) all[place].is_notable = true;
  return all;
}

}  // namespace

CoverageInquiry::CoverageInquiry(const Request& request)
    : Inquiry(request.front),
      scenario_(read_scenario(request)),
      method_(read_method(request)),
      measure_(read_metrics(request, scenario_, runner::Engine::reference)),
      trials_(read_trials(request).value_or(kUsualCoverageTrials)) {
  if (const model::Kind& kind = scenario_.settings.kind(); kind.is_built_in()) {
    throw model::InputError("coverage is of a rules file, and these rules are built in",
                            {model::Advice::Action::save_example, kind.example});
  }
  method_.engine = runner::Engine::reference;
  method_.watch = model::Watch::coverage;
  scenario_.settings.resolve();
}

JobSpec CoverageInquiry::job() const {
  JobSpec spec =
      analysis_spec("coverage", scenario_, measure_, method_, {trials_}, {kCoverageFile}, {});
  spec.add_armies();
  // Its rows name lines, which a comment can move without making another game.
  for (const model::SourceFile& file : scenario_.settings.kind().sources)
    spec.other_inputs.add(file.text);
  return spec;
}

Answer CoverageInquiry::find_answer(analysis::Executor& executor) {
  model::Tally tally;
  const auto task = [&](std::size_t) {
    return runner::Task{scenario_.settings, measure_.expressions, trials_};
  };
  executor.play({"", 1, task}, [&](std::size_t, runner::CellResult result) {
    if (!result.outcome) throw model::InputError(result.skip_reason);
    tally = std::get<model::Tally>(std::move(*result.outcome));
  });
  if (tally.histograms.front().empty()) {
    throw model::InputError(fmt::format("no trial fits '{}'; give a test that more trials fit",
                                        model::given_in(measure_.expressions)->text));
  }
  found_ = covered_in(scenario_.settings, tally);
  formats::Table table{{"file", "line", "text", "battles", "per_battle", "what", "notable"}};
  for (const Covered& row : found_) {
    table.records.push_back({row.file, model::Value{row.line}, row.text, row.battles,
                             row.per_battle, row.what, std::string(row.is_notable ? "yes" : "no")});
  }
  Answer answer{.tables = {{kCoverageFile, std::move(table)}},
                .details = {{"battles", static_cast<double>(tally.histograms.front().total())}}};
  answer.sentence = present_coverage(results_of(job(), answer), {.names = true}).sentence;
  return answer;
}

}  // namespace killdice::service
