#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

// The functions and methods that every rules file has. Each is one row of builtins.def, and this
// says what a row can hold.
namespace killdice::language {

enum class Builtin : std::uint8_t {
  none,  ///< the call is of one of the file's own functions
#define KILLDICE_BUILTIN(id, ...) id,
#include "language/syntax/builtins.def"
#undef KILLDICE_BUILTIN
};

/// Argument::parameter of an argument beyond the named ones, such as a record's field.
inline constexpr int kFurther = -1;

/// The parameters of `choose`.
namespace of_choose {
enum : std::uint8_t { side, options, name, usual, by, blind };
}

/// The type of a call's value.
enum class Gives : std::uint8_t {
  anything,
  nothing,
  flag,
  number,
  /// How many of the first argument's items there are, or of some of them.
  count,
  /// A number, unless the second argument gives it something else to start from.
  total,
  list,
  /// One whose fields are the keywords.
  record,
  like_first,
  die_of_numbers,
  /// A die whose faces are the first argument's items.
  die_of_items,
  /// One face, and a list of faces, of the argument that is a `use::die`.
  face,
  faces,
};

/// What is done with an argument, as a set of bits.
namespace use {
enum : std::uint32_t {
  /// It is walked once, there and then, so it may be a generator.
  walked = 1U << 0,
  /// With `walked`: unless it is lazy it is looked at whole first, as a dict may need to be.
  whole = 1U << 1,
  /// It is the `key` of an order: a lambda, or a function's name.
  key = 1U << 2,
  /// It is shown, so it may be an f-string.
  shown = 1U << 3,
  /// Only its truth matters; and the same of each of its items.
  tested = 1U << 4,
  each_tested = 1U << 5,

  // Each of the rest has a file refused before any trial, if the argument is sure to be wrong.
  /// Anything but a die is refused, with Signature::if_not_die.
  die = 1U << 6,
  /// A die is refused where a number is needed, and where a list is.
  number = 1U << 7,
  list = 1U << 8,
  /// A list is refused, and so is `1-3`.
  single = 1U << 9,
  /// Its items are counted, so one number is refused.
  counted = 1U << 10,
  /// It is compared with each of the first argument's items, so a list among numbers is refused.
  sought = 1U << 11,
  /// With `sought`: by size, so words are refused.
  limit = 1U << 12,
  /// Its items are faces, so `1-3` is refused among them.
  faces = 1U << 13,
  /// It is one of a trial's results.
  result = 1U << 14,
  /// With `die`: a number will do, unless it is written in the call or is a parameter.
  or_number = 1U << 15,
  /// See trait::picks_item.
  picked = 1U << 16,
};
}  // namespace use

/// What a call does, as a set of bits.
namespace trait {
enum : std::uint16_t {
  throws_dice = 1U << 0,
  /// It changes its first argument, which is a list.
  changes_list = 1U << 1,
  /// With `changes_list`: only the order of the items.
  only_arranges = 1U << 2,
  /// Its value can only be walked, at once.
  lazy = 1U << 3,
  /// Its value is a new thing, which nothing else can yet see.
  fresh = 1U << 4,
  /// Its value is one of the items of the argument that is `use::picked`, or else of the first; or
  /// it holds the first's items.
  picks_item = 1U << 5,
  shares_items = 1U << 6,
  /// It takes any number of further arguments, by place or by keyword.
  further_places = 1U << 7,
  further_keywords = 1U << 8,
  /// `f(a, b)` is loaded as `f((a, b))`.
  gathers = 1U << 9,
  /// No argument may depend on a throw.
  fixed_arguments = 1U << 10,
  /// It only adds to the battle's log, and is not evaluated unless one is kept.
  logs = 1U << 11,
};
}  // namespace trait

struct Signature {
  Builtin builtin = Builtin::none;
  std::string_view name{};
  /// The parameters' names, with spaces between, in the order that Argument::parameter counts them.
  /// A method's first is `self`, the thing before the dot.
  std::string_view parameters{};
  /// How many of them must be given, and how many may be given without their names.
  int needed = 0;
  int positional = 0;
  /// A call as it should be written, for messages.
  std::string_view example{};
  Gives gives = Gives::anything;
  /// The `use` of each of the first parameters, and of the further arguments.
  std::array<unsigned, 8> uses{};
  unsigned further = 0;
  unsigned traits = 0;
  const char* if_not_die = nullptr;
  /// Of one that is a statement of its own: what to say if it stands anywhere else.
  const char* if_misplaced = nullptr;

  bool is_method() const { return parameters.starts_with("self"); }
  /// Whether it has all of these traits.
  bool has(unsigned all) const { return (traits & all) == all; }
  /// The first parameter with this use, or kFurther.
  int parameter_for(unsigned one_use) const;
};

std::span<const Signature> all_signatures();
/// That of Builtin::none is empty.
const Signature& signature_of(Builtin builtin);
/// Null if there is none.
const Signature* find_function(std::string_view name);
const Signature* find_method(std::string_view name);

}  // namespace killdice::language
