#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "service/commands/sweep/cell_row.hpp"
#include "service/core/inquiry.hpp"

namespace killdice::service {

/// What happens, how often, and how does that change with these parameters?
class SweepInquiry : public Inquiry {
 public:
  using Sink = std::function<void(const CellRow&)>;

  /// `run` plays the scenario as it stands, and `sweep` must have something to vary.
  enum class Command { run, sweep };

  SweepInquiry(const Request& request, Command command);
  /// For a sweep that was planned before, as that of some pieces was.
  SweepInquiry(FrontEnd& front, std::shared_ptr<SweepPlan> plan)
      : Inquiry(front), plan_(std::move(plan)) {}

  runner::Method method() const override { return plan_->method; }
  /// Throws InputError, with the first cell's reason, if no cell of the whole sweep can be played.
  JobSpec job() const override;
  void check_columns(Tables wanted) const override;

  const SweepPlan& plan() const { return *plan_; }
  const std::optional<Shard>& shard() const { return shard_; }

  /// Otherwise a whole sweep in which no cell could be played is bad input.
  void allow_every_cell_to_be_skipped() { needs_a_cell_ = false; }
  /// A fault in the rules then ends the sweep with an answer, if an earlier cell ran. The cells
  /// from the fault on are skipped.
  void outlast_a_fault() { outlasts_a_fault_ = true; }
  const std::optional<model::Fault>& fault() const { return fault_; }
  /// Gets each cell, in order, as it finishes.
  void send_cells_to(Sink sink) { sink_ = std::move(sink); }

 private:
  Answer find_answer(analysis::Executor& executor) override;
  /// The scenario, the cells and the effort.
  static SweepPlan read_plan(const Request& request, Command command);
  static std::optional<Shard> read_shard(const Request& request);

  /// Returns the varied parameters that changed nothing.
  std::vector<std::size_t> play(analysis::Executor& executor,
                                const std::function<void(analysis::SweptCell)>& take);
  std::string reason_for(const analysis::SweptCell& cell) const;

  /// Shared, because a million cells' values are too many to copy.
  std::shared_ptr<SweepPlan> plan_;
  std::optional<Shard> shard_{};
  Sink sink_{};
  bool needs_a_cell_ = true;
  bool outlasts_a_fault_ = false;
  std::optional<model::Fault> fault_{};
};

/// The metric to sort cells by, as its index in a tally, if the request names one.
std::optional<std::size_t> read_sort(const Request& request, const SweepPlan& plan);

}  // namespace killdice::service
