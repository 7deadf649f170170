#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "service/commands/sweep/plan.hpp"

namespace killdice::sim {

using service::SweepPlan;

/// The plan as the first piece's journal keeps it for `merge`. The title and the metric of interest
/// are left to the manifest. Names and values are kept as text, which later releases can read.
std::string encode(const SweepPlan& plan);

/// A plan as it was stored, with its expressions still as text.
struct StoredPlan {
  std::string command{};
  model::SharedKind kind{};
  std::vector<model::Change> settings{};
  std::vector<model::Axis> axes{};
  runner::Method method{};
  std::optional<std::uint64_t> trials{};
  std::optional<double> half_width{};
  /// The job's own metrics. Release 1.0.0 kept none here: it had at most the metric of interest.
  std::vector<std::string> expressions{};
  std::optional<std::string> given{};
  std::vector<std::string> only{};
};

/// Gives the kind of a rules file from its stored texts.
using DeclareRules = std::function<model::SharedKind(const std::vector<model::SourceFile>&)>;

/// Throws Malformed, or InputError for a name that the kind does not know.
StoredPlan decode_plan(std::string_view bytes, const DeclareRules& declare);

/// The plan with its cells and its method, but no expressions. Throws InputError for a value that
/// the kind does not allow.
SweepPlan bare_plan(StoredPlan& stored);

/// The whole plan, with its expressions as this release reads them. Throws InputError if it cannot.
SweepPlan read_again(StoredPlan stored, std::string_view metric);

}  // namespace killdice::sim
