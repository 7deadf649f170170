#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "service/commands/sweep/cell_row.hpp"
#include "service/core/answer.hpp"

// The result tables of a run or a sweep, made cell by cell since they may not fit in memory.
namespace killdice::service {

std::vector<std::string> sweep_table_names(const SweepPlan& plan);
/// Those of each of them.
std::vector<std::vector<std::string>> sweep_table_columns(const SweepPlan& plan);

/// Turns cells into rows. A table is known by its place among the names.
class SweepRows {
 public:
  /// The plan must outlive this.
  explicit SweepRows(const SweepPlan& plan) : plan_(plan), metrics_(plan.metrics()) {}
  virtual ~SweepRows() = default;

  void add(const CellRow& row);

 protected:
  /// A cell has a hundred rows or so, and runs of them begin alike.
  virtual void begin_rows_with(const formats::Record& start) = 0;
  virtual void end_row(std::size_t table, std::span<const formats::Field> rest) = 0;

 private:
  enum Table : std::size_t { cells, summary, distributions, items };

  void write(Table table, std::initializer_list<formats::Field> rest) {
    end_row(table, std::span(rest.begin(), rest.size()));
  }
  void add_log(const CellRow& row);
  void add_metric(const CellRow& row, std::size_t metric);

  const SweepPlan& plan_;
  std::vector<model::Metric> metrics_;
};

/// Passes the rows on as CSV, after the headings.
class SweepCsv : public SweepRows {
 public:
  using Writer = std::function<void(std::size_t table, std::string_view lines)>;

  SweepCsv(const SweepPlan& plan, Writer writer);

 private:
  void begin_rows_with(const formats::Record& start) override;
  void end_row(std::size_t table, std::span<const formats::Field> rest) override;

  Writer writer_;
  std::string start_;
  std::string line_;
};

/// Keeps the rows.
class SweepTables : public SweepRows {
 public:
  explicit SweepTables(const SweepPlan& plan);

  std::vector<NamedTable> take() { return std::move(tables_); }

 private:
  void begin_rows_with(const formats::Record& start) override { start_ = start; }
  void end_row(std::size_t table, std::span<const formats::Field> rest) override;

  std::vector<NamedTable> tables_;
  formats::Record start_;
};

}  // namespace killdice::service
