// Dice from a Mersenne Twister, whose numbers the C++ standard fixes to the bit.
#include "language/interpreter/thrower.hpp"

#include <algorithm>
#include <array>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_int_distribution.hpp>

namespace killdice::language {
namespace {

using Generator = boost::random::mt19937;

class RandomThrower final : public Thrower {
 public:
  explicit RandomThrower(const dice::Address& address) {
    std::array<std::uint32_t, Generator::state_size> state{};
    dice::fill_with_seeds(address, state);
    auto first = state.begin();
    bits_.seed(first, state.end());
  }

  [[gnu::flatten]] int roll(const Die& die) override {
    if (die.count == 0) {
      return static_cast<int>(
          std::upper_bound(die.running.begin(), die.running.end() - 1, fraction()) -
          die.running.begin());
    }
    if (die.has_digits()) [[unlikely]]
      return roll_digits(die);
    int place = 0;
    for (int i = 0; i < die.count; ++i)
      place += boost::random::uniform_int_distribution<int>(0, die.sides - 1)(bits_);
    return place;
  }

  void pool(const Die& die, std::span<int> places) override {
    for (int& place : places) place = roll(die);
  }

  ChanceSample chance(double percent) override {
    const double thrown = 100 * fraction();
    return {thrown < percent, thrown};
  }

 private:
  [[gnu::noinline]] int roll_digits(const Die& die) {
    int place = 0;
    for (int worth = 1; worth < die.lowest; worth *= 10)
      place += worth * roll({die.count, kDigitSides});
    return place;
  }

  /// From 0 up to 1, in 53 bits.
  double fraction() {
    const std::uint64_t high = bits_();
    return static_cast<double>((high << 32 | bits_()) >> 11) * 0x1p-53;
  }

  Generator bits_;
};

}  // namespace

std::unique_ptr<Thrower> random_thrower(const dice::Address& address) {
  return std::make_unique<RandomThrower>(address);
}

}  // namespace killdice::language
