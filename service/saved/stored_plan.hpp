#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "service/commands/sweep/plan.hpp"
#include "service/saved/stored_manifest.hpp"

// Reads the plan that the first piece's journal keeps for `merge`. sim/store/plan.cpp writes it.
namespace killdice::service {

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
  model::Play play{};
};

/// Gives the kind of a rules file from its stored texts.
using DeclareRules = std::function<model::SharedKind(const std::vector<model::SourceFile>&)>;

/// Throws Malformed, or InputError for a name that the kind does not know.
StoredPlan decode_plan(std::string_view bytes, const DeclareRules& declare);

/// The plan with its cells, its method and what the manifest keeps of it, but no expressions.
/// Throws InputError for a value that the kind does not allow.
SweepPlan bare_plan(StoredPlan& stored, const StoredManifest& manifest);

/// The whole plan as this release reads its rules and expressions, if they still make the same job.
/// The merged folder is then the very one that the job's command would write. Throws Malformed.
std::optional<SweepPlan> as_read_today(std::string_view bytes, const StoredManifest& manifest);

}  // namespace killdice::service
