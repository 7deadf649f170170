#pragma once

#include <string>
#include <string_view>

namespace killdice::formats {

/// Appends text in double quotes, escaped so that both JSON and TOML read it back. A byte that is
/// not UTF-8 becomes U+FFFD.
void append_quoted(std::string& out, std::string_view text);

}  // namespace killdice::formats
