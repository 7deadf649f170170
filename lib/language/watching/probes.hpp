#pragma once

#include <map>
#include <string>
#include <vector>

#include "language/syntax/program.hpp"

namespace killdice::language {

/// One thing that may or may not happen in a battle.
struct Probe {
  enum class Of : std::uint8_t { rule, line, test_holds, test_fails, parameter, column, keyword };
  static constexpr int kNone = -1;

  Of of;
  /// A rules file and its line, or a sheet and its row.
  std::string file;
  int line;
  std::string text;
  /// If it never happens, that is news only if this one does. Any other follows from something
  /// else.
  int given = kNone;
  bool is_news = true;
  /// Of a test: the first probe of the test that it is part of.
  int outer = kNone;
};

/// Every probe of some rules, in the order of BattleLog::coverage, and which nodes lead to each.
struct Probes {
  explicit Probes(const Program& program);

  std::vector<Probe> all;

  /// By a node's number: the probe of a statement, the first of the two of a test, or none.
  std::vector<int> of_node;
  /// By their places in the program.
  std::vector<int> of_function;
  std::vector<int> of_global;
  /// By the number of a Field: the columns of that name, each with its sheet.
  std::vector<std::vector<std::pair<const SheetInRules*, int>>> of_field;
  /// By the number of an expression: whether a word there is looked for, or compared.
  std::vector<bool> asks;
  /// By its loose key.
  std::map<std::string, int> of_keyword;
  /// The columns that killdice itself reads, in every battle.
  std::vector<int> always;
};

/// The probes that never happen, less those that follow from another. `coverage` is a BattleLog's.
std::vector<int> surprises_in(const std::vector<Probe>& probes,
                              const std::vector<std::uint64_t>& coverage);

}  // namespace killdice::language
