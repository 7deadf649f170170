#include "sim/store/journal.hpp"

#include <algorithm>
#include <utility>

#include "run/method.hpp"
#include "service/saved/bytes.hpp"
#include "sim/store/files.hpp"

namespace killdice::sim {
namespace {

using service::ByteReader;
using service::ByteWriter;
using service::Malformed;

constexpr std::string_view kFirstLine = "killdice journal 1\n";
constexpr std::size_t kWordBytes = 4;
constexpr std::size_t kFrameBytes = 2 * kWordBytes;
constexpr std::size_t kChunkBytes = 64 << 10;
/// Exact odds may pass 1 by a rounding error.
constexpr double kMostProbability = 1.000001;

/// A `log` comes before a tally or a checkpoint that has one.
enum class Tag : std::uint64_t { tally, odds, skipped, checkpoint, log, odds_of_learned_play };

/// A histogram is the weights of 0, 1, 2 and so on, after their number. One with values that are
/// negative or large has this number instead, which no record has room for, and then its bins.
constexpr std::uint64_t kListedBins = std::uint64_t{1} << 32;
/// Added to a bin's value, to leave it no sign.
constexpr std::int64_t kValueOffset = std::int64_t{1} << 31;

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
FileCheck check_of_length(std::size_t length) {
  FileCheck check;
  check.add(word_of(static_cast<std::uint32_t>(length)));
  return check;
}

/// For contents that are `start` and then `rest`.
std::string frame_of(std::string_view start, std::string_view rest = "") {
  const std::size_t length = start.size() + rest.size();
  FileCheck check = check_of_length(length);
  check.add(start);
  check.add(rest);
  return word_of(static_cast<std::uint32_t>(length)) + word_of(check.crc32);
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

template <class Weight>
void put(ByteWriter& out, const model::BasicHistogram<Weight>& histogram);

template <class Item>
void put(ByteWriter& out, const std::vector<Item>& items) {
  out.number(items.size());
  for (const Item& item : items) put(out, item);
}

template <class Weight>
void put(ByteWriter& out, const model::BasicHistogram<Weight>& histogram) {
  if (histogram.is_compact()) return put(out, histogram.from_zero());
  const auto bins = histogram.bins();
  out.number(kListedBins);
  out.number(bins.size());
  for (const auto& [value, weight] : bins) {
    out.number(value + kValueOffset);
    put(out, weight);
  }
}

void put(ByteWriter& out, const model::Tally& tally) {
  put(out, tally.trials);
  put(out, tally.histograms);
  put(out, tally.items);
}

void put_log(ByteWriter& out, const model::BattleLog& log) {
  if (log.empty()) return;
  put(out, Tag::log);
  out.number(log.tallies.size());
  for (const auto& [key, totals] : log.tallies) {
    out.number(key.first);
    out.number(key.second.index());
    if (const int* number = std::get_if<int>(&key.second)) out.number(*number + kValueOffset);
    if (const auto* word = std::get_if<std::string>(&key.second)) out.text(*word);
    put(out, totals);
  }
  out.number(log.timeline.size());
  for (const auto& [key, tracked] : log.timeline) {
    out.number(key.first);
    out.number(key.second);
    put(out, tracked.values);
    put(out, tracked.led);
    put(out, tracked.leader_won);
  }
  out.number(log.coverage.size());
  for (const std::uint64_t count : log.coverage) out.number(count);
}

/// They end the record, each after its histogram's index. There may be none.
void put_reaches(ByteWriter& out, const model::Tally& tally) {
  for (std::size_t index = 0; index < tally.histograms.size(); ++index) {
    const std::optional<model::Reach>& reach = tally.histograms[index].reach();
    if (!reach) continue;
    out.number(index);
    for (const int value : {reach->least, reach->greatest, reach->leap})
      out.number(value + kValueOffset);
  }
}

void put_content(ByteWriter& out, const model::Outcome& outcome) {
  if (const auto* tally = std::get_if<model::Tally>(&outcome)) {
    put_log(out, tally->log);
    put(out, Tag::tally);
    put(out, *tally);
    return put_reaches(out, *tally);
  }
  put(out,
      std::get<model::Odds>(outcome).is_of_learned_play ? Tag::odds_of_learned_play : Tag::odds);
  put(out, std::get<model::Odds>(outcome).distributions);
  put(out, std::get<model::Odds>(outcome).items);
}

void put_content(ByteWriter& out, const Skipped& skipped) {
  put(out, Tag::skipped);
  out.text(skipped.reason);
}

void put_content(ByteWriter& out, const runner::Checkpoint& checkpoint) {
  put_log(out, checkpoint.tally.log);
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

int without_offset(std::uint64_t offset_value) {
  if (offset_value >= 2 * kValueOffset) throw Malformed();
  return static_cast<int>(static_cast<std::int64_t>(offset_value) - kValueOffset);
}

template <class Weight>
void get(ByteReader& in, model::BasicHistogram<Weight>& histogram) {
  const bool listed = ByteReader(in).number() == kListedBins;
  if (listed) in.number();
  for (std::size_t i = 0, bins = in.length(); i < bins; ++i) {
    const int value = without_offset(listed ? in.number() : i + kValueOffset);
    Weight weight{};
    get(in, weight);
    histogram.add(value, weight);
  }
}

template <class Item>
void get(ByteReader& in, std::vector<Item>& items) {
  items.resize(in.length());
  for (Item& item : items) get(in, item);
}

model::Tally get_tally(ByteReader& in) {
  model::Tally tally;
  get(in, tally.trials);
  get(in, tally.histograms);
  get(in, tally.items);
  if (tally.histograms.empty()) return tally;
  // Each has every trial; or the last is a given test, and the others have the trials that fit it.
  const std::uint64_t counted = tally.histograms.front().total();
  const model::Histogram& last = tally.histograms.back();
  if (last.total() != tally.trials || (counted != tally.trials && counted != last[1]))
    throw Malformed();
  for (const model::Histogram& histogram : tally.histograms) {
    if (&histogram != &last && histogram.total() != counted) throw Malformed();
  }
  return tally;
}

model::Tally get_tally_and_reaches(ByteReader& in) {
  model::Tally tally = get_tally(in);
  while (!in.at_end()) {
    const std::uint64_t index = in.number();
    const model::Reach reach{without_offset(in.number()), without_offset(in.number()),
                             without_offset(in.number())};
    if (index >= tally.histograms.size() || reach.least > reach.greatest) throw Malformed();
    tally.histograms[index].set_reach(reach);
  }
  return tally;
}

model::BattleLog get_log(ByteReader& in) {
  const auto place = [&] {
    return without_offset(std::min<std::uint64_t>(in.number(), kValueOffset) + kValueOffset);
  };
  model::BattleLog log;
  for (std::size_t left = in.length(); left > 0; --left) {
    const int name = place();
    model::BattleLog::By by;
    if (const std::uint64_t sort = in.number(); sort == 1) {
      by = without_offset(in.number());
    } else if (sort > 0) {
      by = std::string(in.text());
    }
    get(in, log.tallies[{name, by}]);
  }
  for (std::size_t left = in.length(); left > 0; --left) {
    const int step = place();
    model::BattleLog::Tracked& tracked = log.timeline[{step, place()}];
    get(in, tracked.values);
    get(in, tracked.led);
    get(in, tracked.leader_won);
  }
  log.coverage.resize(in.length());
  for (std::uint64_t& count : log.coverage) count = in.number();
  return log;
}

decltype(JournalEntry::content) get_content(ByteReader& in) {
  auto tag = static_cast<Tag>(in.number());
  model::BattleLog log;
  if (tag == Tag::log) {
    log = get_log(in);
    tag = static_cast<Tag>(in.number());
  }
  switch (tag) {
    case Tag::tally: {
      model::Tally tally = get_tally_and_reaches(in);
      tally.log = std::move(log);
      return tally;
    }
    case Tag::odds:
    case Tag::odds_of_learned_play: {
      model::Odds odds;
      odds.is_of_learned_play = tag == Tag::odds_of_learned_play;
      get(in, odds.distributions);
      get(in, odds.items);
      return odds;
    }
    case Tag::skipped:
      return Skipped{std::string(in.text())};
    case Tag::checkpoint: {
      runner::Checkpoint checkpoint;
      get(in, checkpoint.goal);
      get(in, checkpoint.next_block);
      checkpoint.tally = get_tally(in);
      checkpoint.tally.log = std::move(log);
      return checkpoint;
    }
    case Tag::log:
      break;
  }
  throw Malformed();
}

/// The job, and as much of the plan as is in the `start` of a heading of `length` bytes.
std::optional<JournalHeading> begin_heading(std::string_view start, std::size_t length) {
  try {
    ByteReader in(start);
    const std::string_view job = in.text();
    const std::uint64_t plan_bytes = in.number();
    if (plan_bytes != in.rest().size() + length - start.size()) return std::nullopt;
    return JournalHeading{std::string(job), std::string(in.rest())};
  } catch (const Malformed&) {
    return std::nullopt;
  }
}

std::optional<JournalEntry> decode_entry(const std::optional<std::string>& record) {
  if (!record) return std::nullopt;
  try {
    ByteReader in(*record);
    JournalEntry entry{in.number(), in.number(), std::string(in.text()), get_content(in)};
    if (!in.at_end()) return std::nullopt;
    return entry;
  } catch (const Malformed&) {
    return std::nullopt;
  }
}

}  // namespace

std::string encode_up_to_plan(const JournalHeading& heading) {
  ByteWriter out;
  out.text(heading.job);
  out.number(heading.plan.size());
  const std::string start = out.take();
  return std::string(kFirstLine) + frame_of(start, heading.plan) + start;
}

std::string encode(const JournalHeading& heading) {
  return encode_up_to_plan(heading) + heading.plan;
}

std::string encode(const JournalEntry& entry) {
  ByteWriter out;
  out.number(entry.task);
  out.number(entry.milliseconds);
  out.text(entry.instruction_set);
  std::visit([&](const auto& content) { put_content(out, content); }, entry.content);
  const std::string contents = out.take();
  return frame_of(contents) + contents;
}

std::optional<JournalHeading> JournalReader::read_heading(Plan plan) {
  const std::string first_line = read_up_to(in_, kFirstLine.size());
  foreign_ = !kFirstLine.starts_with(first_line);
  if (first_line != kFirstLine) return std::nullopt;
  const std::string frame = read_up_to(in_, kFrameBytes);
  if (frame.size() < kFrameBytes) return std::nullopt;

  // In chunks, because a plan may hold a million cells' values.
  const std::size_t length = number_of(frame.substr(0, kWordBytes));
  std::string chunk = read_up_to(in_, std::min(length, kChunkBytes));
  std::optional<JournalHeading> heading = begin_heading(chunk, length);
  if (!heading) return std::nullopt;
  if (plan == Plan::drop) heading->plan.clear();
  FileCheck check = check_of_length(length);
  check.add(chunk);
  for (std::size_t read = chunk.size(); read < length; read += chunk.size()) {
    chunk = read_up_to(in_, std::min(length - read, kChunkBytes));
    if (chunk.empty()) return std::nullopt;
    check.add(chunk);
    if (plan == Plan::keep) heading->plan += chunk;
  }
  if (word_of(check.crc32) != frame.substr(kWordBytes)) return std::nullopt;
  ended_ = false;
  position_ = kFirstLine.size() + kFrameBytes + length;
  return heading;
}

std::optional<JournalEntry> JournalReader::next() {
  if (ended_) return std::nullopt;
  const std::optional<std::string> record = read_record();
  std::optional<JournalEntry> entry = decode_entry(record);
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
