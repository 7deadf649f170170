#pragma once

#include <string>
#include <string_view>
#include <vector>

// The grammar of the random games.
//
// Each expression has a sort:
//   i whole, e whole from 0 to 8, f whole or decimal, b flag, x flag that is seldom True, w word,
//   v any of these or None, t pair of wholes, c card, d die, u unit, o unit or None,
//   l list of wholes, p pool, q wholes to walk, s list of units, m dict with a whole for each
//   place on a body, h dict that grows.
// A list may be empty and may have several names, but none that is given the sort l or s is frozen.
// A capital is a thin wrapping, which does not count towards the depth of an expression:
//   I and F are an i and an f that are small enough to store, K is a key of an h, O is a key to
//   sort by, and Z is units to walk.
//
// In a phrase,
//   $i   is an expression of that sort, and &i one that can also see the phrase's own variables;
//   $4   is a number from 1 to that digit;
//   @i   is a variable or a field of that sort, and @i1 is the same one throughout the phrase;
//   !i1  is a new variable that lasts to the end of the block, ?i1 one that lasts to the end of the
//        phrase, and #i1 one that no other phrase sees;
//   $B   is a block, $L is the block of a loop, and $R is what the function returns;
//   ;;   starts a line, >> starts one further in, and << one further out.
//
// A table has a heading "== SORT TAGS" over each group of phrases. They are parted by " | " or by a
// new line, unless that line is indented. The sort of a statement is ';', and the tags are
//   s l h   it changes the length of a list or a dict of that sort;
//   S L H   its blocks run while one is walked, and so may not;
//   n       it gives a name to another list or record, which could undo a guard in mid-expression;
//   t       it returns from the function;
//   b       it needs a loop around it;
//   r f     it is only for real dice, or only for scripted ones;
//   x       it may have a fault;
//   @       it can be assigned to;
//   +       it is chosen more often.
namespace killdice::testing {

struct Phrase {
  char sort = ';';
  std::string tags;
  std::string text;
  /// For a call, about how many phrases are run by it.
  int cost = 0;

  bool has(char tag) const { return tags.find(tag) != std::string::npos; }
};

/// The phrases of all the tables.
const std::vector<Phrase>& game_phrases();

std::string_view game_value_table();
std::string_view game_collection_table();
std::string_view game_statement_table();
std::string_view game_risk_table();

/// An expression that turns the value of this name and sort into a whole, for a checksum.
std::string as_whole(char sort, std::string_view name);

/// Whether the text has this name whole, and not as the start or the end of another.
bool uses_name(std::string_view text, std::string_view name);

/// The text with every `from` changed.
std::string with_each_replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace killdice::testing
