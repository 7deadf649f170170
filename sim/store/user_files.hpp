#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// The files that a user names: those that are read, which nothing may ever replace, and single
// files to write. Refusals are InputErrors.
namespace killdice::sim {

/// The bytes of a file, a pipe or /dev/stdin, which is from now on one of the command's inputs.
/// Reading stops just past `most_bytes`.
std::string read_input_file(const std::string& path, std::size_t most_bytes);

/// Counts a file among the inputs before it is read.
void add_input(const std::string& path);

/// Throws if writing or removing `output` would harm an input, under whatever name or link.
/// `option` is the one that leads to the output.
void refuse_to_replace_an_input(const std::filesystem::path& output, std::string_view option);

/// Whether a name is that of a device, a pipe or the like, which is written to and not replaced.
bool is_stream(const std::filesystem::path& path);

/// For `--out FILE`. Throws if that is an input or, without `force`, if it holds anything but these
/// bytes. Even a file that killdice wrote is there to be edited, and probably has been.
void require_room_for(const std::filesystem::path& path, std::string_view bytes, bool force);

/// Writes a file that the user named, whole, and makes its folder. A link is followed, an old
/// file's permissions are kept, and a stream is written directly.
void write_named_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace killdice::sim
