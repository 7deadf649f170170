// What a seed gives: the same everywhere and from release to release, and unrelated to the next.
#include <fmt/core.h>

#include <boost/crc.hpp>
#include <cstdlib>
#include <fstream>
#include <map>

#include "conformance/invariants.hpp"
#include "conformance/play.hpp"
#include "conformance/scenarios.hpp"
#include "games/kinds.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/expected.hpp"
#include "vector/engine.hpp"

namespace killdice::testing {
namespace {

using runner::Engine;

constexpr std::array kSamplingEngines = {Engine::reference, Engine::vector};

std::uint64_t block_trials(Engine engine, const model::Settings& settings) {
  return runner::prepare({.engine = engine}, settings.resolve(), {})->block_trials();
}

/// `other` differs from `play` in something that must not bear on the counts.
void check_same_counts(const Play& play, const model::Tally& counts, const Play& other) {
  INFO(other.command() << "\nagainst " << play.command());
  const bool same = other.tally() == counts;
  CHECK(same);
}

void check_every_instruction_set(const Play& play) {
  const model::Tally counts = checked_tally(play);
  for (const std::string& instruction_set : vector::instruction_sets()) {
    Play other = play;
    other.method.instruction_set = instruction_set;
    check_same_counts(play, counts, other);
  }
}

/// The ways in which one address is next to another.
const std::map<std::string, std::array<int, 3>> kNeighbours = {
    {"next seed", {1, 0, 0}},
    {"next stage", {0, 1, 0}},
    {"next block", {0, 0, 1}},
    {"next seed, last block", {1, 0, -1}},
    {"next stage, last block", {0, 1, -1}},
    {"next seed, last stage", {1, -1, 0}}};

dice::Address along(const std::array<int, 3>& step, int steps) {
  constexpr int kStart = 1'000'000;
  return {test_seed() + step[0] * steps, static_cast<std::uint32_t>(kStart + step[1] * steps),
          static_cast<std::uint64_t>(kStart + step[2] * steps)};
}

/// Kendall's test on the total of all metrics: from one pair of neighbours to another, the two of a
/// pair move the same way half of the time.
bool neighbours_are_unrelated(Engine engine, const model::Kind& kind,
                              const std::array<int, 3>& step) {
  constexpr std::uint64_t kTrialsABlock = 4;
  const int draws = 600 * test_scale();
  const model::Scenario scenario = model::Settings(kind).resolve();
  const auto sampler = runner::prepare({.engine = engine}, scenario, {});
  const auto score = [&](int place) {
    model::Tally tally = scenario.empty_tally({});
    sampler->play(along(step, place), kTrialsABlock, tally);
    double sum = 0;
    for (const model::Histogram& histogram : tally.histograms) sum += mean(histogram);
    return sum;
  };
  std::uint64_t together = 0;
  std::uint64_t moved = 0;
  for (int at = 0; at < 4 * draws; at += 4) {
    const double product = (score(at) - score(at + 2)) * (score(at + 1) - score(at + 3));
    moved += product != 0 ? 1 : 0;
    together += product > 0 ? 1 : 0;
  }
  return moved > static_cast<std::uint64_t>(draws / 2) && all_fair({together}, moved);
}

using Signature = std::map<std::string, std::string>;

std::string checksum(const model::Tally& tally) {
  std::string text;
  for (const model::Histogram& histogram : tally.histograms) {
    for (const std::uint64_t count : histogram.from_zero()) text += fmt::format("{},", count);
    text += ";";
  }
  for (const std::uint64_t deaths : tally.items) text += fmt::format("{},", deaths);
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:08x}", crc.checksum());
}

/// The expected cases run into a second block, so that the size of a block is signed too.
Signature sign() {
  constexpr std::uint64_t kSeed = 0x0123'4567'89ab'cdef;
  constexpr std::uint64_t kOddTrials = 37;
  Signature signature = {{"stream", std::to_string(dice::kStream)}};
  for (const Engine engine : kSamplingEngines) {
    const auto add = [&](const std::string& name, const model::Settings& settings,
                         std::uint64_t trials) {
      Play play = play_on(engine, settings, trials);
      play.method.seed = kSeed;
      signature[fmt::format("{}/{}", runner::name_of(engine), name)] = checksum(play.tally());
    };
    for (const ExpectedCase& known : expected_cases()) {
      add(known.name, known.settings, block_trials(engine, known.settings) + kOddTrials);
    }
    for (const model::Kind* kind : games::all_kinds()) {
      int number = 0;
      for (const model::Settings& settings : extreme_scenarios(*kind)) {
        add(fmt::format("extreme-{}-{}", kind->name, ++number), settings, kOddTrials);
      }
    }
  }
  return signature;
}

Signature read_signature(const std::string& path) {
  Signature signature;
  std::ifstream file(path);
  for (std::string name, value; file >> name >> value;) signature[name] = value;
  return signature;
}

void write_signature(const std::string& path, const Signature& signature) {
  std::ofstream file(path);
  for (const auto& [name, value] : signature) file << name << ' ' << value << '\n';
  file.close();
  REQUIRE(file.good());
}

}  // namespace

TEST_CASE("the counts are the same on 1, 2 and 7 threads", "[threads]") {
  const Engine engine = GENERATE(from_range(kSamplingEngines));
  for_each_kind([&](const model::Kind& kind) {
    const model::Settings settings(kind);
    const std::uint64_t block = block_trials(engine, settings);
    for (const std::uint64_t trials :
         {std::uint64_t{1}, std::uint64_t{1001}, 2 * block, 9 * block + 3}) {
      const Play play = play_on(engine, settings, trials, impossible_tests(settings.resolve()));
      const model::Tally counts = checked_tally(play);
      for (const int threads : {2, 7}) {
        Play other = play;
        other.method.threads = threads;
        check_same_counts(play, counts, other);
      }
    }
  });
}

TEST_CASE("the counts are the same on every instruction set", "[simd]") {
  REQUIRE(!vector::instruction_sets().empty());
  for_each_kind([](const model::Kind& kind) {
    const model::Settings usual(kind);
    const std::uint64_t block = block_trials(Engine::vector, usual);
    for (const std::uint64_t trials : {std::uint64_t{1}, std::uint64_t{1001}, block + 65}) {
      check_every_instruction_set(play_on(Engine::vector, usual, trials));
    }
    constexpr std::uint64_t kShareOfAffordable = 32;
    for (const auto& scenarios : {random_scenarios(kind), extreme_scenarios(kind)}) {
      for (const model::Settings& settings : scenarios) {
        const std::uint64_t odd_trials = affordable_trials(settings) / kShareOfAffordable | 1;
        check_every_instruction_set(play_on(Engine::vector, settings, odd_trials));
      }
    }
  });
}

TEST_CASE("asking for a test changes no other count", "[joint]") {
  const Engine engine = GENERATE(from_range(kSamplingEngines));
  for_each_kind([&](const model::Kind& kind) {
    const model::Settings settings(kind);
    const Play plain = play_on(engine, settings, 5001);
    model::Tally counts =
        play_on(engine, settings, plain.task.trials, impossible_tests(settings.resolve())).tally();
    counts.histograms.resize(kind.metrics.size());
    check_same_counts(plain, counts, plain);
  });
}

TEST_CASE("each seeding bit of an address is unrelated to its neighbours'", "[correlation]") {
  constexpr int kPairs = 20'000;
  constexpr int kBits = 64;
  for (const auto& [name, step] : kNeighbours) {
    std::vector<std::uint64_t> differ(2 * kBits);
    for (int pair = 0; pair < kPairs; ++pair) {
      const auto first = dice::seed_words(along(step, pair), 0);
      const auto second = dice::seed_words(along(step, pair + 1), 0);
      for (int bit = 0; bit < 2 * kBits; ++bit) {
        differ[bit] += (first[bit / kBits] ^ second[bit / kBits]) >> bit % kBits & 1;
      }
    }
    INFO(name);
    CHECK(all_fair(differ, kPairs));
  }
}

TEST_CASE("neighbouring seeds, stages and blocks give unrelated counts", "[correlation]") {
  const Engine engine = GENERATE(from_range(kSamplingEngines));
  for_each_kind([&](const model::Kind& kind) {
    for (const auto& [name, step] : kNeighbours) {
      INFO(runner::name_of(engine) << ", " << name);
      CHECK(neighbours_are_unrelated(engine, kind, step));
    }
    CHECK_FALSE(neighbours_are_unrelated(engine, kind, {0, 0, 0}));
  });
}

TEST_CASE("a seed gives the counts that its stream is signed with", "[signature]") {
  const std::string path = data_path("signature.txt");
  const Signature now = sign();
  Signature signed_before = read_signature(path);
  if (std::getenv("KILLDICE_RENEW_SIGNATURE") != nullptr) {
    // Within one stream a renewal adds new cases, and leaves the old ones to fail.
    if (signed_before["stream"] != now.at("stream")) signed_before.clear();
    signed_before.insert(now.begin(), now.end());
    write_signature(path, signed_before);
  }
  INFO(
      "If the change is meant, raise dice::kStream and run\n"
      "  KILLDICE_RENEW_SIGNATURE=1 build/tests/test_conformance '[signature]'");
  for (const auto& [name, value] : now) {
    INFO(name);
    CHECK(value == signed_before[name]);
  }
}

}  // namespace killdice::testing
