#include "language/syntax/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "language/errors.hpp"
#include "language/syntax/characters.hpp"

namespace killdice::language {
namespace {

/// A longer line is shown only around the caret.
constexpr int kShownBefore = 100;
constexpr int kShownWidth = 160;

}  // namespace

std::string_view line_of(std::string_view text, int line) {
  for (int passed = 1; passed < line; ++passed) {
    const std::size_t end = text.find_first_of("\r\n");
    if (end == std::string_view::npos) return {};
    text.remove_prefix(end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
  }
  return text.substr(0, text.find_first_of("\r\n"));
}

ReadFile reader_of(Sources sources) {
  return [kept = std::move(sources)](const std::string& name) {
    for (const SourceFile& file : kept) {
      if (file.name == name) return file.text;
    }
    throw InputError("its text is not among those that were kept");
  };
}

std::string printable(std::string_view text, std::size_t most_characters) {
  std::string shown;
  for (std::size_t count = 0; !text.empty(); ++count) {
    if (count == most_characters) return shown + "...";
    const Character character = first_character(text);
    if (character.code == '\t' || character.code == '\n') {
      shown += ' ';
    } else if (is_unprintable(character.code)) {
      shown += '?';
    } else {
      shown += text.substr(0, character.bytes);
    }
    text.remove_prefix(character.bytes);
  }
  return shown;
}

std::string place_of(const Sources& sources, Position at) {
  return fmt::format("{}:{}:{}", printable(sources[at.file].name, std::string::npos), at.line,
                     at.column);
}

std::string message_at(const Sources& sources, Position at, std::string_view message) {
  std::string_view line = line_of(sources[at.file].text, at.line);
  const int hidden = std::max(0, at.column - 1 - kShownBefore);
  for (int passed = 0; passed < hidden && !line.empty(); ++passed) {
    line.remove_prefix(first_character(line).bytes);
  }
  const std::string_view lead = hidden > 0 ? "..." : "";
  const std::string number = std::to_string(at.line);
  return fmt::format("{}: {}\n  {} | {}{}\n  {} | {}^", place_of(sources, at), message, number,
                     lead, printable(line, kShownWidth), std::string(number.size(), ' '),
                     std::string(lead.size() + at.column - 1 - hidden, ' '));
}

void refuse_at(const Sources& sources, Position at, std::string_view message) {
  throw InputError(message_at(sources, at, message));
}

}  // namespace killdice::language
