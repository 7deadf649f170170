#pragma once

#include <string>
#include <vector>

#include "service/commands/sweep/cell_means.hpp"

namespace killdice::service {

std::vector<const SweepLayout::Axis*> every_axis(const SweepLayout& layout);

/// A sweep's means as a stack of planes, for maps and cards.
class Planes {
 public:
  /// How a square is written: as 59 and 6.5, or as 59.1% and 6.49 if the trials support it.
  enum class Digits { few, fine };

  /// The first two axes run down and across, and there is a plane for each step of the rest. Cells
  /// are averaged over any axis that is not named. The means must outlive this.
  Planes(const CellMeans& means, std::vector<const SweepLayout::Axis*> axes,
         Digits digits = Digits::few);

  std::size_t down() const { return steps_of(0); }
  std::size_t across() const { return steps_of(1); }
  std::size_t count() const { return count_; }

  /// "Calibre: heavy", with a line for each axis that tells the planes apart.
  std::string title(std::size_t plane) const;
  /// The widest margin, rounded up to the last of the fine digits.
  std::string fine_margin_note() const;
  /// With so many steps at most each way.
  Squares squares(std::size_t plane, std::size_t most_steps = model::kMostCells) const;

 private:
  std::size_t steps_of(std::size_t role) const {
    return role < axes_.size() ? axes_[role]->steps.size() : 1;
  }
  /// Its step on each axis after the first two.
  std::vector<std::size_t> steps_to(std::size_t plane) const;
  int fine_decimals() const;
  std::string brief_of(double mean) const;

  const CellMeans& means_;
  std::vector<const SweepLayout::Axis*> axes_;
  Digits digits_;
  std::size_t count_ = 1;
  /// By the steps of the named axes, the last varying fastest.
  std::vector<double> averages_;
  bool is_averaged_;
  bool all_are_whole_;
};

}  // namespace killdice::service
