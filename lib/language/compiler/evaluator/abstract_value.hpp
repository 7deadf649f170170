#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "ir/graph.hpp"
#include "language/limits.hpp"
#include "language/syntax/source.hpp"
#include "language/values/value.hpp"

// What the partial evaluator knows of a value without throwing the dice.
namespace killdice::language::compiler {

using ir::Graph;
using ir::Id;
using ir::Interval;
using ir::kNoId;
using ir::Op;

/// One thing that a value may be: a type of number, None, or one word or object of the Heap.
using Atom = int;
/// What a cell holds before it is made and after it is forgotten. It merges with anything.
inline constexpr Atom kUnborn = 0;
inline constexpr Atom kUnset = 1;
inline constexpr Atom kNone = 2;
inline constexpr Atom kFlag = 3;
inline constexpr Atom kWhole = 4;
inline constexpr Atom kDecimal = 5;
/// No value, but what is in a list, a tuple or a dict. Its `number` is a place in the Heap's list
/// of Contents.
inline constexpr Atom kContents = 6;

enum class Kind : std::uint8_t {
  unborn,
  unset,
  none,
  number,
  contents,
  word,
  list,
  tuple,
  dict,
  record,
  die,
  range,
  keys,
  values,
  items,
  result,
};

/// A set of kinds.
class Kinds {
 public:
  template <class... Each>
  constexpr Kinds(Each... kinds)  // NOLINT(google-explicit-constructor)
      : bits_((0U | ... | (1U << static_cast<unsigned>(kinds)))) {}

  constexpr bool has(Kind kind) const { return (bits_ & Kinds(kind).bits_) != 0; }
  constexpr Kinds operator~() const {
    Kinds others;
    others.bits_ = ~bits_;
    return others;
  }

 private:
  unsigned bits_;
};

inline constexpr Kinds kSequences = {Kind::list, Kind::tuple};
inline constexpr Kinds kWalkable = {Kind::list, Kind::tuple,  Kind::dict, Kind::range,
                                    Kind::keys, Kind::values, Kind::items};

/// A value. Where the dice decide among several atoms, a node gives the *code* of the one that it
/// is, so a reference costs what a small number does.
struct AbstractValue {
  /// The one atom that it is; or, if negative, the Heap's name for a set of them.
  Atom atom = kUnborn;
  /// Only with a set of atoms.
  Id code = kNoId;
  /// Only if it may be a number.
  Id number = kNoId;

  static AbstractValue flag(Id node) { return {kFlag, kNoId, node}; }
  static AbstractValue whole(Id node) { return {kWhole, kNoId, node}; }
  static AbstractValue decimal(Id node) { return {kDecimal, kNoId, node}; }
  bool is_choice() const { return atom < 0; }
  bool is_integer() const { return atom == kFlag || atom == kWhole; }
  bool operator==(const AbstractValue&) const = default;
};

/// A place that holds an AbstractValue: a variable, a field, or the contents of a list.
using Cell = int;

/// The layout of a dict that is a cell of keywords, or a copy of one.
inline constexpr int kHasKeywords = 0;

struct Object {
  Kind kind;
  Atom atom;
  /// Which word, which die or which list of field names. A die whose sides depend on the dice has
  /// none, and keeps its sides in a cell.
  int layout = kNoId;
  /// A range has its start, step and length; a view has its dict.
  Cell first_cell = 0;
  int cells = 0;
  /// It is frozen, and is the same in every round of every loop.
  bool lasting = false;
  /// A loop carries it as two copies, which is sound only while nothing changes or compares it.
  bool duplicated = false;
  int code = kNoId;
  /// Of a record whose fields have moved, where they are: see rearranging.cpp.
  std::optional<AbstractValue> home{};
  /// The top level's value that it stands for, until its cells are first read.
  std::optional<Value> unread{};
};

/// A place in a list or a dict, which the dice may leave empty.
struct Slot {
  Id present;
  AbstractValue value;
  AbstractValue key{};
};

/// The list is its slots that are present, in order. So filtering one only changes flags.
struct Contents {
  std::vector<Slot> slots{};
  Id length = kNoId;
  /// No slot is present after one that is not.
  bool dense = true;
  /// A pool, by its place in the Heap's list, has no slots until something needs them.
  int pool = kNoId;
};

/// A die's faces are numbered from the last in a pool to the first, so numbers go upwards.
struct Faces {
  dice::Distribution chances{};
  /// Empty for whole numbers that count up from `lowest`.
  std::vector<AbstractValue> shown{};
  int lowest = 1;
  /// Its place in Details::families, once it has been drawn from.
  int family = kNoId;

  int count() const { return static_cast<int>(chances.size()); }
};

/// Dice that are thrown only as far as they are looked at: see pools.cpp.
struct Pool {
  int die;
  Id size;
  int least;
  int most;
  /// Highest first, for `pool`; or else in the order thrown, for `rolls`.
  bool is_sorted;
  /// Where `pool(…)` was called, which is where its draws belong.
  int region;
  Id guard;
  Position at;
  /// Runs of faces, each by its first, and how many dice show them. Empty until it is counted.
  std::map<int, Id> runs{};
  /// The number of each die's face, and 0 for a die beyond `size`. Empty until they are needed.
  std::vector<Id> dice{};
  int contents = kNoId;
};

}  // namespace killdice::language::compiler
