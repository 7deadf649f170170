#pragma once

#include <string>
#include <vector>

#include "language/syntax/program.hpp"

namespace killdice::language {

/// What a story makes of each part of a program, by a node's number or a function's place.
struct Cues {
  explicit Cues(const Program& program);

  struct OfExpr {
    /// Unless it is empty, the value has come of dice and is told under this label.
    std::string label{};
    /// The value is about to be changed: a record's field, or else a list or a dict.
    const std::string* field = nullptr;
    bool is_changed = false;
    bool makes_record = false;
  };
  struct OfStatement {
    /// The variables that it changes, rather than sets afresh.
    std::vector<const Name*> changed{};
    /// Those that it sets from dice.
    std::vector<const Name*> thrown{};
    /// What to call a record that it makes.
    std::string variable{};
    /// If it begins each round of a loop whose rounds are told one by one, that loop.
    const Statement* loop = nullptr;
  };
  struct OfFunction {
    /// In its own lines; and in those, or in what it calls.
    bool throws = false;
    bool leads_to_dice = false;
  };

  std::vector<OfExpr> exprs;
  std::vector<OfStatement> statements;
  std::vector<OfFunction> functions;
};

}  // namespace killdice::language
