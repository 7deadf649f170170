#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dice/address.hpp"
#include "model/digest.hpp"
#include "model/question.hpp"
#include "run/method.hpp"

namespace killdice::sim {

/// The `index`th, from 1, of `count` pieces of a job.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;

  bool operator==(const Shard&) const = default;
};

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
  /// Add to this whatever else changes those files: a target, a second scenario, a tolerance.
  model::Digest other_inputs{};

  /// Makes the axes part of the job, and lists them in the manifest's `vary`.
  void add_axes(const std::vector<model::Axis>& axes);
  std::vector<AxisSummary> vary{};

  std::optional<Shard> shard{};
  /// If this is left empty, the scenario's own is used.
  std::string scenery{};
  /// Metrics that the files name and the scenario may lack, for the manifest's glossary.
  std::vector<model::Metric> other_metrics{};
  /// That of the release which played the trials.
  std::uint64_t stream = dice::kStream;

  /// The same for every piece of a job. The title, the threads, the instruction set, and a metric
  /// of interest that changes no file, are no part of it.
  std::string identity() const;
};

/// A job's identity and which piece of it this is, as a journal's heading has it.
std::string piece_identity(const std::string& job, const std::optional<Shard>& shard);

}  // namespace killdice::sim
