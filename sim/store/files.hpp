#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// Files that survive a crash. Every failed write throws WriteError, naming the file.
namespace killdice::sim {

/// Throws the WriteError for a failure with this `errno`.
[[noreturn]] void throw_write_error(const std::filesystem::path& path, int cause);

/// What tells a damaged file from a sound one. The CRC-32 is the same as zlib's.
struct FileCheck {
  std::uint64_t bytes = 0;
  std::uint32_t crc32 = 0;

  void add(std::string_view more);
  bool operator==(const FileCheck&) const = default;
};

/// Empty if the file cannot be read.
std::optional<FileCheck> check_of(const std::filesystem::path& path);

/// The first bytes of a file, `most` at most. Empty if it is not an ordinary file that can be read.
std::string read_start(const std::filesystem::path& path, std::size_t most);

/// An open file.
class File {
 public:
  /// `flags` are those of open(2).
  File(std::filesystem::path path, int flags);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  void write(std::string_view bytes);
  void truncate(std::uint64_t bytes);
  /// Has the disk begin on what was written, so that `sync` is short when it comes.
  void start_writeback();
  void sync();
  void close();

  /// False if another process has the lock. The lock ends with the process.
  bool try_lock();

 private:
  std::filesystem::path path_;
  int descriptor_;
};

/// Makes a folder, and those above it, if they are missing. An empty path is the current folder.
void make_folders(const std::filesystem::path& folder);

/// Makes a folder's renamed and removed files stay so.
void sync_folder(const std::filesystem::path& folder);

/// A file that is written under another name, and appears whole or not at all.
class WholeFile {
 public:
  explicit WholeFile(std::filesystem::path path);
  /// Removes what was written, unless it was committed.
  ~WholeFile();
  WholeFile(const WholeFile&) = delete;
  WholeFile& operator=(const WholeFile&) = delete;

  /// The name that a file has until it is whole.
  static std::filesystem::path draft_of(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  void write(std::string_view bytes);
  /// Syncs the file and gives it its name.
  FileCheck commit();

 private:
  void flush();

  std::filesystem::path path_;
  File draft_;
  std::string buffer_;
  FileCheck check_;
  bool committed_ = false;
};

/// Writes a small file whole, as for `--junit FILE`. A device or a pipe is written directly.
void write_whole_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace killdice::sim
