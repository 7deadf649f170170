#include <cmath>
#include <numbers>
#include <numeric>
#include <tuple>

#include "dice/address.hpp"
#include "dice/byte_table.hpp"
#include "support/catch.hpp"
#include "support/counting.hpp"

namespace killdice::dice {
namespace {

TEST_CASE("Seeding is Philox4x32-10, by Random123's answers for zeros, ones and the digits of pi") {
  using Words = std::array<std::uint64_t, 2>;
  CHECK(seed_words({.seed = 0}, 0) == Words{0xe169c58d'6627e8d5, 0x9b00dbd8'bc57ac4c});
  CHECK(seed_words({UINT64_MAX, UINT32_MAX, UINT64_MAX}, UINT32_MAX) ==
        Words{0x41c83b0e'408f276d, 0x6d5451fd'a20bc7c6});
  CHECK(seed_words({0x299f31d0'a4093822, 0x85a308d3, 0x03707344'13198a2e}, 0x243f6a88) ==
        Words{0x94fdcceb'd16cfe09, 0x24126ea1'5001e420});
}

TEST_CASE("Every part of an address, high halves too, changes the seed words") {
  constexpr std::uint64_t kHighBit = std::uint64_t{1} << 40;
  const auto plain = seed_words({}, 0);
  for (const Address address :
       {Address{.seed = 2}, Address{.seed = 1 + kHighBit}, Address{.stage = 1}, Address{.block = 1},
        Address{.block = kHighBit}}) {
    CHECK(seed_words(address, 0) != plain);
  }
  CHECK(seed_words({}, 1) != plain);
}

TEST_CASE("Hits are those of every throw of the dice, counted") {
  Distribution counted(4);
  for (int dice = 0; dice < 1000; ++dice) {
    counted[int{dice % 10 < 4} + int{dice / 10 % 10 < 4} + int{dice / 100 < 4}] += 0.001;
  }
  CHECK(testing::largest_gap(hits(3, 4, 10), counted) < 1e-14);
  CHECK(testing::largest_gap(convolve(hits(1, 4, 10), hits(2, 4, 10)), counted) < 1e-14);
  CHECK(hits(2, 0, 10) == Distribution{1, 0, 0});
  CHECK(hits(2, 10, 10) == Distribution{0, 0, 1});
}

TEST_CASE("The melee's published chances come out by counting") {
  const auto contest = [](int a, int b) {
    const ProductContest throws = contest_products(a, b, 10);
    return std::tuple(throws.higher, throws.equal, throws.lower);
  };
  CHECK(contest(9, 9) == std::tuple(45, 10, 45));
  CHECK(contest(9, 6) == std::tuple(67, 3, 30));
  CHECK(contest(30, 6) == std::tuple(93, 2, 5));
}

TEST_CASE("The normal tail agrees with the C library's, far out too") {
  for (int hundredths = 0; hundredths <= 3000; hundredths += 7) {
    const double z = hundredths / 100.0;
    CHECK_THAT(normal_tail(z), WithinRel(std::erfc(z / std::numbers::sqrt2) / 2, 1e-12));
  }
}

TEST_CASE("A rounded normal draw is held at its limit, and has no spread at 0") {
  const Distribution sizes = rounded_normal_size(10, 3);
  CHECK_THAT(sizes[0], WithinAbs(std::erf(0.05 / std::numbers::sqrt2), 1e-14));
  CHECK_THAT(sizes[3], WithinAbs(std::erfc(0.25 / std::numbers::sqrt2), 1e-14));
  CHECK_THAT(std::accumulate(sizes.begin(), sizes.end(), 0.0), WithinAbs(1, 1e-14));
  CHECK(rounded_normal_size(0, 2) == Distribution{1, 0, 0});
}

TEST_CASE("A byte table gives each outcome its chance, and the impossible none") {
  const Distribution chances = GENERATE(
      Distribution{1}, Distribution{0, 1}, Distribution{0.5, 0.5}, Distribution{0.3, 0, 0.7},
      Distribution{1e-9, 1 - 2e-9, 1e-9}, Distribution(301, 1.0 / 301), hits(47, 1, 100));
  const Distribution counted = testing::count_chances(ByteTable(chances));
  CHECK(testing::largest_gap(counted, chances) < std::ldexp(1, -40));
  for (std::size_t outcome = 0; outcome < counted.size(); ++outcome) {
    if (chances[outcome] == 0) CHECK(counted[outcome] == 0);
  }
}

}  // namespace
}  // namespace killdice::dice
