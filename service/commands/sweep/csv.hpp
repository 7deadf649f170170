#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "service/commands/sweep/cell_row.hpp"

namespace killdice::service {

/// The result tables of a run or a sweep as CSV, made cell by cell since they may not fit in
/// memory.
class SweepCsv {
 public:
  /// Takes the next lines of a table, which is known by its index in `names`.
  using Writer = std::function<void(std::size_t table, std::string_view lines)>;

  static std::vector<std::string> names(const model::Kind& kind);
  /// Those of each of them.
  static std::vector<std::vector<std::string>> columns(const SweepPlan& plan);

  /// Writes the headings. The plan must outlive this.
  SweepCsv(const SweepPlan& plan, Writer writer);

  void add(const CellRow& row);

 private:
  /// In the order of `names`.
  enum Table : std::size_t { cells, summary, distributions, items };

  /// `key` is the beginning of a line, with its last comma.
  void add_summary(const std::string& key, const CellRow& row, std::size_t metric);
  void add_distribution(const std::string& key, const CellRow& row, std::size_t metric);
  void add_items(const std::string& key, const CellRow& row);
  void write(Table table, const std::string& key, std::span<const formats::Field> rest);
  void write(Table table, const std::string& key, std::initializer_list<formats::Field> rest) {
    write(table, key, std::span(rest.begin(), rest.size()));
  }

  const SweepPlan& plan_;
  Writer writer_;
  /// Each metric's name as CSV, with a comma after it.
  std::vector<std::string> metric_keys_;
  std::string line_;
};

}  // namespace killdice::service
