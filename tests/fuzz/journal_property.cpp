#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>

#include "properties.hpp"
#include "sim/store/files.hpp"
#include "sim/store/journal.hpp"

namespace killdice::testing {
namespace {

std::string little_endian(std::uint32_t word) {
  std::string bytes;
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
  return bytes;
}

/// The bytes as one record with a true checksum, which no mutation would find by chance.
std::string as_record(std::string_view contents) {
  const std::string length = little_endian(static_cast<std::uint32_t>(contents.size()));
  sim::FileCheck check;
  check.add(length);
  check.add(contents);
  return length + little_endian(check.crc32) + std::string(contents);
}

struct Reading {
  /// What was read, encoded afresh.
  std::string journal;
  std::uint64_t position = 0;
  bool has_entry = false;
};

Reading read(const std::string& bytes) {
  std::istringstream in(bytes);
  sim::JournalReader reader(in);
  Reading reading;
  if (const auto heading = reader.read_heading()) reading.journal = encode(*heading);
  while (const auto entry = reader.next()) {
    reading.journal += encode(*entry);
    reading.has_entry = true;
  }
  reading.position = reader.position();
  return reading;
}

bool check_whole(const std::string& bytes) {
  const Reading reading = read(bytes);
  if (reading.position > bytes.size() ||
      read(bytes.substr(0, reading.position)).journal != reading.journal) {
    throw std::logic_error("a journal that is cut where reading stopped loses nothing");
  }
  if (read(reading.journal).journal != reading.journal) {
    throw std::logic_error("what was read from a journal can be written and read again");
  }
  return reading.has_entry;
}

}  // namespace

bool check_journal(std::string_view bytes) {
  const bool as_journal = check_whole(std::string(bytes));
  return check_whole(encode(sim::JournalHeading{"job"}) + as_record(bytes)) || as_journal;
}

}  // namespace killdice::testing
