#pragma once

#include <span>
#include <string_view>

// The grammar of the random programs.
//
// Each expression has a sort: i whole, b flag, f decimal, w word, l list of wholes, t pair of
// wholes, r record, o record or None, s list of records (never empty), m dict of words and wholes,
// d die. In a pattern,
//   $i   is an expression of that sort; $xi has the whole `x` in scope, and $ui the record `u`;
//   $k   is a digit from 0 to 3, and $n from 1 to 4;
//   @i   is a variable of that sort; @@ is the last variable named, again;
//   !i   is a new variable, which lasts to the end of its block, and !c one that no other line
//   sets; $B   is a block, and $L the block of a loop; $C is a call of one of the program's
//   functions; $R   is what the function returns.
namespace killdice::testing {

enum class Conduct {
  tame,
  wild,     ///< see ProgramOptions
  risky,    ///< the same
  in_loop,  ///< a statement that needs a loop around it
  changes,  ///< an expression that changes something, so `print` cannot have it
};

struct Pattern {
  /// ';' for a statement.
  char sort;
  std::string_view text;
  /// The ways in which its own throws can fall.
  int ways = 1;
  Conduct conduct = Conduct::tame;
};

std::span<const Pattern> program_patterns();

/// The parameters, tables and helpers that the patterns use.
std::string_view program_preamble();

}  // namespace killdice::testing
