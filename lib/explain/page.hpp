#pragma once

#include <fmt/core.h>

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "reference/chance.hpp"

namespace killdice::explain {

/// Indented text whose long lines are folded.
class Page {
 public:
  /// A line `depth` steps in.
  template <class... Arguments>
  void line(int depth, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fold(depth, fmt::format(format, std::forward<Arguments>(arguments)...));
  }
  void skip_line() { text_ += '\n'; }

  std::string take() { return std::move(text_); }

 private:
  void fold(int depth, std::string_view words);

  std::string text_;
};

/// "d100 34 against 70%".
std::string throw_of(reference::Chance chance);

/// An enumerator's entry in a table that is in the order of its enumeration.
template <class Enum, std::size_t kCount>
const char* word_for(Enum value, const std::array<const char*, kCount>& words) {
  return words.at(static_cast<std::size_t>(value));
}

/// Adds an item to a list that is being written.
void append(std::string& list, std::string_view separator, std::string_view item);

}  // namespace killdice::explain
