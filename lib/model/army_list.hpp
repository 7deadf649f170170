#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/name_index.hpp"

// Lists of names with their numbers, as an army or a cell of links has them:
// "2 Marines (3x Extra Marine, Plasma Gun), Captain".
namespace killdice::model {

inline constexpr std::size_t kMostInArmy = 10'000;

/// The pieces between the commas, semicolons, bars and line ends that are outside brackets, with no
/// spaces round them. None is empty.
std::vector<std::string_view> list_items(std::string_view text);

/// A name, by its place in an index, and those of its upgrades with their repeats.
struct ArmyEntry {
  std::size_t unit = 0;
  std::vector<std::size_t> upgrades{};

  bool operator==(const ArmyEntry&) const = default;
};
/// One entry for each unit, in order.
using ArmyList = std::vector<ArmyEntry>;

/// All the names that a list may have.
struct Roster {
  const NameIndex& units;
  /// Null if a unit has no brackets after it.
  const NameIndex* upgrades = nullptr;

  /// Throws InputError.
  ArmyList read(std::string_view text) const;
  /// It reads back as the same list.
  std::string write(const ArmyList& list) const;
};

/// More copies follow the last entry of that unit, or end the list, and fewer go from the last.
void set_count(ArmyList& list, std::size_t unit, std::size_t count);

}  // namespace killdice::model
