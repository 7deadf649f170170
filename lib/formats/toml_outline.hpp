#pragma once

#include <optional>
#include <string_view>

#include "formats/tidy_toml.hpp"

namespace killdice::formats {

/// The bytes of the TOML string that `text` starts with, or `kNone` if it does not close.
std::size_t toml_string_size(std::string_view text);

/// The text as it is, with its keys found, if it is safe to give to the strict parser.
/// Nothing if it passes a limit, or has a character where TOML allows none; valid TOML within the
/// limits always has an outline. Lines must end with a line feed.
std::optional<TidyToml> outline_toml(std::string_view text);

}  // namespace killdice::formats
