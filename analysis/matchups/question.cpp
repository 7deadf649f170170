#include "analysis/matchups/question.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "analysis/axes.hpp"
#include "analysis/executor.hpp"

namespace killdice::analysis {
namespace {

/// The name of a parameter that is among these and that the grid varies, or nothing.
std::string first_varied(const Grid& grid, const std::vector<std::size_t>& parameters) {
  const auto found = std::find_first_of(grid.varied().begin(), grid.varied().end(),
                                        parameters.begin(), parameters.end());
  return found != grid.varied().end() ? grid.base().kind().parameter(*found).name : "";
}

}  // namespace

Choices::Choices(const MatchupsQuestion& question)
    : grids_{Grid(question.settings, question.axes[kOurs]),
             Grid(question.settings, question.axes[kTheirs])} {
  if (const std::string both = first_varied(grids_[kOurs], grids_[kTheirs].varied());
      !both.empty()) {
    throw model::InputError(both +
                            " is chosen by both sides; give each side parameters of its own");
  }
  std::array<model::Expressions, 2> tests;
  for (const model::Expression& test : question.only) {
    const std::string ours = first_varied(grids_[kOurs], test.parameters);
    const std::string theirs = first_varied(grids_[kTheirs], test.parameters);
    if (!ours.empty() && !theirs.empty()) {
      throw model::InputError(
          fmt::format("'{}' ties our {} to their {}, but each side chooses in secret; give a test "
                      "for each side by itself",
                      test.text, ours, theirs));
    }
    tests[theirs.empty() ? kOurs : kTheirs].push_back(test);
  }
  for (const std::size_t side : {kOurs, kTheirs}) {
    Grid& grid = grids_[side];
    grid.keep_only(tests[side]);
    grid.keep_legal();
    if (grid.kept_count() > kMostChoices) {
      throw model::InputError(
          fmt::format("{} has {} choices, and the most is {}; take longer steps, or leave out "
                      "those that spend too little",
                      kSideNames[side], grid.kept_count(), kMostChoices));
    }
    for (std::size_t index = 0; index < grid.kept_count(); ++index)
      cells_[side].push_back(grid.kept(index));
  }
  drop_misfits();
}

model::Settings Choices::settings(std::size_t pair) const {
  model::Settings both = grids_[kOurs].settings(cells_[kOurs][pair / count(kTheirs)]);
  both.apply(changes_of(grids_[kTheirs], cells_[kTheirs][pair % count(kTheirs)]));
  return both;
}

std::string Choices::describe(std::size_t pair) const {
  return describe_cell(grids_[kOurs], cells_[kOurs][pair / count(kTheirs)]) + " against " +
         describe_cell(grids_[kTheirs], cells_[kTheirs][pair % count(kTheirs)]);
}

// A choice that fits with none of the other side's breaks a limit of its own, and is no choice at
// all. If two of the rest do not fit together, a limit ties the sides.
void Choices::drop_misfits() {
  const auto reason_for = [&](std::size_t pair) {
    return conflict_in(settings(pair)).value_or(model::Problem{});
  };
  std::array fits_any = {std::vector<bool>(count(kOurs)), std::vector<bool>(count(kTheirs))};
  std::vector<std::size_t> misfits;
  for (std::size_t pair = 0; pair < pairs(); ++pair) {
    if (conflict_in(settings(pair))) {
      misfits.push_back(pair);
    } else {
      fits_any[kOurs][pair / count(kTheirs)] = fits_any[kTheirs][pair % count(kTheirs)] = true;
    }
  }
  if (misfits.empty()) return;
  first_skip_ = reason_for(misfits.front()).after(describe(misfits.front()) + ": ");
  if (misfits.size() == pairs())
    throw model::InputError(first_skip_.after("no pair of choices fits together; with "));
  for (const std::size_t pair : misfits) {
    if (!fits_any[kOurs][pair / count(kTheirs)] || !fits_any[kTheirs][pair % count(kTheirs)])
      continue;
    throw model::InputError(
        fmt::format("a limit ties the two sides' choices together, but each chooses in secret; "
                    "give only values that "
                    "fit with all of the other side's. With {}: {}",
                    describe(pair), reason_for(pair).text));
  }
  for (const std::size_t side : {kOurs, kTheirs}) {
    std::vector<std::size_t> kept;
    for (std::size_t choice = 0; choice < count(side); ++choice) {
      if (fits_any[side][choice]) kept.push_back(cells_[side][choice]);
    }
    skipped_ += count(side) - kept.size();
    cells_[side] = std::move(kept);
  }
}

}  // namespace killdice::analysis
