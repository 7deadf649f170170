#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/sweep.hpp"
#include "dice/address.hpp"
#include "model/digest.hpp"
#include "model/question.hpp"
#include "run/method.hpp"

namespace killdice::service {

using analysis::Shard;

/// An axis as the manifest sums it up.
struct AxisSummary {
  std::vector<std::string> parameters;
  std::size_t steps = 0;
};

/// What a job is: all that its manifest says before any trial is played.
struct JobSpec {
  /// The command's name.
  std::string command;
  /// The scenario; of several, the first.
  model::Settings settings;
  std::string title{};
  model::Measure measure{};
  runner::Method method{};
  /// Empty if the command chooses its own.
  std::optional<std::uint64_t> trials{};
  std::optional<double> precision{};
  /// The result files that the command may write.
  std::vector<std::string> files{};
  /// The figures that its report will have whatever the trials show. It may have others.
  std::vector<std::string> figures{};
  /// Add to this whatever else changes those files: a target, a second scenario, a tolerance.
  model::Digest other_inputs{};
  /// The same things in words, to tell a user how two jobs differ: "target" and "0.5".
  std::vector<std::pair<std::string, std::string>> facts{};
  /// Those inputs with each scenario named as it was typed, for `adopt_former_identity`.
  std::optional<model::Digest> inputs_as_typed{};

  /// Makes the axes part of the job, and lists them in the manifest's `vary`.
  void add_axes(const std::vector<model::Axis>& axes);
  std::vector<AxisSummary> vary{};
  /// Makes part of the job the tests that its combinations must pass.
  void add_only(const model::Expressions& tests);

  /// These are facts too. An army's list and cost are left out if an axis changes them, so the axes
  /// come first.
  void add_armies();
  void add_play();
  void add_step_name(const model::Kind& kind);
  /// The kind's listed parameters, and those of the rest that are changed, set or varied.
  std::vector<std::size_t> parameters() const;

  std::optional<Shard> shard{};
  /// What the kind's `scenery` gives for the scenario, or for the first cell that can be played.
  std::string scenery{};
  /// Metrics that the files name and the scenario may lack, for the manifest's glossary.
  std::vector<model::Metric> other_metrics{};
  /// That of the release which began the job.
  std::uint64_t stream = dice::kStream;
  /// The trials have been played, so the job cannot be taken for that of an earlier stream.
  bool is_played = false;
  /// The parameters that the user set over the scenario's, of which its title knows nothing.
  std::vector<std::string> set{};
  std::string description{};

  /// Makes the rules of another scenario's kind part of the job, if it has its own.
  /// `scenario` is what to call it.
  void add_kind(const model::Kind& kind, const std::string& scenario);
  /// The kinds from rules files that it has been given, each once, with what their scenario is
  /// called.
  std::vector<std::pair<std::string, model::SharedKind>> other_kinds{};

  /// For pieces whose rules or expressions this release would read otherwise than the one that
  /// played them: their `identity`, and as a JSON object the entries of their manifest that hold.
  std::string stored_identity{};
  std::string stored_entries{};

  /// The same for every piece of a job. The title, the description, the threads, the instruction
  /// set, and a metric of interest that changes no file, are no part of it.
  std::string identity() const;
};

/// Facts that begin so are followed by an army's name.
inline constexpr std::string_view kArmyFact = "army ";
inline constexpr std::string_view kCostFact = "cost of ";
/// The number of the way in which this release plays a kind's trials.
std::uint64_t stream_of(const model::Kind& kind);

/// A job's identity and which piece of it this is, as a journal's heading has it.
std::string piece_identity(const std::string& job, const std::optional<Shard>& shard);

}  // namespace killdice::service
