#include "sim/sweep/sorted_rows.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "sim/store/files.hpp"
#include "sim/write_all.hpp"

namespace killdice::sim {
namespace {

constexpr const char* kFileName = "the temporary file for --sort";

}  // namespace

bool SortedRows::Row::operator<(const Row& other) const {
  return key != other.key ? key > other.key : start < other.start;
}

void SortedRows::add(double key, std::string_view text) {
  const Row row{key, spilled_bytes_ + recent_.size(), text.size()};
  if (rows_.size() == most_) {
    if (!(row < rows_.front())) return;
    std::pop_heap(rows_.begin(), rows_.end());
    rows_.pop_back();
  }
  rows_.push_back(row);
  std::push_heap(rows_.begin(), rows_.end());
  recent_ += text;
  if (recent_.size() > memory_bytes_) spill();
}

void SortedRows::spill() {
  if (!file_) file_.reset(std::tmpfile());
  if (!file_ || !write_all(fileno(file_.get()), recent_)) throw_write_error(kFileName, errno);
  spilled_bytes_ += recent_.size();
  recent_.clear();
}

std::string SortedRows::text_of(const Row& row) const {
  if (row.start >= spilled_bytes_) return recent_.substr(row.start - spilled_bytes_, row.size);
  std::string text(row.size, '\0');
  const ssize_t read =
      pread(fileno(file_.get()), text.data(), row.size, static_cast<off_t>(row.start));
  if (read != static_cast<ssize_t>(row.size)) throw_write_error(kFileName, EIO);
  return text;
}

void SortedRows::give_out(const std::function<void(std::string_view)>& take) {
  std::sort_heap(rows_.begin(), rows_.end());
  for (const Row& row : rows_) take(text_of(row));
}

}  // namespace killdice::sim
