#include "service/saved/stored_manifest.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "service/saved/manifest_json.hpp"

namespace killdice::service {
namespace {

using Json = nlohmann::ordered_json;

/// Facts are found by name, and a rules file may call a parameter `seed`.
const std::string kParameterFact = "parameter ";
const std::string kRulesFact = "rules";
const std::string kOtherRulesFact = "other rules";
constexpr std::size_t kMostFactBytes = 60;

void add_fact(StoredManifest& stored, const std::string& name, const Json& value) {
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  stored.facts.emplace_back(name, value.is_null() ? "none" : text);
}

void add_packed(const Json& rules, std::vector<std::string>& names) {
  for (const model::SourceFile& file : rules_files_in(rules)) {
    if (std::count(names.begin(), names.end(), file.name) == 0) names.push_back(file.name);
  }
}

void read_rules(const Json& json, StoredManifest& stored) {
  const bool is_built_in = !json.contains("rules");
  add_fact(stored, "kind", is_built_in ? json.at("kind") : Json("a rules file"));
  if (!is_built_in) {
    add_fact(stored, kRulesFact, json.at("rules").at("identity"));
    for (const model::SourceFile& file : rules_files_in(json.at("rules")))
      stored.rules_text += file.text;
    add_packed(json.at("rules"), stored.packed);
  }
  const Json others = json.value("other_rules", Json::object());
  std::string identities;
  for (const Json& other : others) {
    identities += other.at("identity").get<std::string>();
    add_packed(other, stored.packed);
  }
  add_fact(stored, kOtherRulesFact, identities);
}

void read_known_format(const Json& json, StoredManifest& stored) {
  stored.stream = json.at("stream").get<std::uint64_t>();
  stored.job = json.at("job").get<std::string>();
  stored.command_line = json.at("command_line").get<std::string>();
  stored.title = json.at("title").get<std::string>();
  stored.description = json.value("description", "");
  stored.metric = json.at("metric").get<std::string>();
  stored.set = json.value("set", std::vector<std::string>{});
  stored.complete = json.at("complete").get<bool>();
  if (const Json& shard = json.at("shard"); !shard.is_null()) {
    stored.shard = {shard.at("index").get<std::uint64_t>(), shard.at("count").get<std::uint64_t>()};
  }
  for (const auto& file : json.at("files").items()) {
    std::optional<formats::FileCheck>& check = stored.files[file.key()];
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
  const Json question = json.value("question", Json::object());
  for (const auto& fact : question.items()) add_fact(stored, fact.key(), fact.value());
}

}  // namespace

std::optional<StoredManifest> parse_manifest(std::string_view text) {
  try {
    const Json json = todays_manifest(text);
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

}  // namespace killdice::service
