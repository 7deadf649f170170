#pragma once

#include <string_view>

// Standard output, for results, and standard error, for the rest. Nothing is buffered, so the two
// stay in order on a terminal.
namespace killdice::sim {

/// Keeps a closed standard stream's number from going to a result file, which would then be
/// written over with messages.
void reserve_standard_streams();

/// Writes to standard output, or throws WriteError.
void print(std::string_view text);

/// From now on a failed `print` is remembered instead of thrown, so that `| head` does not keep a
/// job from finishing its files.
void defer_output_errors();
void throw_deferred_output_error();

/// Silences notes and the status line.
void set_quiet(bool quiet);

/// These write "killdice: note: ..." and "killdice: ..." to standard error, made harmless.
void note(std::string_view message);
void complain(std::string_view message);

/// The columns free for a status line: 0 unless standard error is a terminal, or when quiet.
std::size_t status_columns();
/// Draws a line that the next one, or any other output, replaces. An empty one rubs it out.
void show_status(std::string_view line);

}  // namespace killdice::sim
