#include "sim/store/manifest.hpp"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "games/kinds.hpp"
#include "sim/version.hpp"

namespace killdice::sim {
namespace {

using Json = nlohmann::ordered_json;

/// Facts are found by name, and a rules file may call a parameter `seed`.
const std::string kParameterFact = "parameter ";
const std::string kRulesFact = "rules";
const std::string kOtherRulesFact = "other rules";
constexpr int kMostDepth = 16;
constexpr std::size_t kMostFactBytes = 60;
constexpr std::array<const char*, 3> kMetricTypes = {"number", "yes_no", "ending"};

template <class Held>
Json or_null(const std::optional<Held>& held) {
  return held ? Json(*held) : Json();
}

Json json_of(const model::Value& value) {
  return std::visit([](const auto& held) { return Json(held); }, value);
}

Json parameters_of(const model::Settings& settings) {
  Json all = Json::object();
  for (std::size_t i = 0; i < settings.values().size(); ++i) {
    all[settings.kind().parameters[i].name] = json_of(settings.values()[i]);
  }
  return all;
}

Json glossary_of(const JobSpec& spec) {
  const model::Kind& kind = spec.settings.kind();
  Json glossary;
  for (const model::Parameter& parameter : kind.parameters) {
    glossary["parameters"][parameter.name] = {{"label", parameter.label},
                                              {"unit", parameter.domain.unit},
                                              {"source", model::to_text(parameter.source)},
                                              {"help", parameter.help},
                                              {"default", json_of(parameter.default_value)},
                                              {"in_effect", spec.settings.in_effect(parameter)}};
  }
  std::vector<model::Metric> metrics = kind.metrics_with(spec.measure.expressions);
  for (auto left = spec.uncounted.rbegin(); left != spec.uncounted.rend(); ++left) {
    metrics.erase(metrics.begin() + static_cast<std::ptrdiff_t>(*left));
  }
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
  return rules;
}

Json vary_of(const JobSpec& spec) {
  Json all = Json::array();
  for (const service::AxisSummary& axis : spec.vary) {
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

void add_fact(StoredManifest& stored, const std::string& name, const Json& value) {
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  stored.facts.emplace_back(name, value.is_null() ? "none" : text);
}

/// Release 1.0.0 has no `counted`, but its glossary lists the same metrics in the same order,
/// before any test or metric of another kind.
std::vector<std::string> counted_in(const Json& json) {
  if (json.contains("counted")) return json.at("counted").get<std::vector<std::string>>();
  const model::Kind* kind = games::find_kind(json.at("kind").get<std::string>());
  std::vector<std::string> names;
  if (kind == nullptr || !json.contains("glossary")) return names;
  for (const auto& metric : json.at("glossary").at("metrics").items()) {
    if (!kind->find_metric(metric.key())) break;
    names.push_back(metric.key());
  }
  return names;
}

Json counted_of(const JobSpec& spec, const JobState& state) {
  if (!state.counted.empty()) return state.counted;
  Json names = Json::array();
  for (const model::Metric& metric : spec.settings.kind().metrics) names.push_back(metric.name);
  return names;
}

/// The inputs that are a command's own. Release 1.0.0 kept a few, with its answer.
void read_question(const Json& json, StoredManifest& stored) {
  if (json.contains("question")) {
    for (const auto& fact : json.at("question").items()) add_fact(stored, fact.key(), fact.value());
    return;
  }
  const Json analysis = json.value("analysis", Json::object());
  for (const char* name : {"target", "tolerance"}) {
    if (analysis.contains(name))
      add_fact(stored, name, model::to_text(analysis.at(name).get<double>()));
  }
}

void read_rules(const Json& json, StoredManifest& stored) {
  const bool is_built_in = !json.contains("rules");
  add_fact(stored, "kind", is_built_in ? json.at("kind") : Json("a rules file"));
  if (!is_built_in) {
    add_fact(stored, kRulesFact, json.at("rules").at("identity"));
    stored.rules_text = json.at("rules").dump();
  }
  const Json others = json.value("other_rules", Json::object());
  std::string identities;
  for (const Json& other : others) identities += other.at("identity").get<std::string>();
  add_fact(stored, kOtherRulesFact, identities);
}

void read_known_format(const Json& json, StoredManifest& stored) {
  stored.stream = json.at("stream").get<std::uint64_t>();
  stored.job = json.at("job").get<std::string>();
  stored.title = json.at("title").get<std::string>();
  stored.description = json.value("description", "");
  stored.metric = json.at("metric").get<std::string>();
  stored.set = json.value("set", std::vector<std::string>{});
  stored.kind = json.at("kind").get<std::string>();
  stored.counted = counted_in(json);
  stored.complete = json.at("complete").get<bool>();
  if (const Json& shard = json.at("shard"); !shard.is_null()) {
    stored.shard = {shard.at("index").get<std::uint64_t>(), shard.at("count").get<std::uint64_t>()};
  }
  for (const auto& file : json.at("files").items()) {
    std::optional<FileCheck>& check = stored.files[file.key()];
    if (file.value().is_null()) continue;
    check = {file.value().at("bytes").get<std::uint64_t>(),
             file.value().at("crc32").get<std::uint32_t>()};
  }
  add_fact(stored, "command", json.at("command"));
  read_rules(json, stored);
  for (const char* name : {"engine", "seed", "precision", "trials", "stream"}) {
    add_fact(stored, name, json.at(name));
  }
  for (const auto& parameter : json.at("parameters").items()) {
    add_fact(stored, kParameterFact + parameter.key(), parameter.value());
  }
  add_fact(stored, "vary", json.at("vary"));
  add_fact(stored, "metric", json.at("metric"));
  read_question(json, stored);
}

}  // namespace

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
  json["counted"] = counted_of(spec, state);
  json["parameters"] = parameters_of(spec.settings);
  json["set"] = spec.set;
  if (!spec.scenery.empty()) json.update(Json::parse(spec.scenery));
  if (!kind.is_built_in() || !spec.description.empty()) json["description"] = spec.description;
  if (!kind.is_built_in()) json["rules"] = rules_of(kind);
  for (const auto& [scenario, other] : spec.other_kinds)
    json["other_rules"][scenario] = rules_of(*other);
  json["glossary"] = glossary_of(spec);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::optional<StoredManifest> parse_manifest(std::string_view text) {
  // Copying and printing JSON recurse, so what is nested deeper than any manifest is dropped.
  const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth < kMostDepth; };
  try {
    const Json json = Json::parse(text, shallow);
    // Other programs write a manifest.json too, but not with these.
    if (!json.contains("stream") || !json.contains("command")) return std::nullopt;
    StoredManifest stored{json.at("format").get<std::int64_t>(),
                          json.at("version").get<std::string>()};
    if (!stored.is_newer()) read_known_format(json, stored);
    return stored;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::optional<StoredManifest> read_manifest(const std::filesystem::path& folder) {
  return parse_manifest(read_start(folder / kManifestName, kMostManifestBytes));
}

std::string difference(const StoredManifest& stored, const StoredManifest& wanted) {
  const std::map<std::string, std::string> others(wanted.facts.begin(), wanted.facts.end());
  for (const auto& [fact, value] : stored.facts) {
    const auto other = others.find(fact);
    if (other == others.end() || other->second == value) continue;
    if (fact == kRulesFact || fact == kOtherRulesFact) return "its rules differ";
    const std::string name =
        fact.substr(fact.starts_with(kParameterFact) ? kParameterFact.size() : 0);
    if (fact == "vary") return "its varied parameters or their steps differ";
    if (value.size() + other->second.size() > kMostFactBytes)
      return fmt::format("its {} differs", name);
    return fmt::format("its {} is {}, not {}", name, value, other->second);
  }
  if (stored.job != wanted.job) return "its varied values or other inputs differ";
  return stored.shard ? fmt::format("it is piece {}/{}", stored.shard->index, stored.shard->count)
                      : "it is the whole job, not a piece";
}

std::string newer_format_message(const std::filesystem::path& folder,
                                 const StoredManifest& stored) {
  return fmt::format(
      "{} is in a newer format, {}, from killdice {}, and this killdice {} reads up to format {}; "
      "use the newer release",
      folder.string(), stored.format, stored.version, version(), kFormat);
}

}  // namespace killdice::sim
