#include "sim/store/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <utility>

#include "sim/errors.hpp"
#include "sim/write_all.hpp"

namespace killdice::sim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBufferBytes = 1 << 20;
constexpr mode_t kReadWriteForAll = 0666;  // less the user's umask

/// A CRC-32 as Boost takes it to go on from: its register, unreflected.
std::uint32_t remainder_of(std::uint32_t crc) {
  std::uint32_t remainder = 0;
  for (int bit = 0; bit < 32; ++bit) remainder = remainder << 1 | (~crc >> bit & 1);
  return remainder;
}

/// A draft left by a killed run is replaced, and never followed if it is a link.
fs::path fresh_draft(const fs::path& path) {
  std::error_code ignored;
  fs::remove(WholeFile::draft_of(path), ignored);
  return WholeFile::draft_of(path);
}

}  // namespace

void throw_write_error(const fs::path& path, int cause) {
  const bool no_room = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
  throw WriteError(fmt::format("could not write {}: {}{}", path.string(), std::strerror(cause),
                               no_room ? "; make room, then run the same command to go on" : ""));
}

void FileCheck::add(std::string_view more) {
  boost::crc_32_type crc(remainder_of(crc32));
  crc.process_bytes(more.data(), more.size());
  crc32 = crc.checksum();
  bytes += more.size();
}

std::optional<FileCheck> check_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string chunk(kBufferBytes, '\0');
  FileCheck check;
  while (file) {
    file.read(chunk.data(), kBufferBytes);
    check.add({chunk.data(), static_cast<std::size_t>(file.gcount())});
  }
  return file.eof() ? std::optional(check) : std::nullopt;
}

std::string read_start(const fs::path& path, std::size_t most) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) return {};
  std::string bytes(std::min<std::uintmax_t>(size, most), '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(bytes.data(), std::ssize(bytes));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

File::File(fs::path path, int flags)
    : path_(std::move(path)),
      descriptor_(open(path_.c_str(), flags | O_CLOEXEC, kReadWriteForAll)) {
  if (descriptor_ < 0) throw_write_error(path_, errno);
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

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
  // EINVAL: this kind of file, or file system, has nothing to sync.
  if (fsync(descriptor_) != 0 && errno != EINVAL) throw_write_error(path_, errno);
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) throw_write_error(path_, errno);
}

bool File::try_lock() {
  // Some cluster file systems have no locks, and a job must still run on them.
  return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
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
  if (!committed_) fs::remove(draft_of(path_), ignored);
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

FileCheck WholeFile::commit() {
  flush();
  draft_.sync();
  draft_.close();
  if (rename(draft_of(path_).c_str(), path_.c_str()) != 0) throw_write_error(path_, errno);
  committed_ = true;
  return check_;
}

void write_whole_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(path, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    File direct(path, O_WRONLY | O_CREAT | O_TRUNC);
    direct.write(bytes);
    return direct.close();
  }
  WholeFile file(path);
  file.write(bytes);
  file.commit();
  sync_folder(path.parent_path());
}

}  // namespace killdice::sim
