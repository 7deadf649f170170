#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/question.hpp"

namespace killdice::analysis {

/// Every combination of the steps of some axes, the last axis varying fastest. Cells count from 0
/// here, and are worked out when asked for. With no axis there is one cell: the scenario itself.
class Grid {
 public:
  /// Throws InputError if a parameter is on two axes, or there are more than `most_cells` cells.
  Grid(model::Settings base, std::vector<model::Axis> axes,
       std::uint64_t most_cells = model::kMostCells);

  const model::Settings& base() const { return base_; }
  const std::vector<model::Axis>& axes() const { return axes_; }
  /// A grid that is only sampled may have more cells than a 32-bit `size` can say.
  std::size_t size() const { return std::min<std::uint64_t>(size_, SIZE_MAX); }
  /// The varied parameters, as indices in the kind's list, in the order of the result columns.
  const std::vector<std::size_t>& varied() const { return varied_; }
  std::vector<std::string> varied_names() const;
  bool has_labels() const;

  /// The step that a cell takes on one axis, and the cells between one step and the next.
  std::size_t step(std::uint64_t cell, std::size_t axis) const;
  std::uint64_t stride(std::size_t axis) const { return strides_[axis]; }

  /// The value of an axis's `column`th parameter at a step: the scenario's, if the step has none.
  model::Value value(std::size_t axis, std::size_t step, std::size_t column) const;
  /// The cell's value of each varied parameter.
  std::vector<model::Value> values(std::uint64_t cell) const;
  /// Empty if it has none.
  std::string label(std::size_t cell) const;
  /// The cell's entry in each of the user's own columns, axis by axis.
  std::vector<std::string> own_entries(std::size_t cell) const;
  model::Settings settings(std::uint64_t cell) const;

  /// Leaves out the cells whose parameters fail any of these tests. They keep their numbers. Throws
  /// InputError if none is left, or if a test cannot be worked out.
  void keep_only(const model::Expressions& tests);
  /// The same for the cells in which an army that is varied is not legal.
  void keep_legal();
  /// Whether any army's list or counts are varied.
  bool varies_an_army() const;
  /// Such as "crown: 720 of 500 points; not legal, with too many points", of an army that is
  /// varied.
  std::string illegal_army(std::uint64_t cell) const;
  /// Leaves out all but these cells, which are in order.
  void keep(std::vector<std::uint32_t> cells) { kept_ = std::move(cells); }
  /// How many cells are not left out, and the `index`th of them.
  std::size_t kept_count() const { return kept_.empty() ? size() : kept_.size(); }
  std::size_t kept(std::size_t index) const { return kept_.empty() ? index : kept_[index]; }

 private:
  model::Settings base_;
  std::vector<model::Axis> axes_;
  std::vector<std::size_t> varied_;
  std::vector<std::uint64_t> strides_;
  std::uint64_t size_ = 1;
  /// Empty unless some are left out.
  std::vector<std::uint32_t> kept_;
};

}  // namespace killdice::analysis
