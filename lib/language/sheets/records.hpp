#pragma once

#include <map>
#include <memory>
#include <vector>

#include "language/interpreter/machine.hpp"
#include "language/values/from_sheets.hpp"

namespace killdice::language {

/// Makes records of a program's sheets, for one run of its top level.
class SheetRecords {
 public:
  /// `changed` has values for some cells, which count through each sheet in turn, row by row.
  /// Throws Mistake for a keyword that is misspelt.
  SheetRecords(Machine& machine, const std::map<std::size_t, model::Value>& changed);
  SheetRecords(const SheetRecords&) = delete;
  SheetRecords& operator=(const SheetRecords&) = delete;

  /// Null if there is no sheet.
  std::shared_ptr<const FromSheets> facts() const { return facts_; }
  FromSheets* facts_to_change() { return facts_.get(); }

 private:
  Value make(int place);
  void index_keywords();
  Value plain_value(const model::PlainCell& cell);
  Value value_of(const model::Cell& cell, const model::SheetColumn& column);

  Machine& machine_;
  const std::vector<SheetInRules>& sheets_;
  std::shared_ptr<FromSheets> facts_;
  /// By the column and the row.
  std::map<std::pair<const model::SheetColumn*, std::size_t>, model::Cell> changed_;
  std::map<const model::Sheet*, std::vector<Value>> records_;
};

}  // namespace killdice::language
