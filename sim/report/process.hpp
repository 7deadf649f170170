#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace killdice::sim {

enum class Messages { shown, hidden };

/// Runs the program `words[0]` without a shell, and waits for it. It reads nothing, its standard
/// output is thrown away, and a stop request reaches it as Ctrl-C. Returns its exit status, or
/// nothing if it could not be started or a signal ended it.
std::optional<int> run_process(std::vector<std::string> words, Messages messages,
                               const std::stop_token& stop);

}  // namespace killdice::sim
