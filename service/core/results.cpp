#include "service/core/results.hpp"

#include <algorithm>
#include <sstream>

#include "analysis/effort.hpp"
#include "service/controls.hpp"

namespace killdice::service {
namespace {

std::vector<UsedParameter> used_parameters(const JobSpec& job) {
  const model::Kind& kind = job.settings.kind();
  const std::vector<std::string> groups = leading_groups(kind);
  std::vector<UsedParameter> all;
  all.reserve(groups.size());
  for (const std::size_t i : job.parameters()) {
    const model::Parameter& parameter = kind.parameter(i);
    const model::Value value = job.settings.values()[i];
    const bool was_set = std::find(job.set.begin(), job.set.end(), parameter.name) != job.set.end();
    all.push_back({parameter, job.settings.in_effect(parameter),
                   was_set || value != parameter.default_value, parameter.default_value,
                   i < groups.size() ? groups[i] : ""});
    all.back().declared.default_value = value;
  }
  return all;
}

}  // namespace

bool Results::has_table(std::string_view file) const {
  return std::find(files.begin(), files.end(), file) != files.end();
}

std::string Results::fact(std::string_view name) const {
  const auto found = std::find_if(facts.rbegin(), facts.rend(),
                                  [&](const auto& fact) { return fact.first == name; });
  return found == facts.rend() ? "" : found->second;
}

model::Parameter Results::parameter(const std::string& name) const {
  std::optional<model::Parameter> joined;
  std::istringstream parts(name);
  for (std::string part; std::getline(parts, part, '+');) {
    const auto found = std::find_if(parameters.begin(), parameters.end(),
                                    [&](const auto& used) { return used.declared.name == part; });
    if (found == parameters.end()) throw DamagedResults("its manifest has no parameter " + part);
    if (!joined) {
      joined = found->declared;
      continue;
    }
    joined->name = name;
    joined->label += " / " + found->declared.label;
    joined->domain.unit.clear();
  }
  if (!joined) throw DamagedResults("a parameter has no name");
  return *joined;
}

const model::Metric& Results::metric(const std::string& name) const {
  const auto found = std::find_if(metrics.begin(), metrics.end(),
                                  [&](const model::Metric& own) { return own.name == name; });
  if (found == metrics.end()) throw DamagedResults("its manifest has no metric " + name);
  return *found;
}

std::optional<std::uint64_t> Results::usual_trials() const {
  if (is_exact) return std::nullopt;
  return trials.value_or(analysis::kUsualTrials);
}

Results results_of(const JobSpec& job, const Answer& answer) {
  const model::Kind& kind = job.settings.kind();
  const bool is_exact = job.method.engine == runner::Engine::exact;
  Results results{.command = job.command,
                  .title = job.title,
                  .description = job.description,
                  .built_in = kind.is_built_in() ? &kind : nullptr,
                  .is_exact = is_exact,
                  .trials = is_exact || job.precision ? std::nullopt : job.trials,
                  .parameters = used_parameters(job),
                  .metrics = kind.metrics_with(job.measure.expressions),
                  .interest = job.measure.describe(kind).name,
                  .vary = job.vary,
                  .facts = job.facts,
                  .sentence = answer.sentence,
                  .details = answer.details,
                  .scenery = job.scenery};
  results.metrics.insert(results.metrics.end(), job.other_metrics.begin(), job.other_metrics.end());
  if (!kind.is_built_in()) results.rules.push_back({"", kind.sources});
  for (const auto& [scenario, other] : job.other_kinds)
    results.rules.push_back({scenario, other->sources});
  for (const NamedTable& table : answer.tables) results.files.push_back(table.name);
  results.table = [&answer](const std::string& file) {
    for (const NamedTable& table : answer.tables) {
      if (table.name == file) return rows_of(file, table.table);
    }
    throw DamagedResults("there is no " + file);
  };
  return results;
}

}  // namespace killdice::service
