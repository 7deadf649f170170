#include "analysis/price/whole_units.hpp"

#include <algorithm>
#include <cmath>

namespace killdice::analysis {

int price_decimals(double price, double budget) {
  const double half_step = price * price / budget / 2;  // to the price that buys one more
  return std::max({0, 2 - static_cast<int>(std::floor(std::log10(price))),
                   -static_cast<int>(std::floor(std::log10(half_step)))});
}

double price_for_whole_units(const PriceQuestion& question, double worth) {
  constexpr double kFurthestMove = 0.1;
  constexpr double kHair = 1e-9;
  const double spent = question.whole_units_at(question.base_price) * question.base_price;
  const double count = std::round(spent / worth);
  if (count < 1) return worth;
  // The ends are prices as they are printed, so that the printed price buys the same.
  const double scale = std::pow(10, price_decimals(question.budget / (count + 1), question.budget));
  const auto last_that_buys = [&](double units) {
    return std::floor(question.budget / units * scale + kHair);
  };
  const double price = std::min(std::max(worth, (last_that_buys(count + 1) + 1) / scale),
                                last_that_buys(count) / scale);
  return std::abs(price - worth) <= kFurthestMove * worth ? price : worth;
}

}  // namespace killdice::analysis
