#pragma once

#include <cstdint>
#include <span>
#include <string_view>

// The functions and methods that every rules file has.
namespace killdice::language {

/// Beside each are its parameters, in the order that Argument::parameter counts them. Those in
/// square brackets may be absent. A method's first is the thing before the dot.
enum class Builtin : std::uint8_t {
  none,       ///< the call is of one of the file's own functions
  abs,        ///< number
  all,        ///< items
  any,        ///< items
  bell,       ///< spread, limit
  bool_,      ///< [value]
  ceil,       ///< number
  chance,     ///< percent
  d,          ///< sides
  dict,       ///< [a dict or pairs]; any keywords are further entries
  die,        ///< faces
  divmod,     ///< number, divisor
  enumerate,  ///< items, [start]
  floor,      ///< number
  include,    ///< never in a loaded program
  int_,       ///< [number]
  len,        ///< items
  list,       ///< [items]
  max,        ///< items, [key], [default]; `max(a, b)` is loaded as `max((a, b))`
  min,        ///< the same
  next,       ///< a generator, zip, enumerate or reversed, [default]
  param,      ///< default, [low], [high], [choices], [readings], [help]; only in a Declare
  pool,       ///< n, die
  print,      ///< [sep], [end]; the arguments that are printed are kFurther
  range,      ///< [start], stop, [step]
  record,     ///< the keywords are the fields
  result,     ///< Argument::parameter is the place in Program::results
  reversed,   ///< items
  roll,       ///< die
  rolls,      ///< n, die
  round,      ///< number, [ndigits]
  sorted,     ///< items, [key], [reverse]
  sqrt,       ///< number
  sum,        ///< items, [start]
  zip,        ///< [strict]; the lists are kFurther

  append,    ///< list, item
  at_least,  ///< list or tuple, number
  at_most,   ///< list or tuple, number
  copy,      ///< list, dict or record
  count,     ///< list, tuple or range, item
  extend,    ///< list, items
  get,       ///< dict, key, [default]
  index,     ///< list, tuple or range, item, [start], [stop]
  insert,    ///< list, place, item
  items,     ///< dict
  keys,      ///< dict
  pop,       ///< list, [place]
  remove,    ///< list, item
  reverse,   ///< list
  sort,      ///< list, [key], [reverse]
  values,    ///< dict
};

/// Argument::parameter of an argument beyond the named ones, such as a record's field.
inline constexpr int kFurther = -1;

struct Signature {
  Builtin builtin;
  std::string_view name;
  /// The parameters' names, with spaces between.
  std::string_view parameters;
  /// How many of them must be given, and how many may be given without their names.
  int needed;
  int positional;
  /// A call as it should be written, for messages.
  std::string_view example;

  bool is_method() const { return builtin >= Builtin::append; }
};

std::span<const Signature> all_signatures();
const Signature& signature_of(Builtin builtin);
/// Null if there is none.
const Signature* find_function(std::string_view name);
const Signature* find_method(std::string_view name);

}  // namespace killdice::language
