#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

// The interpreter's values. One is eight bytes, by NaN boxing: a decimal is always finite, so
// adding one to its exponent leaves the patterns with twelve leading zeros free for a type and a
// payload. What a value points at lives in an Arena and is never freed by itself, so cycles cost
// nothing.
namespace killdice::language {

enum class Type : std::uint8_t {
  whole,
  flag,
  none,
  word,
  list,
  tuple,
  dict,
  record,
  die,
  range,
  keys,    ///< a live view of a dict; so are the next two
  values,  ///<
  items,   ///<
  result,  ///< what `result(…)` gives: a List in the order of Program::results
  unset,   ///< a variable that has no value yet
  decimal,
};

struct List;
struct Dict;
struct Record;
struct Die;
struct Range;

class Value {
 public:
  Value() = default;

  static Value of_whole(int number) { return Value(static_cast<std::uint32_t>(number)); }
  static Value of_flag(bool flag) { return Value(tag(Type::flag) | (flag ? 1U : 0U)); }
  static Value none() { return Value(tag(Type::none)); }
  static Value unset() { return Value(tag(Type::unset)); }
  static Value of_decimal(double finite) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &finite, sizeof bits);
    return Value(bits + kDecimalOffset);
  }
  /// A word points at the one std::string that a Rulebook has for its text.
  static Value of(Type type, const void* object) {
    return Value(tag(type) | reinterpret_cast<std::uintptr_t>(object));
  }

  Type type() const {
    return is_decimal() ? Type::decimal : static_cast<Type>(bits_ >> kTypeShift);
  }
  /// For any type but Type::decimal.
  bool is(Type type) const { return bits_ >> kTypeShift == static_cast<std::uint64_t>(type); }
  bool is_decimal() const { return bits_ >= kDecimalOffset; }
  bool is_unset() const { return bits_ == tag(Type::unset); }
  /// A whole number, True or False.
  bool is_integer() const { return bits_ < tag(Type::none); }
  bool is_number() const { return is_integer() || is_decimal(); }
  bool is_view() const { return is(Type::keys) || is(Type::values) || is(Type::items); }
  bool is_sequence() const { return is(Type::list) || is(Type::tuple); }

  /// Of a whole number or a flag.
  int whole() const { return static_cast<std::int32_t>(static_cast<std::uint32_t>(bits_)); }
  double decimal() const {
    const std::uint64_t bits = bits_ - kDecimalOffset;
    double number = 0;
    std::memcpy(&number, &bits, sizeof number);
    return number;
  }
  /// Of any number.
  double number() const { return is_decimal() ? decimal() : whole(); }
  const std::string& word() const { return *object<const std::string>(); }
  /// Of a list, a tuple or a result.
  List& list() const { return *object<List>(); }
  /// Of a dict or a view of one.
  Dict& dict() const { return *object<Dict>(); }
  Record& record() const { return *object<Record>(); }
  const Die& die() const { return *object<const Die>(); }
  const Range& range() const { return *object<const Range>(); }

  /// The same for two values just when they are one object, or one number of one type.
  std::uint64_t identity() const { return bits_; }

 private:
  static constexpr int kTypeShift = 48;
  static constexpr std::uint64_t kDecimalOffset = std::uint64_t{1} << 52;
  static constexpr std::uint64_t kPayload = (std::uint64_t{1} << kTypeShift) - 1;

  explicit Value(std::uint64_t bits) : bits_(bits) {}
  static constexpr std::uint64_t tag(Type type) {
    return static_cast<std::uint64_t>(type) << kTypeShift;
  }
  template <class Object>
  Object* object() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the payload is a pointer
    return reinterpret_cast<Object*>(static_cast<std::uintptr_t>(bits_ & kPayload));
  }

  std::uint64_t bits_;
};

/// A list or a tuple.
struct List {
  Value* data;
  int size;
  int capacity;
  /// Made by the top level, and so frozen in a trial.
  bool lasting;

  std::span<Value> items() const { return {data, static_cast<std::size_t>(size)}; }
};

/// Its entries are in the order in which they were added.
struct Dict {
  List keys;
  List values;
  /// An open-addressed table of places in `keys`, each plus one. A small dict has none.
  int* table;
  int table_size;
  /// It is a cell of keywords, or a copy of one, so a word is looked for as a KeywordIndex says.
  bool has_keywords = false;
};

/// The fields of the records that one `record(…)` makes.
struct Shape {
  std::vector<std::string> names;
  /// The interpreter's number for each of those names.
  std::vector<int> numbers;
  /// And the model::Key of each.
  std::vector<std::uint64_t> keys{};
};

/// Its fields follow it in memory.
struct alignas(Value) Record {
  const Shape* shape;
  /// It stands in for the address in a hash, so that every run takes the same steps.
  std::uint32_t serial;
  bool lasting;

  Value* data() { return reinterpret_cast<Value*>(this + 1); }
  std::span<Value> fields() { return {data(), shape->names.size()}; }
};

struct Range {
  int start;
  int stop;
  int step;

  std::int64_t size() const {
    const std::int64_t span = step > 0 ? std::int64_t{stop} - start : std::int64_t{start} - stop;
    const std::int64_t stride = step > 0 ? step : -step;
    return span <= 0 ? 0 : (span + stride - 1) / stride;
  }
  int at(std::int64_t place) const { return static_cast<int>(start + place * step); }
};

/// `d6 + 1`, `d6 - d4`, `reroll(d6, [1])` or `explode(d6)`.
struct Recipe {
  enum class How : std::uint8_t { add, subtract, reroll, explode };
  How how;
  Value first;
  Value second;
};

/// Its faces differ, and are in the order of a pool. Each can come up, but for the numbers that
/// tens and units skip.
struct Die {
  /// The total of `count` dice of `sides` faces; or 0, and then the faces are listed.
  int count;
  int sides;
  /// What one of those dice shows at the least. It is 11 for `d66`, which is a d6 for each digit.
  int lowest = 1;
  std::span<const Value> listed{};
  /// The chance of each listed face, and of it or an earlier one.
  std::span<const double> chances{};
  std::span<const double> running{};
  /// How a listed die was made of others, if it was, for showing it.
  const Recipe* recipe = nullptr;

  bool has_digits() const { return lowest > 1; }
  int faces() const {
    return count > 0 ? count * (sides - lowest) + 1 : static_cast<int>(listed.size());
  }
  Value face(int place) const {
    return count > 0 ? Value::of_whole(count * sides - place) : listed[place];
  }
};

/// The sides of the die for each digit of tens and units.
inline constexpr int kDigitSides = 6;

/// `3d6` or `d66`, as it is spelt.
Die spelt_die(int count, int sides);

/// The chance of each face of any die, by its place.
std::vector<double> chances_of(const Die& die);

}  // namespace killdice::language
