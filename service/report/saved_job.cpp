#include "service/report/saved_job.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "analysis/effort.hpp"
#include "games/kinds.hpp"
#include "service/controls.hpp"

namespace killdice::service {
namespace {

/// Copying JSON recurses, so what is nested deeper than any manifest is dropped.
constexpr int kMostManifestDepth = 16;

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

}  // namespace

SavedJob::SavedJob(std::string_view manifest, OpenTable open)
    : manifest_(Json::parse(manifest, [](int depth, Json::parse_event_t,
                                         Json&) { return depth < kMostManifestDepth; })),
      open_(std::move(open)),
      built_in_(games::find_kind(manifest_.at("kind").get<std::string>())) {
  read_parameters();
  read_metrics();
}

void SavedJob::read_parameters() {
  // A kind may have no parameters at all.
  const Json entries = manifest_.at("glossary").value("parameters", Json::object());
  const Json set = manifest_.value("set", Json::array());
  const auto groups = built_in_ ? leading_groups(*built_in_) : std::vector<std::string>{};
  for (const auto& [name, entry] : entries.items()) {
    model::Parameter declared{name,
                              {.unit = words_in(entry, "unit")},
                              value_in(manifest_.at("parameters").at(name)),
                              source_in(entry),
                              words_in(entry, "label", name),
                              words_in(entry, "help")};
    model::Value usual = declared.default_value;
    std::string group = entry.value("group", "");
    if (entry.contains("default")) usual = value_in(entry["default"]);
    if (const auto index = built_in_ ? built_in_->find_parameter(name) : std::nullopt) {
      // Release 1.0.0 wrote no defaults or groups, but those of a built-in kind never change.
      usual = built_in_->parameters[*index].default_value;
      declared.label = built_in_->parameters[*index].label;
      group = groups[*index];
    }
    const bool changed = model::to_text(usual) != model::to_text(declared.default_value) ||
                         std::find(set.begin(), set.end(), name) != set.end();
    parameters_.push_back({std::move(declared), entry.at("in_effect").get<bool>(), changed,
                           std::move(usual), std::move(group)});
  }
}

void SavedJob::read_metrics() {
  for (const auto& [name, entry] : manifest_.at("glossary").at("metrics").items()) {
    model::Metric& metric = metrics_.emplace_back(
        model::Metric{name, metric_type_in(entry), words_in(entry, "label", name),
                      words_in(entry, "unit"), words_in(entry, "help")});
    if (const auto index = built_in_ ? built_in_->find_metric(name) : std::nullopt) {
      metric.featured = built_in_->metrics[*index].featured;
    }
  }
}

std::optional<std::uint64_t> SavedJob::usual_trials() const {
  if (is_exact()) return std::nullopt;
  const Json& trials = manifest_.at("trials");
  // With a precision the manifest has only the cap.
  const bool known = !trials.is_null() && manifest_.at("precision").is_null();
  return known ? trials.get<std::uint64_t>() : analysis::kUsualTrials;
}

model::Parameter SavedJob::parameter(const std::string& name) const {
  std::optional<model::Parameter> joined;
  std::istringstream parts(name);
  for (std::string part; std::getline(parts, part, '+');) {
    const auto found = std::find_if(parameters_.begin(), parameters_.end(),
                                    [&](const auto& saved) { return saved.declared.name == part; });
    if (found == parameters_.end()) throw DamagedResults("its manifest has no parameter " + part);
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

const model::Metric& SavedJob::metric(const std::string& name) const {
  const auto found = std::find_if(metrics_.begin(), metrics_.end(),
                                  [&](const model::Metric& metric) { return metric.name == name; });
  if (found == metrics_.end()) throw DamagedResults("its manifest has no metric " + name);
  return *found;
}

model::SharedKind kind_with(std::vector<model::Parameter> parameters) {
  return model::Kind::declare({"saved", "", std::move(parameters), {}, {}});
}

}  // namespace killdice::service
