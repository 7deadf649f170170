#pragma once

#include <string>
#include <string_view>

namespace killdice::formats {

/// Text with each control character written as JSON and TOML do, so that a terminal obeys none.
std::string escape_controls(std::string_view text);

/// Appends text in double quotes, escaped so that both JSON and TOML read it back. A byte that is
/// not UTF-8 becomes U+FFFD.
void append_quoted(std::string& out, std::string_view text);

}  // namespace killdice::formats
