#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "language/values/value.hpp"
#include "vector/batch/columns/columns.hpp"

// The values of a batch of trials.
//
// A list, a record or any other *thing* is made once for the whole batch, by whichever lanes come
// to its line, and the others never refer to it. What it holds differs by lane. So the records of
// an army are an array of rows for each field, and a reference that the dice choose is an index.
namespace killdice::vector::batch {

using language::Type;
using language::Value;

/// A set of types.
class Types {
 public:
  template <class... Each>
  constexpr Types(Each... types)  // NOLINT(google-explicit-constructor)
      : bits_((0U | ... | (1U << static_cast<unsigned>(types)))) {}

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool meets(Types other) const { return (bits_ & other.bits_) != 0; }
  constexpr bool are_all(Types other) const { return (bits_ & ~other.bits_) == 0; }
  constexpr Types operator|(Types other) const { return of_bits(bits_ | other.bits_); }
  constexpr Types operator~() const { return of_bits(~bits_); }
  constexpr bool operator==(const Types&) const = default;

 private:
  static constexpr Types of_bits(unsigned bits) {
    Types types;
    types.bits_ = bits;
    return types;
  }

  unsigned bits_;
};

inline constexpr Types kIntegers = {Type::flag, Type::whole};
inline constexpr Types kNumbers = {Type::flag, Type::whole, Type::decimal};
inline constexpr Types kSequences = {Type::list, Type::tuple};
inline constexpr Types kViews = {Type::keys, Type::values, Type::items};
/// One of these is equal to itself alone.
inline constexpr Types kAtoms = {Type::none, Type::word, Type::record};

class Store;
struct Thing;
struct Choice;

/// A Thing or a Choice.
struct Counted {
  Store* store = nullptr;
  int references = 0;
  bool is_choice = false;
};

void give_back(Counted* counted);
inline void intrusive_ptr_add_ref(Counted* counted) { ++counted->references; }
inline void intrusive_ptr_release(Counted* counted) {
  if (--counted->references == 0) give_back(counted);
}

/// A value for each lane: a column of numbers of one type; one word, die, thing or None for all; or
/// a choice among any of those. One that is unset stands for lanes that do not matter.
class Wide {
 public:
  // These are most of the interpreter's own work, and too common for a compiler to think of
  // inlining.
  Wide() = default;
  [[gnu::always_inline]] Wide(const Wide&) = default;
  [[gnu::always_inline]] Wide(Wide&&) noexcept = default;
  [[gnu::always_inline]] Wide& operator=(const Wide&) = default;
  [[gnu::always_inline]] Wide& operator=(Wide&&) noexcept = default;
  [[gnu::always_inline]] ~Wide() = default;

  static Wide flag(Column flags) { return {Value::of_flag(false), std::move(flags)}; }
  static Wide whole(Column number) { return {Value::of_whole(0), std::move(number)}; }
  static Wide decimal(Column number) { return {Value::of_decimal(0), std::move(number)}; }
  static Wide none() { return {Value::none(), {}}; }
  /// Of a number, None, a word or a die.
  static Wide of(Value value);
  explicit Wide(Thing* thing);
  Wide(Choice* choice, Column number);
  /// Another number of the same type.
  Wide with(Column number) const { return {tag_, std::move(number)}; }

  bool is_unset() const { return tag_.is_unset(); }
  bool is_choice() const { return tag_.is(Type::unset) && !is_unset(); }
  /// These are false of a choice. `is` does not take Type::decimal.
  bool is(Type type) const { return tag_.is(type); }
  bool is_integer() const { return tag_.is_integer(); }
  bool is_number() const { return tag_.is_number(); }
  bool is_thing() const { return counted_ && !tag_.is(Type::unset); }
  /// Of one that is no choice.
  Type type() const { return tag_.type(); }
  Types types() const;
  /// Whether it has a row, and so belongs to a level.
  bool has_rows() const { return number_.row() != nullptr || is_choice(); }

  /// Of a choice, it holds in the lanes that have a number.
  const Column& number() const { return number_; }
  Column& number() { return number_; }
  Thing& thing() const;
  Choice& choice() const;
  /// As the interpreter has it: of a word, a die or None.
  Value fixed() const { return tag_; }
  /// The same for two that are one object, or numbers of one type.
  std::uint64_t identity() const { return tag_.identity(); }

 private:
  Wide(Value tag, Column number) : tag_(tag), number_(std::move(number)) {}

  Value tag_ = Value::unset();
  Column number_;
  Ref<Counted> counted_;
};

/// A place in the narrowing of the active lanes: see Flow::is_within.
struct Scope {
  std::uint32_t place = 0;
  std::uint32_t serial = 0;
};

/// A variable, a field, or a part of a list. Its value has the lanes of the level at `depth`; what
/// it has for the lanes outside that level is on the level's trail.
struct Cell {
  Wide value{};
  std::int16_t depth = 0;
  /// Whether it must be written back when the level is left.
  bool is_changed = false;
};

/// A record, a list, a tuple, a dict or a view of one, a range, a result, a die whose sides the
/// dice chose; or the variables of a call or a loop. Whoever makes each sort says what its cells
/// are.
struct Thing : Counted {
  Type type = Type::unset;
  bool is_frozen = false;
  std::vector<Cell> cells;
  /// The level that it belongs to, and the lanes that made it.
  int depth = 0;
  Scope made_in{};
  int makers = 0;

  const language::Shape* shape = nullptr;

  /// See lists.hpp.
  struct List {
    bool has_gaps = false;
    bool has_end = false;
    /// Whether any lane may have an item pending, and whether that is its first or its last.
    bool has_pending = false;
    bool pends_first = false;
    int walkers = 0;
    int tidy_at = 0;
    /// Goes up when items are added, removed or moved.
    std::uint32_t version = 0;
    /// The length as it was last counted, in which level, and at which version.
    Column length{};
    std::uint32_t length_level = 0;
    std::uint32_t length_version = 0;
  } list;

  /// Of a dict: the first cell of each key's entry.
  std::unique_ptr<std::unordered_map<std::uint64_t, int>> entries;
  /// See language::Dict.
  bool has_keywords = false;

  /// The last Options that listed it, and its code there.
  std::uint64_t listed_in = 0;
  int code = 0;
  /// Its neighbours among the things of the batch, by age.
  Thing* older = nullptr;
  Thing* newer = nullptr;
};

/// The codes of a choice's lanes that have a number, by its type. An option's code comes after
/// them. A mix of the first two, which is common, is a row of bits.
inline constexpr int kWholeCode = 0;
inline constexpr int kDecimalCode = 1;
inline constexpr int kFlagCode = 2;
inline constexpr int kFirstOption = 3;

/// What choices choose among, besides numbers. No two are the same.
struct Options {
  std::vector<Wide> all;
  std::uint64_t serial = 0;
  /// With so many, those that no lane has any longer are dropped.
  std::size_t prune_at = 0;
  int references = 0;
};

inline void intrusive_ptr_add_ref(Options* options) { ++options->references; }
inline void intrusive_ptr_release(Options* options) {
  if (--options->references == 0) delete options;
}

/// A code in each lane, which says what it has: dictionary encoding. It also remembers what has
/// been found out through it, so that a chosen record's field is gathered once.
struct Choice : Counted {
  Column code;
  /// Null if all its lanes have numbers.
  Ref<Options> options;
  /// Empty until they are asked for.
  Types types;
  /// The same choice in the level before, if it was packed from there.
  Ref<Counted> outer;
  /// It rises with each choice that is made, and one that is packed keeps it.
  std::uint64_t serial = 0;
  /// Unless it is 0, no other choice that has it has the same option in any lane.
  std::uint64_t family = 0;
  /// The lanes in which it has the same option as the choice with each serial.
  std::vector<std::pair<std::uint64_t, Column>> overlaps;

  struct Field {
    int number;
    /// Machine::Field::version has this while it holds.
    std::uint32_t version;
    /// It holds for these lanes.
    Scope scope;
    Wide value;
  };
  std::vector<Field> fields;

  /// The choice with only some types left, and the lanes that are known to have one of them.
  Wide narrowed;
  Types narrowed_to;
  Scope checked{};

  int first() const { return static_cast<int>(code.low()); }
  int last() const { return static_cast<int>(code.high()); }
  /// For the code of a number, a 0 of its type.
  const Wide& option(int of_code) const;
};

inline Wide::Wide(Thing* thing) : tag_(Value::of(thing->type, thing)), counted_(thing) {}
inline Wide::Wide(Choice* choice, Column number)
    : tag_(Value::of(Type::unset, choice)), number_(std::move(number)), counted_(choice) {}
inline Thing& Wide::thing() const { return static_cast<Thing&>(*counted_); }
inline Choice& Wide::choice() const { return static_cast<Choice&>(*counted_); }

inline Wide Wide::of(Value value) {
  if (!value.is_number()) return {value, {}};
  if (value.is_decimal()) return decimal(value.decimal());
  return value.is(Type::flag) ? flag(value.whole()) : whole(value.whole());
}

inline const Wide& Choice::option(int of_code) const {
  if (of_code >= kFirstOption) return options->all[of_code - kFirstOption];
  static const std::array<Wide, kFirstOption> zeros = {Wide::whole(0), Wide::decimal(0),
                                                       Wide::flag(0)};
  return zeros[of_code];
}

inline Types Wide::types() const {
  if (!is_choice()) return type();
  Choice& own = choice();
  if (own.types.empty()) {
    for (int code = own.first(); code <= own.last(); ++code)
      own.types = own.types | own.option(code).type();
  }
  return own.types;
}

}  // namespace killdice::vector::batch
