#include "service/core/job_spec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/wording.hpp"
#include "service/players/words.hpp"

namespace killdice::service {

void JobSpec::add_axes(const std::vector<model::Axis>& axes) {
  const model::Kind& kind = settings.kind();
  for (const model::Axis& axis : axes) {
    other_inputs.add(kind, axis);
    AxisSummary summary{{}, axis.steps()};
    for (const std::size_t parameter : axis.parameters) {
      summary.parameters.push_back(kind.parameter(parameter).name);
    }
    vary.push_back(std::move(summary));
  }
}

void JobSpec::add_only(const model::Expressions& tests) {
  std::vector<std::string> texts;
  for (const model::Expression& test : tests) {
    other_inputs.add("only").add(test.identity);
    texts.push_back("'" + test.text + "'");
  }
  if (!texts.empty()) facts.emplace_back("only", model::list_of(texts, "and"));
}

void JobSpec::add_armies() {
  for (const model::ArmyInPlay& army : settings.armies()) {
    const auto changes_it = [&](const std::string& name) {
      return (name + ".").starts_with(army.name + ".");
    };
    const auto has_one = [&](const AxisSummary& axis) {
      return std::any_of(axis.parameters.begin(), axis.parameters.end(), changes_it);
    };
    if (std::any_of(vary.begin(), vary.end(), has_one)) continue;
    facts.emplace_back(std::string(kArmyFact) + army.name, army.list);
    facts.emplace_back(std::string(kCostFact) + army.name, army.cost);
  }
}

void JobSpec::add_play() {
  if (!settings.kind().choices.empty()) facts.emplace_back("play", play_as_typed(settings));
}

void JobSpec::add_step_name(const model::Kind& kind) {
  if (!kind.tracked.empty()) facts.emplace_back("steps", kind.step_name);
}

std::vector<std::size_t> JobSpec::parameters() const {
  const std::vector<std::size_t> listed = settings.values().to_list();
  std::set<std::size_t> all(listed.begin(), listed.end());
  const auto add = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      if (const auto index = settings.kind().find_parameter(name)) all.insert(*index);
    }
  };
  add(set);
  for (const AxisSummary& axis : vary) add(axis.parameters);
  return {all.begin(), all.end()};
}

void JobSpec::add_kind(const model::Kind& kind, const std::string& scenario) {
  const auto is_it = [&](const auto& known) { return *known.second == kind; };
  if (kind.is_built_in() || kind == settings.kind()) return;
  if (std::any_of(other_kinds.begin(), other_kinds.end(), is_it)) return;
  other_kinds.emplace_back(scenario, kind.shared_from_this());
  // It is the same job on any stream of these rules: each entry of its journal tells its own.
  constexpr std::uint64_t kRulesFileMark = 101;
  other_inputs.add(kRulesFileMark);
}

std::uint64_t stream_of(const model::Kind& kind) {
  return kind.is_built_in() ? dice::kStream : kind.stream;
}

std::string JobSpec::identity() const {
  if (!stored_identity.empty()) return stored_identity;
  model::Digest digest = other_inputs;
  digest.add(command).add(stream).add(settings);
  digest.add(runner::name_of(method.engine)).add(method.seed).add(trials.value_or(0));
  for (const model::Expression& own : measure.expressions) digest.add(own.identity);
  const bool every_metric_is_written = command == "run" || command == "sweep";
  if (precision || !every_metric_is_written) digest.add(measure.describe(settings.kind()).name);
  return digest.add_decimal(precision.value_or(0)).text();
}

std::string piece_identity(const std::string& job, const std::optional<Shard>& shard) {
  return shard ? fmt::format("{} {}/{}", job, shard->index, shard->count) : job;
}

}  // namespace killdice::service
