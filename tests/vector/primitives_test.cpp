#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <map>
#include <numeric>
#include <utility>

#include "games/kinds.hpp"
#include "support/agreement.hpp"
#include "support/catch.hpp"
#include "support/counting.hpp"
#include "support/settings.hpp"
#include "vector/engine.hpp"
#include "vector/probes/probes.hpp"
#include "vector/tables/barrage_tables.hpp"
#include "vector/tables/wall_tables.hpp"

namespace killdice::vector {
namespace {

const double kAllowedGap = std::ldexp(1, -32);
constexpr std::size_t kStreams = 16;

template <class Rules>
Rules typed(const model::Kind& kind, const std::string& changes) {
  return std::get<Rules>(games::rules_of(testing::settings_with(kind, changes).resolve()));
}

std::vector<std::uint64_t> random_words(const Probes& probes, std::size_t count) {
  const auto bytes =
      probes.random_bytes({.seed = testing::test_seed()}, count * sizeof(std::uint64_t));
  std::vector<std::uint64_t> words(count);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

/// The binomial formula, which is not how the tables are built.
dice::Distribution binomial(int dice, double hit) {
  dice::Distribution chances;
  double ways = 1;
  for (int hits = 0; hits <= dice; ++hits) {
    chances.push_back(ways * std::pow(hit, hits) * std::pow(1 - hit, dice - hits));
    ways = ways * (dice - hits) / (hits + 1);
  }
  return chances;
}

double gap(const dice::ByteTable& table, const dice::Distribution& chances) {
  return testing::largest_gap(testing::count_chances(table), chances);
}

double gap(const AliasShuffle& table, const dice::Distribution& chances) {
  dice::Distribution counted(AliasShuffle::kEscape + 1);
  for (int column = 0; column < kShuffleEntries; ++column) {
    for (int byte = -128; byte < 128; ++byte) {
      const bool is_first = byte <= static_cast<std::int8_t>(table.last_of_first[column]);
      counted[is_first ? table.first[column] : table.second[column]] += 1.0 / 4096;
    }
  }
  const double escapes = std::exchange(counted.back(), 0);
  testing::add_chances(table.escapes, escapes, counted);
  return testing::largest_gap(counted, chances);
}

dice::Distribution three_dice() {
  dice::Distribution totals(16);
  for (int faces = 0; faces < 216; ++faces)
    totals[faces % 6 + faces / 6 % 6 + faces / 36] += 1.0 / 216;
  return totals;
}

TEST_CASE("The portable target is always there, and each kernel names the one that it runs on") {
  CHECK(instruction_sets().back() == "PORTABLE");
  for (const std::string& name : instruction_sets()) {
    for (const model::Kind* kind : games::all_kinds()) {
      CHECK(prepare(model::Settings(*kind).resolve(), {}, name)->instruction_set() == name);
    }
  }
  CHECK_THROWS_WITH(prepare(model::Settings(games::town_kind()).resolve(), {}, "MMX"),
                    ContainsSubstring("PORTABLE"));
}

TEST_CASE("The generator is sixteen streams of SFC64, on every target") {
  std::vector<std::uint64_t> state;
  for (std::uint32_t index = 0; state.size() < 3 * kStreams; ++index) {
    for (const auto word : dice::seed_words({.seed = testing::test_seed()}, index))
      state.push_back(word);
  }
  std::vector<std::uint64_t> expected(512);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    std::uint64_t& a = state[i % kStreams];
    std::uint64_t& b = state[kStreams + i % kStreams];
    std::uint64_t& c = state[2 * kStreams + i % kStreams];
    expected[i] = a + b + (i / kStreams + 1);
    a = b ^ (b >> 11);
    b = c + (c << 3);
    c = std::rotl(c, 24) + expected[i];
  }
  for (const Probes& probes : all_probes()) {
    INFO(probes.name);
    CHECK(random_words(probes, expected.size()) == expected);
  }
}

TEST_CASE(
    "No bit of a lane follows any bit of its neighbours, of other streams or of its next row") {
  constexpr std::size_t kPairs = 1 << 16;
  constexpr std::size_t kRow = 1920;
  const auto bytes =
      all_probes().front().random_bytes({.seed = testing::test_seed()}, 2 * (kPairs + kRow));
  const std::size_t lag = GENERATE(1, 2, 7, 8, 16, 64, 128, 1024, 1920);
  std::vector<std::uint64_t> agreements(64);
  for (std::size_t pair = 0; pair < kPairs; ++pair) {
    // Each pair has bytes of its own.
    const std::size_t lane = pair / lag * 2 * lag + pair % lag;
    for (int shift = 0; shift < 8; ++shift) {
      const unsigned same = ~(bytes[lane] ^ std::rotl(bytes[lane + lag], shift));
      for (int bit = 0; bit < 8; ++bit) agreements[8 * shift + bit] += same >> bit & 1;
    }
  }
  CHECK(testing::all_fair(agreements, kPairs));
}

TEST_CASE("The words that are kept give every throw exactly as often as it should come") {
  const auto [count, sides] = GENERATE(table<int, int>(
      {{1, 17}, {1, 20}, {1, 99}, {1, 100}, {2, 3}, {2, 5}, {2, 10}, {2, 15}, {2, 16}}));
  const auto throws = static_cast<int>(std::lround(std::pow(sides, count)));
  std::map<int, int> expected;
  for (int each = 0; each < throws; ++each) {
    expected[each % sides + (each / sides << 8)] += 65536 / throws;
  }
  for (const Probes& probes : all_probes()) {
    // A word that is thrown again shows itself by changing with the spare bits.
    std::vector<std::uint16_t> results = probes.cut_every_word(count, sides, 0);
    constexpr std::uint16_t kThrownAgain = 0xFFFF;
    for (std::uint64_t key = 1; key <= 12; ++key) {
      const std::vector<std::uint16_t> again = probes.cut_every_word(count, sides, key << 32);
      for (std::size_t word = 0; word < again.size(); ++word) {
        if (again[word] != results[word]) results[word] = kThrownAgain;
      }
    }
    std::vector<int> counts(1 << 16);
    for (const std::uint16_t result : results) ++counts[result];
    INFO(probes.name << ", " << count << " of " << sides << " sides");
    CHECK(counts[kThrownAgain] == 65536 % throws);
    CHECK(std::all_of(expected.begin(), expected.end(),
                      [&](const auto& entry) { return counts[entry.first] == entry.second; }));
  }
}

TEST_CASE("A row of draws gives just what each lane's table says of its byte, escapes included") {
  const WallTables wall(typed<games::Assault>(games::assault_kind(), "").wall);
  const DrawTables& draws = *wall.defender_hits;
  const auto [first, span] =
      GENERATE(table<int, int>({{0, 16}, {9, 16}, {32, 16}, {3, 17}, {16, 32}, {7, 33}, {0, 48}}));
  const bool wide = GENERATE(false, true);
  for (const Probes& probes : all_probes()) {
    int wrong = 0;
    int escapes = 0;
    for (dice::Address address; address.block < 40; ++address.block) {
      const ProbedDraws row = probes.draw(draws, first, span, wide, address);
      for (std::size_t lane = 0; lane < row.bytes.size(); ++lane) {
        const dice::ByteTable& table = draws.tables[first + lane % span];
        const auto end =
            std::upper_bound(table.ends().begin(), table.ends().end(), row.bytes[lane] + 128);
        const bool escaped = end == table.ends().end();
        escapes += escaped;
        wrong += row.outcomes[lane] !=
                 (escaped ? table.settle(row.spare_bits[lane]) : end - table.ends().begin());
      }
    }
    INFO(probes.name);
    CHECK(wrong == 0);
    CHECK(escapes > 100);
  }
}

TEST_CASE("Every table of hits is right to 2^-32, by counting") {
  const auto [hit_on, sides] = GENERATE(
      table<int, int>({{3, 10}, {4, 10}, {0, 2}, {1, 2}, {6, 6}, {1, 100}, {99, 100}, {5, 7}}));
  games::WallRules rules = typed<games::Assault>(games::assault_kind(), "").wall;
  rules.fire = {.sides = sides, .attacker_hit = hit_on};
  const WallTables wall(rules);
  int dice = 0;
  for (const dice::ByteTable& table : wall.attacker_hits->tables) {
    CHECK(gap(table, binomial(dice++, static_cast<double>(hit_on) / sides)) < kAllowedGap);
  }
}

TEST_CASE("Every handful of known dice has a table that is right to 2^-32, by counting") {
  double worst = 0;
  for (int dice = 0; dice <= 20; ++dice) {
    for (int hit_on = 0; hit_on <= 100; ++hit_on) {
      const KnownFire fire = known_fire(dice, hit_on, 100);
      REQUIRE(fire.size() == 1);
      worst = std::max(worst, gap(*fire.front(), binomial(dice, hit_on / 100.0)));
    }
  }
  CHECK(worst < kAllowedGap);
  CHECK(known_fire(41, 1, 2).size() == 3);
  CHECK_THROWS_AS(AliasShuffle(dice::Distribution(17, 1.0 / 17)), std::logic_error);
}

TEST_CASE("Rows of draws from one table follow it, and are unrelated to each other") {
  constexpr int kPairs = 500;
  const dice::Distribution totals = three_dice();
  const AliasShuffle table(totals);
  dice::Distribution both;
  for (const double first : totals) {
    for (const double second : totals) both.push_back(first * second);
  }
  const bool wide = GENERATE(false, true);
  const dice::Address address = {.seed = testing::test_seed()};
  const auto counts = all_probes().front().count_alike(table, kPairs, wide, address);
  const model::Metric pair_metric = {"pair", model::MetricType::number, "", "", "", {0, 255}};
  model::Probabilities chances;
  model::Tally tally{std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}), {{}}, {}};
  for (std::size_t pair = 0; pair < counts.size(); ++pair) {
    tally.add(0, static_cast<int>(pair), counts[pair]);
    chances.add(static_cast<int>(pair), both[pair]);
  }
  CHECK(testing::disagreement({pair_metric}, tally, model::Odds{{chances}, {}}) ==
        testing::kNothingWrong);
  for (const Probes& probes : all_probes()) {
    INFO(probes.name);
    CHECK(probes.count_alike(table, kPairs, wide, address) == counts);
  }
}

TEST_CASE("Every table of a barrage is right to 2^-32, by counting") {
  const BarrageTables tables(typed<games::Barrage>(
      games::barrage_kind(),
      GENERATE("",
               "ranging.range=300 ranging.error=100 ranging.correction=97 ranging.seen_chance=1")));
  const games::Ranging& ranging = tables.rules.ranging;
  const bool is_last_move = GENERATE(false, true);
  const double seen = is_last_move ? 1 : ranging.seen_chance / 100.0;
  CHECK(gap(tables.three_dice, three_dice()) < kAllowedGap);
  CHECK(gap(tables.long_miss, {0.5, 0.5}) < kAllowedGap);
  for (int last = 1; last <= tables.first_round(); ++last) {
    const double spread =
        last == tables.first_round() ? ranging.first_spread() : ranging.spread_after(last);
    const auto above = [&](double size) {
      return size < 0 ? 1 : std::erfc(size / spread / std::sqrt(2));
    };
    dice::Distribution outcomes = {1 - seen};
    for (int size = 0; size < ranging.range; ++size)
      outcomes.push_back(seen * (above(size - 0.5) - above(size + 0.5)));
    outcomes.push_back(seen * above(ranging.range - 0.5));
    const RangingRound& round = tables.ranging_round(last, is_last_move);
    CHECK(gap(round.by_byte, outcomes) < kAllowedGap);
    dice::Distribution by_word;
    testing::add_chances(round.by_word, 1, by_word);
    CHECK(testing::largest_gap(by_word, outcomes) < kAllowedGap);
  }
}

TEST_CASE("Every table of saves is right to 2^-32, by counting") {
  const int needed = GENERATE(range(2, 8));
  const BarrageTables tables(
      typed<games::Barrage>(games::barrage_kind(), "save.ground_outer=" + std::to_string(needed)));
  const Survival& survival = *tables.beaten_zone(0).men.at(0).exposures.at(0).survival;
  for (int saves = 0; saves <= kNoSave; ++saves) {
    const double lives = saves == kNoSave ? 0 : std::pow((7 - needed) / 6.0, saves);
    const double bytes = static_cast<std::int8_t>(survival.last_to_live[saves]) + 128 +
                         std::ldexp(static_cast<double>(survival.share_of_last[saves]), -64);
    CHECK(std::abs(bytes / 256 - lives) < kAllowedGap);
  }
}

}  // namespace
}  // namespace killdice::vector
