#include "sim/store/user_files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <map>
#include <optional>
#include <utility>

#include "model/errors.hpp"
#include "sim/store/files.hpp"
#include "sim/store/private_paths.hpp"

namespace killdice::sim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kInputChunkBytes = 64 << 10;

using Inode = std::pair<dev_t, ino_t>;

/// Only an ordinary file can be harmed: a terminal may be both read and written.
std::optional<Inode> inode_of(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return Inode{status.st_dev, status.st_ino};
}

/// With the name that each was given by.
std::map<Inode, std::string>& inputs() {
  static std::map<Inode, std::string> all;
  return all;
}

[[noreturn]] void refuse_unreadable(const std::string& path) {
  throw model::InputError(
      fmt::format("cannot read {}: {}; check the path", path, std::strerror(errno)));
}

}  // namespace

void add_input(const std::string& path) {
  if (const std::optional<Inode> inode = inode_of(path)) inputs().emplace(*inode, path);
}

std::string read_input_file(const std::string& path, std::size_t most_bytes) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    throw model::InputError(fmt::format("{} is a directory; give a file", path));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse_unreadable(path);
  add_input(path);
  keep_private(path);
  std::string bytes;
  // A pipe has no size, which reads as the largest, so its bytes too are never moved to grow.
  bytes.reserve(
      std::min<std::uintmax_t>(fs::file_size(path, ignored), most_bytes + kInputChunkBytes));
  std::array<char, kInputChunkBytes> chunk{};
  while (file && bytes.size() <= most_bytes) {
    file.read(chunk.data(), chunk.size());
    bytes.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) refuse_unreadable(path);
  return bytes;
}

void refuse_to_replace_an_input(const fs::path& output, std::string_view option) {
  const std::optional<Inode> inode = inode_of(output);
  const auto input = inode ? inputs().find(*inode) : inputs().end();
  if (input == inputs().end()) return;
  throw model::InputError(
      fmt::format("{0}: the results would replace {1}, which this command reads; rename it, or "
                  "give another {0}",
                  option, input->second));
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  // /dev/stdout may lead to an ordinary file, which the shell has open and must not lose.
  const fs::path folder = path.parent_path();
  const bool is_descriptor = folder == "/dev" || folder == "/dev/fd" || folder == "/proc/self/fd";
  return fs::exists(path, ignored) && (is_descriptor || !fs::is_regular_file(path, ignored));
}

void require_room_for(const fs::path& path, std::string_view bytes, bool force) {
  if (path.empty()) throw model::InputError("--out: the file's name is empty");
  if (is_stream(path)) return;
  refuse_to_replace_an_input(path, "--out");
  const std::string old = read_start(path, bytes.size() + 1);
  if (force || old.empty() || old == bytes) return;
  throw model::InputError(fmt::format(
      "--out: {} is there already; give another name, or --force to replace it", path.string()));
}

void write_named_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (is_stream(path)) {
    File direct(path, O_WRONLY | O_APPEND);
    direct.write(bytes);
    return direct.report_late_errors();
  }
  make_folders(path.parent_path());
  const fs::path real = fs::exists(status) ? fs::canonical(path, error) : path;
  write_whole_file(real, bytes);
  if (fs::exists(status)) fs::permissions(real, status.permissions(), error);
}

}  // namespace killdice::sim
