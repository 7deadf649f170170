#pragma once

#include <memory>
#include <vector>

#include "language/sheets/armies.hpp"
#include "model/values.hpp"

namespace killdice::language {

/// A program's unlisted parameters: each sheet's cells, row by row; then each sheet's file; and
/// then each army's count of each unit.
class SheetParameters final : public model::UnlistedParameters {
 public:
  SheetParameters(const std::vector<SheetInRules>& sheets,
                  std::vector<std::shared_ptr<const Army>> armies);

  std::optional<std::size_t> find(std::string_view name) const override;
  std::string why_unknown(std::string_view name) const override;
  model::Value usual(std::size_t index, std::span<const model::Value> listed) const override;
  std::size_t cells() const override { return first_cells_.back(); }
  std::string name_of(std::size_t index) const override;
  std::string army_of(std::size_t index, std::size_t listed) const override;
  std::vector<std::pair<std::string, std::string>> families() const override;

  /// Those of one army's counts that are among some changed values, by the units' names.
  std::map<std::string, int> counts_in(const std::map<std::size_t, model::Value>& changed,
                                       std::size_t army) const;

 private:
  struct CellPlace {
    const model::Sheet& sheet;
    std::size_t row;
    const model::SheetColumn& column;
  };

  model::Parameter declare(std::size_t index) const override;
  model::Parameter declare_cell(std::size_t index) const;
  model::Parameter declare_file(const model::Sheet& sheet) const;
  CellPlace cell_at(std::size_t index) const;
  /// The army, and the unit.
  std::pair<const Army&, std::size_t> count_at(std::size_t index) const;

  std::vector<std::shared_ptr<const model::Sheet>> sheets_;
  std::vector<std::shared_ptr<const Army>> armies_;
  /// The index of the first of each, and then one past the last.
  std::vector<std::size_t> first_cells_;
  std::vector<std::size_t> first_counts_;
};

}  // namespace killdice::language
