#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "formats/records.hpp"
#include "run/runner.hpp"
#include "sim/cli/command.hpp"
#include "sim/store/folder.hpp"

namespace killdice::sim {

/// A result file: "balance.csv" and its rows.
struct NamedTable {
  std::string name;
  formats::Table table;
};

/// The life of a command that plays trials, with or without --out: the folder and its lock, the
/// journal, the progress bar, Ctrl-C, the files and the manifest.
///
///   JobSpec spec{.command = "balance", .settings = ..., .files = {"balance.csv"}};
///   spec.add_axes(axes);
///   spec.other_inputs.add_decimal(target);
///   Job job(arguments, spec, stop);           // after all the input has been checked
///   job.play(method, cells, source, on_result, "round 1");   // as often as needed
///   print_result(format, table, text);
///   job.finish({{"balance.csv", table}}, {{"answer", answer}, {"target", target}});
class Job {
 public:
  using OnResult = std::function<void(std::size_t cell, runner::CellResult result)>;

  /// Reads --out and --force, and takes the folder; see ResultFolder.
  Job(const Arguments& arguments, JobSpec spec, std::stop_token stop, const PlanSource& plan = {});

  /// As runner::run_cells, but results and checkpoints go to the journal, and those that an earlier
  /// run left there are given back instead of being played. So a command resumes by making the same
  /// calls in the same order. Throws Interrupted when stopped. `caption` is for the progress bar.
  void play(const runner::Method& method, std::size_t cells, const runner::TaskSource& source,
            const OnResult& on_result, const std::string& caption = "");

  /// As `play`, for results that `fetch` has from elsewhere. It is asked for every cell, in order.
  void gather(const runner::Method& method, std::size_t cells, const runner::TaskSource& source,
              const std::function<runner::CellResult(std::size_t cell)>& fetch,
              const OnResult& on_result);

  /// One of the spec's files, to be written as results come and committed by `finish`. Null if
  /// there is no --out, or the folder has the finished file already.
  WholeFile* open_file(const std::string& name);

  /// Writes the tables, the opened files and last the manifest.
  void finish(const std::vector<NamedTable>& tables = {}, AnalysisEntries analysis = {});

  const JobSpec& spec() const { return spec_; }
  /// The trials that this process has played, and the time that it has spent playing.
  std::uint64_t trials_played() const { return trials_played_; }
  double seconds_playing() const { return seconds_playing_; }
  /// The cells that came from the journal.
  std::size_t cells_restored() const { return cells_restored_; }
  /// Empty for an engine that chooses none.
  const std::string& instruction_set() const { return state_.instruction_set; }
  /// Counts time that other processes spent on the job.
  void add_seconds(double seconds) { other_seconds_ += seconds; }

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<runner::CellResult> restore_one(const runner::Method& method,
                                                const runner::Task& task);
  std::size_t restore(const runner::Method& method, std::size_t cells,
                      const runner::TaskSource& source, const OnResult& on_result);
  void save(const runner::Method& method, const runner::Task& task, JournalEntry entry);
  void note_instruction_set(const runner::CellResult& result);
  double seconds() const;

  JobSpec spec_;
  JobState state_;
  std::stop_token stop_;
  std::unique_ptr<ResultFolder> folder_;
  std::vector<std::unique_ptr<WholeFile>> files_;
  Clock::time_point start_ = Clock::now();
  std::uint64_t trials_played_ = 0;
  double seconds_playing_ = 0;
  double other_seconds_ = 0;
  std::size_t cells_restored_ = 0;
  bool has_played_ = false;
};

}  // namespace killdice::sim
