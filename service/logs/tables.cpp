#include "service/logs/tables.hpp"

#include "analysis/battle_log.hpp"
#include "service/wording/scale.hpp"

namespace killdice::service {

std::vector<std::string> log_files(const model::Kind& kind, const runner::Method& method) {
  std::vector<std::string> files;
  if (method.engine == runner::Engine::exact) return files;
  if (!kind.tallied.empty()) files.emplace_back(kTalliesFile);
  if (!kind.tracked.empty()) files.emplace_back(kTimelineFile);
  return files;
}

std::vector<std::string> log_columns(const std::string& file) {
  if (file == kTalliesFile) return {"tally", "by", "mean", "ci_low", "ci_high"};
  return {"step",    "name", "reached", "mean", "ci_low",
          "ci_high", "p05",  "p50",     "p95",  "leader_wins"};
}

std::vector<formats::Record> log_records(const std::string& file, const model::Kind& kind,
                                         const model::BattleLog& log, std::uint64_t trials) {
  std::vector<formats::Record> records;
  if (file == kTalliesFile) {
    for (const analysis::TallyFigure& one : analysis::tally_figures(kind, log, trials)) {
      formats::Field by;
      if (const int* number = std::get_if<int>(&one.by)) by = model::Value{*number};
      if (const auto* word = std::get_if<std::string>(&one.by)) by = *word;
      add_interval(records.emplace_back(formats::Record{one.tally, by, one.mean.mean}),
                   one.mean.interval);
    }
    return records;
  }
  for (const analysis::TimelineFigure& one : analysis::timeline_figures(kind, log, trials)) {
    formats::Record& record = records.emplace_back(
        formats::Record{model::Value{one.step}, one.name, one.reached, one.mean.mean});
    add_interval(record, one.mean.interval);
    record.insert(record.end(), {model::Value{one.p05}, model::Value{one.p50},
                                 model::Value{one.p95}, formats::field_of(one.leader_wins)});
  }
  return records;
}

}  // namespace killdice::service
