#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "run/task.hpp"

// The journal's format: a line that names it, then records that are only ever appended. Each is its
// length and a CRC-32 (four bytes each, lowest first) and then its contents. The first is the
// heading, and the rest are entries in the order of the job's tasks. Nothing here opens a file.
namespace killdice::sim {

struct JournalHeading {
  /// The job's identity.
  std::string job;
  /// For the first piece of a sharded job, what `merge` needs to know of the whole; otherwise
  /// empty.
  std::string plan{};
};

struct Skipped {
  std::string reason;
};

/// A finished task, or the progress of the first unfinished one.
struct JournalEntry {
  /// The task's `fingerprint`.
  std::uint64_t task = 0;
  /// The job's time so far, over all the runs that worked on it.
  std::uint64_t milliseconds = 0;
  std::string instruction_set{};
  std::variant<model::Outcome, Skipped, runner::Checkpoint> content{};
};

/// The bytes that begin a journal.
std::string encode(const JournalHeading& heading);
/// Those of them that come before the plan, which may be too large to copy.
std::string encode_up_to_plan(const JournalHeading& heading);
/// The bytes that add an entry to it.
std::string encode(const JournalEntry& entry);

/// Reads any bytes safely, up to the first record that is cut short, damaged or senseless.
class JournalReader {
 public:
  explicit JournalReader(std::istream& in) : in_(in) {}

  /// The plan is checked either way.
  enum class Plan { keep, drop };
  /// Call it first, and once. Empty if the heading is not whole and sound.
  std::optional<JournalHeading> read_heading(Plan plan = Plan::keep);
  /// The bytes do not even begin as a journal's do.
  bool is_foreign() const { return foreign_; }

  /// Empty at the end of what is sound, and from then on.
  std::optional<JournalEntry> next();
  /// The bytes up to the end of the last record that was given out.
  std::uint64_t position() const { return position_; }

 private:
  std::optional<std::string> read_record();

  std::istream& in_;
  bool foreign_ = false;
  bool ended_ = true;
  std::uint64_t position_ = 0;
};

}  // namespace killdice::sim
