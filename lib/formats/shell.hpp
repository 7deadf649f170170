#pragma once

#include <string>
#include <string_view>

// Words for a command line that a POSIX shell will read.
namespace killdice::formats {

/// The word, quoted if a shell would change it.
std::string shell_quoted(std::string_view word);

/// The same for a file's name, which must not look like an option.
std::string shell_operand(const std::string& name);

}  // namespace killdice::formats
