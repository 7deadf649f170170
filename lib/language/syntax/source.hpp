#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/kind.hpp"
#include "model/position.hpp"

// The text of rules files, places in it, and messages that point at them.
namespace killdice::language {

using model::Position;
using model::SourceFile;

/// A rules file and then all that it includes, each once.
using Sources = std::vector<SourceFile>;

/// Gives the UTF-8 text of an included file by its SourceFile::name, which ends in ".kd", or throws
/// InputError with the reason.
using ReadFile = std::function<std::string(const std::string& name)>;

/// Reads from kept texts alone.
ReadFile reader_of(Sources sources);

/// The text of a line, from 1, with no line end.
std::string_view line_of(std::string_view text, int line);

/// "wall.kd:12:5".
std::string place_of(const Sources& sources, Position at);

/// "wall.kd:12:5: MESSAGE", then the line, then a caret under the column.
std::string message_at(const Sources& sources, Position at, std::string_view message);

/// Throws InputError with message_at.
[[noreturn]] void refuse_at(const Sources& sources, Position at, std::string_view message);

/// A user's text made safe for a terminal, and cut short if it is long.
std::string printable(std::string_view text, std::size_t most_characters);

}  // namespace killdice::language
