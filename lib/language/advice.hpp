#pragma once

// The messages for mistakes that are caught before any trial where they can be, and else in play.
namespace killdice::language::advice {

inline constexpr const char* kDieAsNumber =
    "a die is not a number until it is thrown; write roll(...) around it, as in roll(2d6) + 1";
inline constexpr const char* kByIsAFunction =
    "by says what the player knows of each option: a list of field names, as in by=[\"name\", "
    "\"men\"], or a function, as in by=lambda unit: record(men=unit.men)";
inline constexpr const char* kChoiceInTopLevel =
    "nobody can choose before the battle has begun; move this into play(), or a function that it "
    "calls";
inline constexpr const char* kUnknownSide =
    "the side that chooses must be one of the words that wants_high and wants_low have";
inline constexpr const char* kNoOptions =
    "there is nothing to choose from; test that the list has something in it first";
inline constexpr const char* kOptionsAreAList =
    "the options are a list, a tuple or a range, as in [\"charge\", \"wait\"]";
inline constexpr const char* kTooManyOptions = "a choice may have 10,000 options at most";
inline constexpr const char* kUsualIsNoOption =
    "the usual option is not among the options; usual is the option itself, and not its place";
inline constexpr const char* kDecimalSeen =
    "a player cannot look at a decimal, since no two situations would be alike; round it, as in "
    "round(distance), or compare it, as in distance > 12";
inline constexpr const char* kCannotBeSeen =
    "a player can look at whole numbers, yes or no, words, None, and lists of those; of a record "
    "give the fields that matter, as in men=unit.men";
inline constexpr const char* kOptionNeedsBy =
    "options such as records and dice need a by, to say what the player knows of each, as in "
    "by=[\"name\", \"men\"]";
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
inline constexpr const char* kRerollNeedsDie =
    "reroll takes a die and then the faces that are thrown again, as in reroll(d6, [1])";
inline constexpr const char* kExplodeNeedsDie =
    "explode takes a die of two or more whole numbers, as in explode(d6)";
inline constexpr const char* kExplodeTimes = "a die can explode from 0 to 100 times";
inline constexpr const char* kAddedToDie =
    "only a whole number, or another die of whole numbers, can be added to a die; otherwise write "
    "roll(...) around the die";
inline constexpr const char* kDieTooLarge =
    "this die has more than 10,000 faces, or one beyond 2,000,000,000; write roll(...) around each "
    "of its dice instead";
inline constexpr const char* kNothingToPick =
    "there is nothing to pick from an empty list; test that it has items first";
inline constexpr const char* kTooManyToPick = "pick and shuffled take 10,000 items at most";
inline constexpr const char* kInsideOneWord =
    "this looks inside a cell that is one word, and could find a part of another; name its column "
    "in the sheet's lists=[...], or compare the whole word with ==";
inline constexpr const char* kTallyAmount =
    "a tally adds up whole numbers, to between -1,000,000 and 1,000,000 in a battle; write "
    "round(...), or count in other units";
inline constexpr const char* kTallyBy =
    "a tally is by a word, by True or False, or by a whole number from -1,000 to 1,000; for a unit "
    "write by=unit.name";
inline constexpr const char* kTrackStep = "the step of a track is a whole number from 0 to 1,000";
inline constexpr const char* kTrackValue =
    "what is tracked is True or False, or a whole number from -1,000,000 to 1,000,000; write "
    "round(...), or round(100 * ...) to keep hundredths";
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
