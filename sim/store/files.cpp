#include "sim/store/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <sys/stat.h>
#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "sim/errors.hpp"
#include "sim/write_all.hpp"

namespace killdice::sim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBufferBytes = 1 << 20;
/// Small, because a merge reads as many as 10,000 journals side by side.
constexpr std::size_t kReadBytes = 8 << 10;
constexpr mode_t kReadWriteForAll = 0666;  // less the user's umask

/// A draft left by a killed run is replaced, and never followed if it is a link.
fs::path fresh_draft(const fs::path& path) {
  std::error_code ignored;
  fs::remove(WholeFile::draft_of(path), ignored);
  return WholeFile::draft_of(path);
}

[[noreturn]] void throw_read_error(const fs::path& path, int cause) {
  throw WriteError(fmt::format("could not read {}: {}; it is untouched, so mend that and try again",
                               path.string(), std::strerror(cause)));
}

/// `status` or `symlink_status`, for which only a missing file is no error.
fs::file_status checked(const fs::path& path,
                        fs::file_status (*look)(const fs::path&, std::error_code&) noexcept) {
  std::error_code error;
  const fs::file_status found = look(path, error);
  if (found.type() == fs::file_type::none) throw_read_error(path, error.value());
  return found;
}

bool is_ordinary_file(const fs::path& path) {
  return fs::is_regular_file(checked(path, fs::status));
}

}  // namespace

void throw_write_error(const fs::path& path, int cause) {
  const bool no_room = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
  throw WriteError(fmt::format("could not write {}: {}{}", path.string(), std::strerror(cause),
                               no_room ? "; make room, then run the same command to go on" : ""));
}

bool is_there(const fs::path& path) { return fs::exists(checked(path, fs::symlink_status)); }

FileStream::FileStream(fs::path path, int descriptor)
    : std::istream(nullptr), buffer_(std::move(path), descriptor) {
  rdbuf(&buffer_);
  exceptions(badbit);  // which passes on what the buffer throws
}

std::streambuf::int_type FileStream::Buffer::underflow() {
  const bool borrowed = descriptor_ >= 0;
  if (!borrowed && offset_ == 0 && !is_ordinary_file(path_)) return traits_type::eof();
  const int descriptor = borrowed ? descriptor_ : open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw_read_error(path_, errno);
  bytes_.resize(kReadBytes);
  ssize_t got = 0;
  do {
    got = pread(descriptor, bytes_.data(), bytes_.size(), static_cast<off_t>(offset_));
  } while (got < 0 && errno == EINTR);
  const int cause = errno;
  if (!borrowed) ::close(descriptor);
  if (got < 0) throw_read_error(path_, cause);
  offset_ += static_cast<std::uint64_t>(got);
  setg(bytes_.data(), bytes_.data(), bytes_.data() + got);
  return got == 0 ? traits_type::eof() : traits_type::to_int_type(bytes_.front());
}

std::optional<FileCheck> check_of(const fs::path& path) {
  if (!is_ordinary_file(path)) return std::nullopt;
  FileStream file(path);
  std::string chunk(kReadBytes, '\0');
  FileCheck check;
  while (file) {
    file.read(chunk.data(), kReadBytes);
    check.add({chunk.data(), static_cast<std::size_t>(file.gcount())});
  }
  return check;
}

std::string read_start(const fs::path& path, std::size_t most) {
  FileStream file(path);
  std::string bytes;
  while (file && bytes.size() < most) {
    const std::size_t had = bytes.size();
    bytes.resize(std::min(most, had + kReadBytes));
    file.read(&bytes[had], static_cast<std::streamsize>(bytes.size() - had));
    bytes.resize(had + static_cast<std::size_t>(file.gcount()));
  }
  return bytes;
}

File::File(fs::path path, int flags)
    : path_(std::move(path)),
      descriptor_(open(path_.c_str(), flags | O_CLOEXEC, kReadWriteForAll)) {
  if (descriptor_ < 0) throw_write_error(path_, errno);
}

File::~File() { ::close(descriptor_); }

void File::write(std::string_view bytes) {
  if (!write_all(descriptor_, bytes)) throw_write_error(path_, errno);
}

void File::truncate(std::uint64_t bytes) {
  if (ftruncate(descriptor_, static_cast<off_t>(bytes)) != 0) throw_write_error(path_, errno);
}

void File::start_writeback() {
#ifdef __linux__
  sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);  // `sync` reports any failure
#endif
}

void File::sync() {
  if (fsync(descriptor_) == 0) return;
  // These say that this kind of file, or file system, has nothing to sync.
  if (errno != EINVAL && errno != EOPNOTSUPP && errno != ENOSYS) throw_write_error(path_, errno);
}

void File::report_late_errors() {
  const int twin = dup(descriptor_);
  if (twin < 0 || ::close(twin) != 0) throw_write_error(path_, errno);
}

bool File::try_lock() {
  // Some cluster file systems have no locks, and a job must still run on them.
  return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool File::keeps_its_name() const {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor_, &opened) == 0 && stat(path_.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

void make_folders(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) throw_write_error(folder, error.value());
}

void sync_folder(const fs::path& folder) {
  File(folder.empty() ? "." : folder, O_RDONLY | O_DIRECTORY).sync();
}

WholeFile::WholeFile(fs::path path)
    : path_(std::move(path)), draft_(fresh_draft(path_), O_WRONLY | O_CREAT | O_EXCL) {}

WholeFile::~WholeFile() {
  std::error_code ignored;
  // Another job may have taken the folder, and the name with it.
  if (!committed_ && draft_.keeps_its_name()) fs::remove(draft_of(path_), ignored);
}

fs::path WholeFile::draft_of(fs::path path) {
  return path.replace_filename("." + path.filename().string() + ".partial");
}

void WholeFile::write(std::string_view bytes) {
  buffer_ += bytes;
  if (buffer_.size() < kBufferBytes) return;
  flush();
  draft_.start_writeback();
}

void WholeFile::flush() {
  draft_.write(buffer_);
  check_.add(buffer_);
  buffer_.clear();
}

FileCheck WholeFile::check() {
  flush();
  return check_;
}

FileCheck WholeFile::commit() {
  flush();
  draft_.sync();
  if (!draft_.keeps_its_name()) throw_write_error(path_, ENOENT);
  draft_.report_late_errors();
  if (rename(draft_of(path_).c_str(), path_.c_str()) != 0) throw_write_error(path_, errno);
  committed_ = true;
  return check_;
}

void write_whole_file(const fs::path& path, std::string_view bytes) {
  WholeFile file(path);
  file.write(bytes);
  file.commit();
  sync_folder(path.parent_path());
}

}  // namespace killdice::sim
