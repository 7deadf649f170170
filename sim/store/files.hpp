#pragma once

#include <cstdint>
#include <filesystem>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "formats/file_check.hpp"

// Files that survive a crash. Every failed write or read throws WriteError, naming the file: a
// file that cannot be read is never taken for one that is missing or cut short.
namespace killdice::sim {

/// Throws the WriteError for a failure with this `errno`.
[[noreturn]] void throw_write_error(const std::filesystem::path& path, int cause);

using formats::FileCheck;

/// Whether anything, even a broken link, has this name.
bool is_there(const std::filesystem::path& path);

/// Empty if there is no ordinary file of this name.
std::optional<FileCheck> check_of(const std::filesystem::path& path);

/// The first bytes of a file, `most` at most. Empty if there is no ordinary file of this name.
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
  /// Some network file systems report a failed write only when a descriptor is closed.
  void report_late_errors();

  /// False if another process has the lock. The lock ends with the process.
  bool try_lock();
  /// Whether the name that it was opened under still leads to it.
  bool keeps_its_name() const;

  const std::filesystem::path& path() const { return path_; }
  int descriptor() const { return descriptor_; }

 private:
  std::filesystem::path path_;
  int descriptor_;
};

/// A file's bytes from its start. A failed read throws, where an ifstream would only end.
class FileStream : public std::istream {
 public:
  /// Through an open file, which must outlive this. Where locks are mandatory, as on SMB, a locked
  /// file cannot be read in any other way.
  explicit FileStream(const File& file) : FileStream(file.path(), file.descriptor()) {}
  /// Opens the file for each read, so that any number of streams can be in use. A name that is not
  /// that of an ordinary file gives no bytes.
  explicit FileStream(std::filesystem::path path) : FileStream(std::move(path), -1) {}

 private:
  class Buffer : public std::streambuf {
   public:
    Buffer(std::filesystem::path path, int descriptor)
        : path_(std::move(path)), descriptor_(descriptor) {}

   private:
    int_type underflow() override;

    std::filesystem::path path_;
    int descriptor_;
    std::uint64_t offset_ = 0;
    std::string bytes_;
  };

  FileStream(std::filesystem::path path, int descriptor);

  Buffer buffer_;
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
  /// Of all that has been written.
  FileCheck check();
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

/// Writes a small file whole, in place of whatever has its name.
void write_whole_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace killdice::sim
