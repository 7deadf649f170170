#pragma once

#include "dice/byte_table.hpp"

namespace killdice::testing {

/// Adds a `share` of the real chance of each outcome, found by counting the words that give it.
void add_chances(const dice::AliasTable& table, double share, dice::Distribution& chances);

/// The real chance of each outcome of a table, found by counting the bytes that give it and, for
/// the bytes that escape, the 64-bit words that settle to it.
dice::Distribution count_chances(const dice::ByteTable& table);

/// The largest difference between two distributions, of which either may stop short.
double largest_gap(dice::Distribution a, dice::Distribution b);

}  // namespace killdice::testing
