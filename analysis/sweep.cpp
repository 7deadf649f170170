#include "analysis/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "analysis/axes.hpp"
#include "analysis/idle_parameters.hpp"
#include "analysis/piece.hpp"
#include "model/errors.hpp"

namespace killdice::analysis {
namespace {

/// A piece's share of a small cell may hold no block.
bool has_no_trials(const runner::CellResult& result) {
  const auto* tally = result.outcome ? std::get_if<model::Tally>(&*result.outcome) : nullptr;
  return tally != nullptr && tally->trials == 0;
}

/// Takes the given test's own counts off the end of an outcome, and gives the share that fit it.
Estimate take_given(model::Outcome& outcome, const model::Expression& given) {
  const std::size_t last =
      model::with_histograms(outcome, [](auto& all) { return all.size() - 1; });
  const Estimate share = estimate(outcome, last, given.as_metric());
  if (auto* tally = std::get_if<model::Tally>(&outcome)) tally->trials = tally->histograms[last][1];
  model::with_histograms(outcome, [](auto& all) { all.pop_back(); });
  return share;
}

model::Fault numbered(const model::Fault& fault, const Grid& grid, std::size_t cell) {
  if (grid.axes().empty()) return fault;
  const std::string values = describe_cell(grid, cell);
  return model::Fault(fmt::format("{}\nThat is cell {}{}{}.", fault.what(), cell + 1,
                                  values.empty() ? "" : ", where ", values));
}

}  // namespace

std::vector<model::Metric> SweepQuestion::metrics() const {
  return kind().metrics_with(measure.expressions);
}

std::optional<Precision> SweepQuestion::precision() const {
  if (!half_width || !trials) return std::nullopt;
  return Precision{measure.metric, measure.describe(kind()), *half_width, *trials};
}

runner::Task SweepQuestion::task(std::size_t cell) const {
  runner::Task whole{grid.settings(cell), measure.expressions, trials.value_or(0)};
  if (const auto wanted = precision()) govern(whole, {*wanted});
  return whole;
}

const model::Outcome& SweptCell::outcome() const {
  if (!result.outcome) throw std::logic_error("a skipped cell has no outcome");
  return *result.outcome;
}

std::vector<Frequency> SweptCell::items() const {
  std::vector<Frequency> all;
  if (const auto* tally = std::get_if<model::Tally>(&outcome())) {
    for (const std::uint64_t count : tally->items) {
      all.push_back({static_cast<int>(all.size()), count,
                     static_cast<double>(count) / static_cast<double>(tally->trials)});
    }
    return all;
  }
  for (const double chance : std::get<model::Odds>(outcome()).items) {
    all.push_back({static_cast<int>(all.size()), std::nullopt, std::clamp(chance, 0.0, 1.0)});
  }
  return all;
}

model::Scenario first_playable(const SweepQuestion& question, const runner::Method& method,
                               const std::stop_token& stop) {
  model::Problem first_reason;
  for (std::size_t index = 0; index < question.grid.kept_count(); ++index) {
    const std::size_t cell = question.grid.kept(index);
    if (stop.stop_requested()) throw Stopped();
    try {
      model::Scenario scenario = question.grid.settings(cell).resolve();
      runner::check_playable(method, scenario, question.measure.expressions);
      return scenario;
    } catch (const model::InputError& error) {
      if (index == 0) first_reason = error.problem();
    } catch (const model::Fault& fault) {
      throw numbered(fault, question.grid, cell);
    }
  }
  if (question.grid.axes().empty()) throw model::InputError(first_reason);
  throw model::InputError(first_reason.after("every cell would be skipped; in the first, "));
}

std::vector<std::size_t> sweep(const SweepQuestion& question, std::optional<Shard> shard,
                               Executor& executor, const std::function<void(SweptCell)>& take) {
  const Piece piece(question, shard.value_or(Shard{}));
  const std::vector<model::Metric> metrics = question.metrics();
  const std::optional<Precision> wanted = question.precision();
  IdleParameters idle(question.grid);
  const auto task = [&](std::size_t index) { return piece.task(piece.cell(index)); };
  const auto receive = [&](std::size_t index, runner::CellResult result) {
    if (has_no_trials(result)) return;
    SweptCell swept{question.grid.kept(piece.cell(index)), std::move(result)};
    if (std::optional<model::Outcome>& outcome = swept.result.outcome) {
      swept.short_of_precision = wanted && !wanted->reached(*outcome);
      idle.add(swept.cell, *outcome);
      if (const auto* tally = std::get_if<model::Tally>(&*outcome)) swept.played = tally->trials;
      if (const auto* given = question.given()) swept.given = take_given(*outcome, *given);
      const bool has_figures = !swept.given || swept.given->mean > 0;
      swept.estimates.reserve(metrics.size());
      for (std::size_t i = 0; i < metrics.size() && has_figures; ++i) {
        swept.estimates.push_back(estimate(*outcome, i, metrics[i]));
      }
    }
    take(std::move(swept));
  };
  try {
    executor.play({"", piece.size(), task}, receive);
  } catch (const runner::CellFault& fault) {
    throw numbered(fault, question.grid, question.grid.kept(piece.cell(fault.cell)));
  }
  return shard ? std::vector<std::size_t>{} : idle.find();
}

}  // namespace killdice::analysis
