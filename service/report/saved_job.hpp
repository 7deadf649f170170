#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/kind.hpp"
#include "service/report/brief.hpp"
#include "service/report/saved_table.hpp"

namespace killdice::service {

using Json = nlohmann::ordered_json;

/// What a manifest says of a parameter.
struct SavedParameter {
  /// Its `default_value` is the value that the job used.
  model::Parameter declared;
  bool in_effect = true;
  /// Whether that value is not the kind's default, or was set over the scenario's.
  bool changed = false;
  /// The kind's default.
  model::Value usual{};
  /// The heading under which it leads the rest, such as "Forces"; empty if it does not.
  std::string group{};
};

/// A job as its manifest and its tables tell it. It needs neither the scenario nor the rules.
class SavedJob {
 public:
  /// Throws nlohmann's exceptions for a manifest that lacks something.
  SavedJob(std::string_view manifest, OpenTable open);

  const Json& manifest() const { return manifest_; }
  std::string command() const { return manifest_.at("command").get<std::string>(); }
  bool is_exact() const { return manifest_.at("engine") == "exact"; }
  /// Null for a kind that is not built in.
  const model::Kind* built_in() const { return built_in_; }
  /// An entry of the manifest's `analysis`.
  std::string detail(const char* name) const {
    return manifest_.at("analysis").at(name).get<std::string>();
  }
  /// An entry of its `question`; empty if there is none.
  std::string fact(const char* name) const {
    return manifest_.value("question", Json::object()).value(name, "");
  }
  /// The trials behind a figure whose row does not give its own; empty for exact odds.
  std::optional<std::uint64_t> usual_trials() const;

  const std::vector<SavedParameter>& parameters() const { return parameters_; }
  const std::vector<model::Metric>& metrics() const { return metrics_; }
  /// "a+b" is two that move together. Both throw DamagedResults for a name that the manifest lacks.
  model::Parameter parameter(const std::string& name) const;
  const model::Metric& metric(const std::string& name) const;
  /// The metric of interest.
  const model::Metric& metric() const { return metric(manifest_.at("metric").get<std::string>()); }

  SavedTable table(const std::string& file) const { return {file, open_(file)}; }

 private:
  void read_parameters();
  void read_metrics();

  Json manifest_;
  OpenTable open_;
  const model::Kind* built_in_;
  std::vector<SavedParameter> parameters_;
  std::vector<model::Metric> metrics_;
};

/// A kind that cannot be played, with which saved cells can be laid out as a live job's are.
model::SharedKind kind_with(std::vector<model::Parameter> parameters);

}  // namespace killdice::service
