#pragma once

#include <optional>
#include <string>

#include "language/rulebook.hpp"

namespace killdice::language {

/// The interpreter's whole message for a fault that a compiled form has met on this line. The form
/// has no variables or calls, and its draws are not the file's throws, so a trial that goes wrong
/// there is searched for. It is always one that the dice can give, and the same one every time.
/// Gives nothing if a fraction of a second's work finds none.
std::optional<std::string> replay_fault(const Setup& setup, Position line,
                                        bool keeps_a_log = false);

}  // namespace killdice::language
