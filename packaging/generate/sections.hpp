#pragma once

#include <string>

// The generated parts of the manual and of the completion. All come from the kinds' declarations,
// the built-in scenarios and the table of commands.
namespace killdice::generate {

/// Markdown: each kind's parameters and metrics.
std::string parameter_tables();

/// roff: each command with its options and examples, and the built-in scenarios.
std::string manual_sections();

/// Branches of a shell's `case`, which say what may be typed where.
std::string completion_cases();

}  // namespace killdice::generate
