#include "analysis/idle_parameters.hpp"

#include <algorithm>
#include <cmath>

#include "model/digest.hpp"

namespace killdice::analysis {
namespace {

/// Exact odds that were summed in another order differ in their last bits.
constexpr double kOddsResolution = 1e11;

void mix(model::Digest& digest, std::uint64_t count) { digest.add(count); }
void mix(model::Digest& digest, double chance) {
  digest.add(std::llround(chance * kOddsResolution));
}

template <class Weight>
void mix(model::Digest& digest, const model::BasicHistogram<Weight>& histogram) {
  for (const auto& [value, weight] : histogram.bins()) {
    if (static_cast<double>(weight) * kOddsResolution >= 1) mix(digest.add(value), weight);
  }
  digest.add("");
}

template <class Item>
void mix(model::Digest& digest, const std::vector<Item>& items) {
  std::size_t end = items.size();
  while (end > 0 && items[end - 1] == Item{}) --end;
  digest.add(end);
  for (std::size_t i = 0; i < end; ++i) mix(digest, items[i]);
}

/// A step of an axis, with hashes of its values in the columns in question and in the others.
struct Step {
  std::uint64_t others = 0;
  std::uint64_t own = 0;
  std::size_t number = 0;
};

/// Steps that are alike in the other columns come together.
std::vector<Step> sorted_steps(const Grid& grid, std::size_t axis, std::size_t first_column,
                               std::size_t end_column) {
  const model::Axis& along = grid.axes()[axis];
  std::vector<Step> steps(along.steps());
  for (std::size_t step = 0; step < steps.size(); ++step) {
    model::Digest own;
    model::Digest others;
    for (std::size_t column = 0; column < along.parameters.size(); ++column) {
      (column >= first_column && column < end_column ? own : others)
          .add(model::to_text(grid.value(axis, step, column)));
    }
    steps[step] = {others.value(), own.value(), step};
  }
  std::sort(steps.begin(), steps.end(),
            [](const Step& a, const Step& b) { return a.others < b.others; });
  return steps;
}

}  // namespace

void IdleParameters::add(std::size_t cell, const model::Outcome& outcome) {
  model::Digest digest;
  if (const auto* tally = std::get_if<model::Tally>(&outcome)) {
    mix(digest, tally->histograms);
    mix(digest, tally->items);
  } else {
    mix(digest, std::get<model::Odds>(outcome).distributions);
    mix(digest, std::get<model::Odds>(outcome).items);
  }
  hashes_[cell] = digest.value() | 1;
}

bool IdleParameters::is_idle(std::size_t axis, std::size_t first_column,
                             std::size_t end_column) const {
  const std::vector<Step> steps = sorted_steps(grid_, axis, first_column, end_column);
  bool changed = false;
  for (std::size_t start = 0; start < grid_.size(); ++start) {
    if (grid_.step(start, axis) != 0) continue;
    const auto hash_at = [&](const Step& step) {
      return hashes_[start + step.number * grid_.stride(axis)];
    };
    const Step* last = nullptr;
    for (const Step& step : steps) {
      if (hash_at(step) == 0) continue;
      if (last != nullptr && last->others == step.others) {
        if (hash_at(*last) != hash_at(step)) return false;
        changed = changed || last->own != step.own;
      }
      last = &step;
    }
  }
  return changed;
}

std::vector<std::size_t> IdleParameters::find() const {
  std::vector<std::size_t> idle;
  for (std::size_t axis = 0; axis < grid_.axes().size(); ++axis) {
    const std::vector<std::size_t>& parameters = grid_.axes()[axis].parameters;
    const bool all_idle = is_idle(axis, 0, parameters.size());
    for (std::size_t column = 0; column < parameters.size(); ++column) {
      if (all_idle || (parameters.size() > 1 && is_idle(axis, column, column + 1))) {
        idle.push_back(parameters[column]);
      }
    }
  }
  return idle;
}

}  // namespace killdice::analysis
