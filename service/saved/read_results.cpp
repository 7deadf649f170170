#include "service/saved/read_results.hpp"

#include <algorithm>
#include <utility>

#include "formats/values.hpp"
#include "games/kinds.hpp"
#include "model/errors.hpp"
#include "service/controls.hpp"
#include "service/core/chart.hpp"
#include "service/saved/csv_rows.hpp"
#include "service/saved/manifest_json.hpp"
#include "service/saved/old_tables.hpp"

namespace killdice::service {
namespace {

using Json = nlohmann::ordered_json;

model::Value value_in(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (!json.empty() && json.front().is_array()) return json.get<model::Rows>();
  return json.get<model::Numbers>();
}

model::Source source_in(const Json& entry) {
  for (const model::Source source : {model::Source::printed, model::Source::assumed}) {
    if (entry.at("source") == model::to_text(source)) return source;
  }
  return model::Source::written;
}

model::MetricType metric_type_in(const Json& entry) {
  if (entry.at("type") == "number") return model::MetricType::number;
  return entry.at("type") == "ending" ? model::MetricType::ending : model::MetricType::yes_no;
}

std::string words_in(const Json& entry, const char* key, const std::string& otherwise = "") {
  const std::string words = entry.at(key).get<std::string>();
  return words.empty() ? otherwise : words;
}

std::vector<UsedParameter> parameters_in(const Json& manifest, const model::Kind* built_in) {
  std::vector<UsedParameter> all;
  // A kind may have no parameters at all.
  const Json entries = manifest.at("glossary").value("parameters", Json::object());
  const Json set = manifest.value("set", Json::array());
  const auto groups = built_in ? leading_groups(*built_in) : std::vector<std::string>{};
  for (const auto& [name, entry] : entries.items()) {
    model::Parameter declared{name,
                              {.unit = words_in(entry, "unit")},
                              value_in(manifest.at("parameters").at(name)),
                              source_in(entry),
                              words_in(entry, "label", name),
                              words_in(entry, "help")};
    model::Value usual = declared.default_value;
    std::string group = entry.value("group", "");
    if (entry.contains("default")) usual = value_in(entry["default"]);
    if (const auto index = built_in ? built_in->find_parameter(name) : std::nullopt) {
      // Release 1.0.0 wrote no defaults or groups, but those of a built-in kind never change.
      usual = built_in->parameter(*index).default_value;
      declared.label = built_in->parameter(*index).label;
      group = groups[*index];
    }
    const bool changed = model::to_text(usual) != model::to_text(declared.default_value) ||
                         std::find(set.begin(), set.end(), name) != set.end();
    all.push_back({std::move(declared), entry.at("in_effect").get<bool>(), changed,
                   std::move(usual), std::move(group)});
  }
  return all;
}

std::vector<model::Metric> metrics_in(const Json& manifest, const model::Kind* built_in) {
  std::vector<model::Metric> all;
  for (const auto& [name, entry] : manifest.at("glossary").at("metrics").items()) {
    model::Metric& metric =
        all.emplace_back(model::Metric{name, metric_type_in(entry), words_in(entry, "label", name),
                                       words_in(entry, "unit"), words_in(entry, "help")});
    metric.bounds = {entry.value("least", 0), entry.value("greatest", 1)};
    if (const auto index = built_in ? built_in->find_metric(name) : std::nullopt) {
      metric.featured = built_in->metrics[*index].featured;
      metric.bounds = built_in->metrics[*index].bounds;
    }
  }
  return all;
}

Detail detail_in(const Json& json) {
  if (json.is_number()) return json.get<double>();
  if (json.is_array()) return json.get<std::vector<std::string>>();
  return json.is_null() ? Detail(kNone) : Detail(json.get<std::string>());
}

/// The manifest has the pieces among its other keys; the defaults' scenery tells their names.
std::string scenery_in(const Json& manifest, const model::Kind* kind) {
  if (kind == nullptr || !kind->scenery) return {};
  Json pieces = Json::parse(kind->scenery(model::Settings(*kind).resolve()));
  for (const auto& piece : pieces.items()) {
    if (!manifest.contains(piece.key())) return {};
    piece.value() = manifest[piece.key()];
  }
  return pieces.dump();
}

/// Release 1.0.0 did not save all scenery. That of a sweep is of the first cell that ran. It is
/// empty if the values do not fit together, as those that a search starts from need not.
std::string scenery_made_again(const Results& results) {
  const model::Kind* const kind = results.built_in;
  if (kind == nullptr || !kind->scenery) return {};
  std::unique_ptr<Rows> cell =
      results.has_table("cells.csv") ? results.table("cells.csv") : nullptr;
  if (cell && !cell->next_with("status", "ok")) return {};
  model::Settings settings(*kind);
  try {
    for (const UsedParameter& used : results.parameters) {
      const std::string& name = used.declared.name;
      const std::size_t index = formats::parse_parameter(*kind, name);
      // Saved values have lost their types, which parsing gives back.
      const std::string text =
          cell && cell->has(name) ? cell->text(name) : model::to_text(used.declared.default_value);
      settings.set(index, formats::parse_value(kind->parameter(index), text));
    }
    return kind->scenery(settings.resolve());
  } catch (const model::InputError&) {
    return {};
  }
}

Results results_in(const Json& manifest) {
  const model::Kind* const built_in = games::find_kind(manifest.at("kind").get<std::string>());
  Results results{.command = manifest.at("command").get<std::string>(),
                  .title = manifest.at("title").get<std::string>(),
                  .description = manifest.value("description", ""),
                  .built_in = built_in,
                  .is_exact = manifest.at("engine") == "exact",
                  .parameters = parameters_in(manifest, built_in),
                  .metrics = metrics_in(manifest, built_in),
                  .interest = manifest.at("metric").get<std::string>(),
                  .scenery = scenery_in(manifest, built_in)};
  if (!manifest.at("trials").is_null() && manifest.at("precision").is_null())
    results.trials = manifest["trials"].get<std::uint64_t>();
  for (const Json& axis : manifest.at("vary")) {
    results.vary.push_back({axis.at("parameters").get<std::vector<std::string>>(),
                            axis.at("steps").get<std::size_t>()});
  }
  const auto entries_of = [&](const char* key) { return manifest.value(key, Json::object()); };
  for (const Json facts = entries_of("question"); const auto& [name, fact] : facts.items())
    results.facts.emplace_back(name, fact.get<std::string>());
  for (const Json details = entries_of("analysis"); const auto& [name, detail] : details.items()) {
    if (name == "answer") {
      results.sentence = detail.get<std::string>();
    } else {
      results.details.emplace_back(name, detail_in(detail));
    }
  }
  if (manifest.contains("rules")) results.rules.push_back({"", rules_files_in(manifest["rules"])});
  for (const Json others = entries_of("other_rules"); const auto& [name, rules] : others.items())
    results.rules.push_back({name, rules_files_in(rules)});
  for (const auto& file : manifest.at("files").items()) results.files.push_back(file.key());
  return results;
}

}  // namespace

Results results_without_tables(std::string_view manifest) {
  try {
    return results_in(todays_manifest(manifest));
  } catch (const Json::exception&) {
    throw DamagedResults("its manifest lacks an entry, or has one of the wrong sort");
  }
}

Results read_results(std::string_view manifest, OpenTable open) {
  Results results = results_without_tables(manifest);
  results.table = [open = std::move(open)](const std::string& file) {
    return csv_rows(file, open(file));
  };
  add_todays_tables(results);
  if (results.scenery.empty()) results.scenery = scenery_made_again(results);
  return results;
}

}  // namespace killdice::service
