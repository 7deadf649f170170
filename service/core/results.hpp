#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/kind.hpp"
#include "service/core/answer.hpp"
#include "service/core/job_spec.hpp"
#include "service/core/rows.hpp"

namespace killdice::service {

/// A parameter as a job had it.
struct UsedParameter {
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

/// A rules file, and then those that it includes.
struct RulesFiles {
  /// Empty for the job's first scenario, and otherwise what the job calls theirs.
  std::string scenario;
  std::vector<model::SourceFile> files;
};

/// A finished job and its tables, in today's form: all that its answer is worded from. It is the
/// same whether the job has just been played or was saved, and needs neither scenario nor rules.
/// Whatever it is asked for and lacks throws DamagedResults.
struct Results {
  std::string command{};
  std::string title{};
  std::string description{};
  /// Null for a kind that is not built in.
  const model::Kind* built_in = nullptr;
  bool is_exact = false;
  /// Empty if the command chose them, or if they were only the cap of a precision.
  std::optional<std::uint64_t> trials{};
  std::vector<UsedParameter> parameters{};
  std::vector<model::Metric> metrics{};
  /// The name of the metric of interest.
  std::string interest{};
  std::vector<AxisSummary> vary{};
  std::vector<std::pair<std::string, std::string>> facts{};
  /// The answer's own sentence, which has names and not labels. A run or a sweep has none.
  std::string sentence{};
  Details details{};
  std::vector<RulesFiles> rules{};
  /// What the kind's `scenery` gave, as JSON; empty if there is none.
  std::string scenery{};
  /// The names of the tables, and a way to read each from its start.
  std::vector<std::string> files{};
  std::function<std::unique_ptr<Rows>(const std::string& file)> table{};

  bool has_table(std::string_view file) const;
  /// Empty if there is none.
  std::string fact(std::string_view name) const;
  /// Null if there is none of that name and type.
  template <class Held>
  const Held* find_detail(std::string_view name) const {
    for (const auto& [own, detail] : details) {
      if (own == name) return std::get_if<Held>(&detail);
    }
    return nullptr;
  }
  template <class Held>
  const Held& detail(std::string_view name) const {
    if (const Held* found = find_detail<Held>(name)) return *found;
    throw DamagedResults("its manifest has no " + std::string(name));
  }

  /// "a+b" is two that move together.
  model::Parameter parameter(const std::string& name) const;
  const model::Metric& metric(const std::string& name) const;
  const model::Metric& metric() const { return metric(interest); }
  /// The trials behind a figure whose row does not give its own; empty for exact odds.
  std::optional<std::uint64_t> usual_trials() const;
};

/// Of a job that has just been played. The answer must outlive them.
Results results_of(const JobSpec& job, const Answer& answer);

}  // namespace killdice::service
