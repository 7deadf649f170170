#include "sim/store/journal.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "run/method.hpp"
#include "sim/store/bytes.hpp"
#include "sim/store/files.hpp"

namespace killdice::sim {
namespace {

constexpr std::string_view kFirstLine = "killdice journal 1\n";
constexpr std::size_t kWordBytes = 4;
constexpr std::size_t kFrameBytes = 2 * kWordBytes;
constexpr std::size_t kChunkBytes = 64 << 10;
/// Exact odds may pass 1 by a rounding error.
constexpr double kMostProbability = 1.000001;

enum class Tag : std::uint64_t { tally, odds, skipped, checkpoint };

std::string word_of(std::uint32_t number) {
  std::string word;
  for (std::size_t i = 0; i < kWordBytes; ++i) word += static_cast<char>(number >> (8 * i));
  return word;
}

std::uint32_t number_of(std::string_view word) {
  std::uint32_t number = 0;
  for (std::size_t i = kWordBytes; i-- > 0;)
    number = number << 8 | static_cast<std::uint8_t>(word[i]);
  return number;
}

/// The checksum takes in the length, so that the zeros which a crash can leave are no record.
std::string frame_of(std::string_view contents) {
  const std::string length = word_of(static_cast<std::uint32_t>(contents.size()));
  FileCheck check;
  check.add(length);
  check.add(contents);
  return length + word_of(check.crc32);
}

/// Works in place, because a heading may hold a million cells' values.
std::string framed(std::string contents, std::string_view before = "") {
  contents.insert(0, std::string(before) + frame_of(contents));
  return contents;
}

/// Takes memory as the bytes come, because a damaged length may be anything.
std::string read_up_to(std::istream& in, std::size_t wanted) {
  std::string bytes;
  while (in && bytes.size() < wanted) {
    const std::size_t had = bytes.size();
    bytes.resize(had + std::min(kChunkBytes, wanted - had));
    in.read(&bytes[had], static_cast<std::streamsize>(bytes.size() - had));
    bytes.resize(had + static_cast<std::size_t>(in.gcount()));
  }
  return bytes;
}

void put(ByteWriter& out, std::uint64_t count) { out.number(count); }
void put(ByteWriter& out, double probability) { out.decimal(probability); }
void put(ByteWriter& out, Tag tag) { out.number(static_cast<std::uint64_t>(tag)); }

template <class Item>
void put(ByteWriter& out, const std::vector<Item>& items) {
  out.number(items.size());
  for (const Item& item : items) put(out, item);
}

void put(ByteWriter& out, const rules::Tally& tally) {
  put(out, tally.trials);
  put(out, tally.histograms);
  put(out, tally.men);
}

void put_content(ByteWriter& out, const rules::Outcome& outcome) {
  if (const auto* tally = std::get_if<rules::Tally>(&outcome)) {
    put(out, Tag::tally);
    return put(out, *tally);
  }
  put(out, Tag::odds);
  put(out, std::get<rules::Odds>(outcome).distributions);
  put(out, std::get<rules::Odds>(outcome).men);
}

void put_content(ByteWriter& out, const Skipped& skipped) {
  put(out, Tag::skipped);
  out.text(skipped.reason);
}

void put_content(ByteWriter& out, const runner::Checkpoint& checkpoint) {
  put(out, Tag::checkpoint);
  put(out, checkpoint.goal);
  put(out, checkpoint.next_block);
  put(out, checkpoint.tally);
}

void get(ByteReader& in, std::uint64_t& count) {
  count = in.number();
  if (count > runner::kMostTrials) throw Malformed();
}

void get(ByteReader& in, double& probability) {
  probability = in.decimal();
  if (!(probability >= 0 && probability <= kMostProbability)) throw Malformed();
}

template <class Item>
void get(ByteReader& in, std::vector<Item>& items) {
  items.resize(in.length());
  for (Item& item : items) get(in, item);
}

rules::Tally get_tally(ByteReader& in) {
  rules::Tally tally;
  get(in, tally.trials);
  get(in, tally.histograms);
  get(in, tally.men);
  for (const rules::Histogram& histogram : tally.histograms) {
    std::uint64_t total = 0;
    for (const std::uint64_t count : histogram) total += count;
    if (total != tally.trials) throw Malformed();
  }
  return tally;
}

decltype(JournalEntry::content) get_content(ByteReader& in) {
  switch (static_cast<Tag>(in.number())) {
    case Tag::tally:
      return get_tally(in);
    case Tag::odds: {
      rules::Odds odds;
      get(in, odds.distributions);
      get(in, odds.men);
      return odds;
    }
    case Tag::skipped:
      return Skipped{std::string(in.text())};
    case Tag::checkpoint: {
      runner::Checkpoint checkpoint;
      get(in, checkpoint.goal);
      get(in, checkpoint.next_block);
      checkpoint.tally = get_tally(in);
      return checkpoint;
    }
  }
  throw Malformed();
}

JournalHeading get_heading(ByteReader& in) {
  return {std::string(in.text()), std::string(in.text())};
}

JournalEntry get_entry(ByteReader& in) {
  return {in.number(), in.number(), std::string(in.text()), get_content(in)};
}

template <class Get>
auto decode(const std::optional<std::string>& record, Get get_whole)
    -> std::optional<std::invoke_result_t<Get, ByteReader&>> {
  if (!record) return std::nullopt;
  try {
    ByteReader in(*record);
    auto whole = get_whole(in);
    if (!in.at_end()) return std::nullopt;
    return whole;
  } catch (const Malformed&) {
    return std::nullopt;
  }
}

}  // namespace

std::string encode(JournalHeading heading) {
  ByteWriter out;
  out.text(heading.job);
  out.text(std::exchange(heading.plan, {}));
  return framed(out.take(), kFirstLine);
}

std::string encode(const JournalEntry& entry) {
  ByteWriter out;
  out.number(entry.task);
  out.number(entry.milliseconds);
  out.text(entry.instruction_set);
  std::visit([&](const auto& content) { put_content(out, content); }, entry.content);
  return framed(out.take());
}

std::optional<JournalHeading> JournalReader::read_heading() {
  const std::string first_line = read_up_to(in_, kFirstLine.size());
  foreign_ = !kFirstLine.starts_with(first_line);
  if (first_line != kFirstLine) return std::nullopt;
  const std::optional<std::string> record = read_record();
  std::optional<JournalHeading> heading = decode(record, get_heading);
  ended_ = !heading;
  if (record && heading) position_ = kFirstLine.size() + kFrameBytes + record->size();
  return heading;
}

std::optional<JournalEntry> JournalReader::next() {
  if (ended_) return std::nullopt;
  const std::optional<std::string> record = read_record();
  std::optional<JournalEntry> entry = decode(record, get_entry);
  ended_ = !entry;
  if (record && entry) position_ += kFrameBytes + record->size();
  return entry;
}

std::optional<std::string> JournalReader::read_record() {
  const std::string frame = read_up_to(in_, kFrameBytes);
  if (frame.size() < kFrameBytes) return std::nullopt;
  std::string contents = read_up_to(in_, number_of(frame));
  if (frame_of(contents) != frame) return std::nullopt;
  return contents;
}

}  // namespace killdice::sim
