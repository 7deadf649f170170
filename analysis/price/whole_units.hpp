#pragma once

#include "analysis/price/question.hpp"

namespace killdice::analysis {

/// For three figures, or for more if it takes more to say how many units the budget buys.
int price_decimals(double price, double budget);

/// The price nearest to a unit's worth at which the budget buys the whole number of it that comes
/// nearest to matching the base's army. It is the worth itself if that would move it by more than a
/// tenth. It never falls as the worth rises, so it also carries an interval over.
double price_for_whole_units(const PriceQuestion& question, double worth);

}  // namespace killdice::analysis
