#include <unistd.h>

#include <filesystem>
#include <random>
#include <sstream>

#include "games/kinds.hpp"
#include "model/digest.hpp"
#include "sim/store/files.hpp"
#include "sim/store/journal.hpp"
#include "sim/store/manifest.hpp"
#include "support/catch.hpp"

using namespace killdice;
using namespace killdice::sim;

namespace {

using Random = std::mt19937_64;

model::Tally random_tally(Random& random) {
  model::Tally tally{0, std::vector<model::Histogram>(3), {}};
  for (std::uint64_t left = 1 + random() % 5; left > 0; --left) {
    const std::uint64_t count = 1 + random() % (std::uint64_t{1} << random() % 40);
    tally.trials += count;
    for (std::size_t metric = 0; metric < 3; ++metric) {
      const int value = static_cast<int>(random() % 12);
      tally.add(metric, metric == 0 ? value : (value - 6) * 1000, count);
    }
  }
  if (random() % 2 == 0) tally.histograms[1].set_reach({-6000, 5000, 1000});
  tally.items.assign(random() % 3, tally.trials / 2);
  return tally;
}

JournalEntry random_entry(Random& random) {
  JournalEntry entry{random(), random() % 100'000, "AVX2", random_tally(random)};
  const std::uint64_t sort = random() % 4;
  if (sort == 0) entry.content = Skipped{std::string(random() % 200, 'x')};
  if (sort == 1) entry.content = runner::Checkpoint{1000, random() % 9, random_tally(random)};
  if (sort == 2) entry.content = model::Odds{{{0.1, 0.9}, {1e-300, 1}}, {1.0 / 3}};
  return entry;
}

struct Written {
  std::string bytes = encode(JournalHeading{"job", "plan"});
  /// Of the heading, and then of each entry.
  std::vector<std::size_t> ends = {bytes.size()};

  explicit Written(Random& random) {
    for (int i = 0; i < 6; ++i) {
      bytes += encode(random_entry(random));
      ends.push_back(bytes.size());
    }
  }

  /// The records that lie wholly before a byte.
  std::string whole_before(std::size_t place) const {
    std::size_t end = 0;
    for (const std::size_t each : ends) end = each <= place ? each : end;
    return bytes.substr(0, end);
  }
};

/// All that can be read from the bytes, written afresh.
std::string readable(const std::string& bytes) {
  std::istringstream in(bytes);
  JournalReader reader(in);
  const std::optional<JournalHeading> heading = reader.read_heading();
  std::string again = heading ? encode(*heading) : "";
  while (const std::optional<JournalEntry> entry = reader.next()) again += encode(*entry);
  return reader.position() == again.size() ? again : "the position is wrong";
}

struct ScratchFile {
  std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("killdice-test-" + std::to_string(getpid()));

  ~ScratchFile() { std::filesystem::remove(path); }
};

}  // namespace

TEST_CASE("a journal gives back the counts and the odds that went in") {
  Random random(1);
  const model::Outcome counts = random_tally(random);
  const model::Outcome odds = model::Odds{{{0.1, 0.9}, {5e-324, 1}}, {1.0 / 3}};
  std::istringstream in(encode(JournalHeading{"job", "plan"}) +
                        encode(JournalEntry{7, 8, "NEON", counts}) +
                        encode(JournalEntry{.content = odds}));
  JournalReader reader(in);
  CHECK(reader.read_heading().value().plan == "plan");
  const JournalEntry first = reader.next().value();
  CHECK(first.task == 7);
  CHECK(first.milliseconds == 8);
  CHECK(first.instruction_set == "NEON");
  CHECK((std::get<model::Outcome>(first.content) == counts));
  CHECK((std::get<model::Outcome>(reader.next().value().content) == odds));
  CHECK_FALSE(reader.next().has_value());
}

TEST_CASE("a journal that is cut or damaged at any byte loses only its tail") {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Random random(seed);
    const Written journal(random);
    REQUIRE(readable(journal.bytes) == journal.bytes);
    for (std::size_t place = 0; place < journal.bytes.size(); ++place) {
      CAPTURE(seed, place);
      const std::string kept = journal.whole_before(place);
      REQUIRE(readable(journal.bytes.substr(0, place)) == kept);
      std::string flipped = journal.bytes;
      flipped[place] = static_cast<char>(flipped[place] ^ 1 << random() % 8);
      REQUIRE(readable(flipped) == kept);
    }
    REQUIRE(readable(journal.bytes + std::string(4096, '\0')) == journal.bytes);
  }
}

TEST_CASE("an entry whose counts do not add up ends a journal, whatever its checksum") {
  const std::string heading = encode(JournalHeading{"job"});
  const model::Tally sound{3, {{1, 2}}, {}};
  const model::Tally senseless{4, {{1, 2}}, {}};
  const std::string first = encode(JournalEntry{.content = sound});
  CHECK(readable(heading + first + encode(JournalEntry{.content = senseless}) + first) ==
        heading + first);
}

TEST_CASE("a journal cut within its first line is still ours") {
  const auto is_foreign = [](const std::string& bytes) {
    std::istringstream in(bytes);
    JournalReader reader(in);
    return !reader.read_heading() && reader.is_foreign();
  };
  CHECK_FALSE(is_foreign(""));
  CHECK_FALSE(is_foreign("killdice jour"));
  CHECK(is_foreign("Dear diary"));
}

TEST_CASE("a file's check is the standard CRC-32, however the bytes are divided") {
  FileCheck check;
  for (const char* part : {"1", "", "2345", "6789"}) check.add(part);
  CHECK(check.bytes == 9);
  CHECK(check.crc32 == 0xCBF43926);
}

TEST_CASE("a whole file appears only when it is committed") {
  const ScratchFile scratch;
  write_whole_file(scratch.path, "old");
  const std::string large(3 << 20, 'x');
  WholeFile(scratch.path).write(large);
  CHECK(read_start(scratch.path, 100) == "old");
  CHECK_FALSE(std::filesystem::exists(WholeFile::draft_of(scratch.path)));

  WholeFile file(scratch.path);
  file.write(large);
  file.write("end");
  const FileCheck check = file.commit();
  CHECK(check.bytes == large.size() + 3);
  CHECK((check_of(scratch.path) == check));
}

TEST_CASE("a digest keeps neighbouring texts apart") {
  CHECK(model::Digest().add("ab").add("c").value() != model::Digest().add("a").add("bc").value());
}

TEST_CASE("a job is its inputs, and not how it is run or titled") {
  const JobSpec usual{
      .command = "run", .settings = model::Settings(games::assault_kind()), .trials = 1000};
  const auto is_same_after = [&](void (*change)(JobSpec&)) {
    JobSpec changed = usual;
    change(changed);
    return changed.identity() == usual.identity();
  };
  CHECK(is_same_after([](JobSpec& job) { job.title = "Another"; }));
  CHECK(is_same_after([](JobSpec& job) { job.method.threads = 7; }));
  CHECK(is_same_after([](JobSpec& job) { job.method.instruction_set = "AVX2"; }));
  CHECK(is_same_after([](JobSpec& job) { job.measure.metric = 1; }));
  CHECK_FALSE(is_same_after([](JobSpec& job) { job.method.seed = 2; }));
  CHECK_FALSE(is_same_after([](JobSpec& job) { job.method.engine = runner::Engine::reference; }));
  CHECK_FALSE(is_same_after([](JobSpec& job) { job.trials = 1001; }));
  CHECK_FALSE(is_same_after([](JobSpec& job) { job.precision = 0.1; }));
  CHECK_FALSE(is_same_after([](JobSpec& job) { ++job.stream; }));
  CHECK_FALSE(is_same_after([](JobSpec& job) { job.settings.set("defender.hmg", 0); }));
  CHECK_FALSE(is_same_after([](JobSpec& job) { job.add_axes({{{0}, {1, 2}}}); }));
}

TEST_CASE("a manifest reads back, and says how two jobs differ") {
  JobSpec spec{
      .command = "run", .settings = model::Settings(games::assault_kind()), .title = "\xFF"};
  const JobState state{.complete = true, .files = {{"cells.csv", {10, 20}}}};
  const StoredManifest first = parse_manifest(manifest_text(spec, state)).value();
  CHECK(first.complete);
  CHECK(first.job == spec.identity());
  CHECK((first.files.at("cells.csv") == FileCheck{10, 20}));
  spec.settings.set("attacker.squads", 5);
  CHECK(difference(first, parse_manifest(manifest_text(spec, state)).value()) ==
        "its attacker.squads is 3, not 5");
}

TEST_CASE("what is not a manifest of ours is not read as one") {
  CHECK_FALSE(parse_manifest("").has_value());
  CHECK_FALSE(parse_manifest(R"({"format": 9, "version": "1", "name": "a web app"})").has_value());
  CHECK_FALSE(
      parse_manifest(R"({"format": 1, "version": "1", "stream": 1, "command": 2})").has_value());
  CHECK_FALSE(parse_manifest(std::string(50'000, '[') + std::string(50'000, ']')).has_value());
}
