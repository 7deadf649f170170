#pragma once

#include <string>

#include "language/syntax/format.hpp"
#include "language/values/heap.hpp"

// Values as text. What is very long, deep or circular is cut short.
namespace killdice::language {

/// As `print` shows it: like Python's `str`.
std::string plain_text(Value value);
/// With words in quotes: like Python's `repr`.
std::string quoted_text(Value value);
/// The same, short and safe enough for a message.
std::string brief(Value value);
/// "the number 3", "a list", "None".
std::string describe(Value value);
/// As between an f-string's braces.
std::string formatted(Heap& heap, Value value, const Format& format);

}  // namespace killdice::language
