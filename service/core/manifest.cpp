#include "service/core/manifest.hpp"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "service/controls.hpp"

namespace killdice::service {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array<const char*, 3> kMetricTypes = {"number", "yes_no", "ending"};

template <class Held>
Json or_null(const std::optional<Held>& held) {
  return held ? Json(*held) : Json();
}

Json json_of(const model::Value& value) {
  return std::visit([](const auto& held) { return Json(held); }, value);
}

Json parameters_of(const JobSpec& spec) {
  const model::Settings& settings = spec.settings;
  Json all = Json::object();
  for (const std::size_t i : spec.parameters()) {
    all[settings.kind().parameter(i).name] = json_of(settings.values()[i]);
  }
  return all;
}

Json glossary_of(const JobSpec& spec) {
  const model::Kind& kind = spec.settings.kind();
  Json glossary;
  const std::vector<std::string> groups = leading_groups(kind);
  for (const std::size_t i : spec.parameters()) {
    const model::Parameter& parameter = kind.parameter(i);
    glossary["parameters"][parameter.name] = {{"label", parameter.label},
                                              {"unit", parameter.domain.unit},
                                              {"source", model::to_text(parameter.source)},
                                              {"help", parameter.help},
                                              {"default", json_of(parameter.default_value)},
                                              {"in_effect", spec.settings.in_effect(parameter)},
                                              {"group", i < groups.size() ? groups[i] : ""}};
  }
  std::vector<model::Metric> metrics = kind.metrics_with(spec.measure.expressions);
  metrics.insert(metrics.end(), spec.other_metrics.begin(), spec.other_metrics.end());
  for (const model::Metric& metric : metrics) {
    if (glossary["metrics"].contains(metric.name)) continue;
    glossary["metrics"][metric.name] = {{"label", metric.label},
                                        {"unit", metric.unit},
                                        {"type", kMetricTypes[static_cast<int>(metric.type)]},
                                        {"least", metric.bounds.least},
                                        {"greatest", metric.bounds.greatest},
                                        {"help", metric.help}};
  }
  return glossary;
}

/// All that is needed to read, and to play again, a kind that is not built in.
Json rules_of(const model::Kind& kind) {
  Json rules = {{"identity", fmt::format("{:016x}", kind.identity())}, {"files", Json::array()}};
  for (const model::SourceFile& file : kind.sources) {
    rules["files"].push_back({{"name", file.name}, {"text", file.text}});
  }
  if (kind.keeps_a_log()) rules.update({{"tallied", kind.tallied}, {"tracked", kind.tracked}});
  return rules;
}

Json vary_of(const JobSpec& spec) {
  Json all = Json::array();
  for (const AxisSummary& axis : spec.vary) {
    all.push_back({{"parameters", axis.parameters}, {"steps", axis.steps}});
  }
  return all;
}

/// An unfinished job names the files that it will write, so that --force knows them as its own.
Json files_of(const JobSpec& spec, const JobState& state) {
  Json all = Json::object();
  if (!state.complete) {
    for (const std::string& name : spec.files) all[name] = nullptr;
  }
  for (const auto& [name, check] : state.files) {
    all[name] = {{"bytes", check.bytes}, {"crc32", check.crc32}};
  }
  return all;
}

Json counted_of(const JobSpec& spec) {
  Json names = Json::array();
  for (const model::Metric& metric : spec.settings.kind().metrics) names.push_back(metric.name);
  return names;
}

}  // namespace

std::string version() { return KILLDICE_VERSION; }

std::string manifest_text(const JobSpec& spec, const JobState& state) {
  const model::Kind& kind = spec.settings.kind();
  const bool exact = spec.method.engine == runner::Engine::exact;
  Json json = {
      {"format", kFormat},
      {"version", version()},
      {"stream", spec.stream},
      {"job", spec.identity()},
      {"command", spec.command},
      {"command_line", state.command_line},
      {"kind", kind.name},
      {"title", spec.title},
      {"engine", std::string(runner::name_of(spec.method.engine))},
      {"seed", std::to_string(spec.method.seed)},
      {"trials", exact ? Json() : or_null(spec.trials)},
      {"precision", or_null(spec.precision)},
      {"metric", spec.measure.describe(kind).name},
      {"vary", vary_of(spec)},
      {"shard",
       spec.shard ? Json{{"index", spec.shard->index}, {"count", spec.shard->count}} : Json()},
      {"complete", state.complete},
      {"machine",
       {{"simd", state.instruction_set.empty() ? Json() : Json(state.instruction_set)},
        {"threads", state.threads},
        {"seconds", state.seconds}}},
      {"files", files_of(spec, state)}};
  for (const auto& [name, value] : state.analysis) {
    json["analysis"][name] = std::visit([](const auto& held) { return Json(held); }, value);
  }
  for (const auto& [name, value] : spec.facts) json["question"][name] = value;
  for (const auto& [stream, cells] : state.cells_by_stream) {
    json["cells_by_stream"][std::to_string(stream)] = cells;
  }
  json["counted"] = counted_of(spec);
  json["parameters"] = parameters_of(spec);
  json["set"] = spec.set;
  if (!spec.scenery.empty()) json.update(Json::parse(spec.scenery));
  if (!kind.is_built_in() || !spec.description.empty()) json["description"] = spec.description;
  if (!kind.is_built_in()) json["rules"] = rules_of(kind);
  for (const auto& [scenario, other] : spec.other_kinds)
    json["other_rules"][scenario] = rules_of(*other);
  json["glossary"] = glossary_of(spec);
  if (!spec.stored_entries.empty()) json.update(Json::parse(spec.stored_entries));
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace killdice::service
