#pragma once

// The messages for mistakes that are caught before any trial where they can be, and else in play.
namespace killdice::language::advice {

inline constexpr const char* kDieAsNumber =
    "a die is not a number until it is thrown; write roll(...) around it, as in roll(2d6) + 1";
inline constexpr const char* kDieMultiplied =
    "a die cannot be multiplied; write pool(n, d6) for n dice, sum(pool(n, d6)) for their total, "
    "or "
    "n * roll(d6) for n times one throw";
inline constexpr const char* kDieCompared =
    "a die cannot be compared until it is thrown; write roll(...) around it, as in roll(d6) >= 4";
inline constexpr const char* kDieTested =
    "a die is neither true nor false; throw it and compare, as in roll(d6) >= 4";
inline constexpr const char* kDieAsList =
    "a die is not a list of throws; write pool(3, d6) for three dice, and then count or sum them";
inline constexpr const char* kListAgainstNumber =
    "this compares a whole list with a number; count its dice with .at_least(4) or .count(6), or "
    "take sum(...), max(...) or len(...) of it";
inline constexpr const char* kListAsNumber =
    "one number is needed here, and this is a whole list; count its dice with .at_least(4) or "
    ".count(6), or take sum(...), max(...) or len(...) of it";
inline constexpr const char* kListAsResult =
    "a result is one number, and this is a whole list; count its dice with .at_least(4) or "
    ".count(6), or take its len(...) or sum(...)";
inline constexpr const char* kListAmongNumbers =
    "this looks for a whole list among numbers, and can never find it; to count several faces "
    "write sum(x in [5, 6] for x in dice) or dice.at_least(5)";
inline constexpr const char* kCountingWords =
    "at_least and at_most count numbers, and these are words; write .count(\"hit\")";
inline constexpr const char* kWordsBuilt =
    "words can be compared, but not added up or taken apart; to show several, write "
    "print(f\"{name} has {men} men\")";
inline constexpr const char* kRollNeedsDie = "roll needs a die; write roll(d6), or roll(d(sides))";
inline constexpr const char* kPoolNeedsDie =
    "pool takes the number of dice and then the die, as in pool(5, d6) or pool(men, d(sides))";
inline constexpr const char* kRollsNeedDie =
    "rolls takes the number of dice and then the die, as in rolls(4, d3) or rolls(men, d(sides))";
/// It follows "this place is -3, ".
inline constexpr const char* kWrapsRound =
    "and a list's places start at 0; to stop at the first item put max(0, ...) around it, or to "
    "count back from the end write it with a minus in front, as in items[-1] or items[-n]";
inline constexpr const char* kDiceInTopLevel =
    "dice are thrown only in a trial, and the top level runs once for all of them; move this "
    "into play(), or into a function that only play() calls";
inline constexpr const char* kWordAsResult =
    "a result is a whole number, or True or False, and this is a word; list the words in a "
    "top-level endings = [\"won\", \"lost\"], and write result(ending=...)";

}  // namespace killdice::language::advice
